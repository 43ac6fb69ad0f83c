import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { beforeEach, expect, onTestFinished } from 'vitest';
import { CordonError } from '../../src/core/errors.js';
import { openWorkspace } from '../../src/fs/index.js';

export const ALL = { write: true, overwrite: true, delete: true };
export const onLinux = process.platform === 'linux';
export const onWindows = process.platform === 'win32';

/** Windows lets only some users make symbolic links, and Wine makes none although it says it has. */
export const canLink = (() => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cordon-fs-'));
  try {
    fs.symlinkSync('.', path.join(folder, 'link'));
    return fs.lstatSync(path.join(folder, 'link')).isSymbolicLink();
  } catch {
    return false;
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
})();

let runningTest;
beforeEach((context) => void (runningTest = context));

export function tempFolder() {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cordon-fs-')));
  onTestFinished(() => fs.rmSync(base, { recursive: true, force: true }));
  return base;
}

/** Writes a tree: a name that ends in `/` is a folder, and content that starts with `-> ` is a link. A test that needs
 * a link is skipped where none can be made. */
export function plant(folder, tree) {
  if (!canLink && Object.values(tree).some((it) => String(it).startsWith('-> '))) runningTest.skip();
  for (const [name, content] of Object.entries<any>(tree)) {
    const file = path.join(folder, name);
    fs.mkdirSync(name.endsWith('/') ? file : path.dirname(file), { recursive: true });
    if (typeof content === 'string' && content.startsWith('-> ')) fs.symlinkSync(content.slice(3), file);
    else if (!name.endsWith('/')) fs.writeFileSync(file, content);
  }
}

/** The reverse of `plant`. */
export function snapshot(folder, prefix = '', tree = {}) {
  for (const entry of fs.readdirSync(path.join(folder, prefix), { withFileTypes: true })) {
    const name = prefix + entry.name;
    const file = path.join(folder, name);
    if (entry.isDirectory()) snapshot(folder, `${name}/`, Object.assign(tree, { [`${name}/`]: '' }));
    else tree[name] = entry.isSymbolicLink() ? `-> ${fs.readlinkSync(file)}` : fs.readFileSync(file, 'utf8');
  }
  return tree;
}

/** A root called `project`, with things beside it that must stay out of reach. */
export function sandbox(tree = {}) {
  const base = tempFolder();
  const root = path.join(base, 'project');
  plant(base, { 'project/': '', 'secret.txt': 'secret', 'outside/file': 'secret', 'project-old/file': 'secret' });
  plant(root, tree);
  return { base, root };
}

export async function workspaceWith(tree = {}, options = {}) {
  const { base, root } = sandbox(tree);
  const workspace = await openWorkspace(root, options);
  onTestFinished(() => workspace.close());
  return { base, root, workspace };
}

/** The refusal that a call ends in, which must be safe to show a model. */
export async function refusalOf(call) {
  const error = await call.then(
    () => new Error('The call was served.'),
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(CordonError);
  expect(error.message).not.toMatch(/cordon-fs-|\/proc\//);
  return error;
}

export const codeOf = async (call) => (await refusalOf(call)).code;

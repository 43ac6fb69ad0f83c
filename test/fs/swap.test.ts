// The race, played out in full: a folder becomes a link just before the first system call, then the second, and so on.
import fs from 'node:fs';
import { afterEach, expect, it, vi } from 'vitest';
import { openWorkspace } from '../../src/fs/index.js';
import { realpathThenOpen } from '../runtimes/fs-race.mjs';
import { ALL, onLinux, plant, sandbox, snapshot } from './sandbox.js';

afterEach(() => vi.restoreAllMocks());

const WATCHED = [
  'open',
  'opendir',
  'readdir',
  'lstat',
  'stat',
  'readlink',
  'exists',
  'access',
  'mkdir',
  'rmdir',
  'link',
  'unlink',
  'rename',
];
const CALLS = {
  read: (workspace, folder) => workspace.read(`${folder}/file`),
  stat: (workspace, folder) => workspace.stat(`${folder}/file`),
  list: (workspace, folder) => workspace.list(folder),
  create: (workspace, folder) => workspace.write(`${folder}/new/file`, ''),
  replace: (workspace, folder) => workspace.write(`${folder}/file`, ''),
  edit: (workspace, folder) => workspace.edit(`${folder}/file`, { oldText: 'e', newText: '' }),
  search: (workspace, folder) => workspace.search('e', { path: folder }),
  'search from above': (workspace) => workspace.search('e'),
  glob: (workspace, folder) => workspace.glob('*', { path: folder }),
  'glob from above': (workspace) => workspace.glob('*'),
  mkdir: (workspace, folder) => workspace.mkdir(`${folder}/new`),
  move: (workspace, folder) => workspace.move(`${folder}/file`, `${folder}/moved`),
  delete: (workspace, folder) => workspace.delete(`${folder}/file`),
  'delete a tree': (workspace) => workspace.delete('d', { recursive: true }),
};

/** Returns whether the call made enough system calls for the swap to happen. */
async function swapAt(moment, swapped, folder, call, open = openWorkspace) {
  const { base, root } = sandbox({ 'd/sub/file': 'mine', 'd/sub/deep/file': 'mine', alias: '-> d' });
  plant(`${base}/twin`, { 'd/sub/file': 'the secret', 'd/sub/secret': '', 'd/sub/deep/file': 'the secret' });
  const before = snapshot(`${base}/twin`);
  const workspace = await open(root, ALL);
  const { renameSync, existsSync } = fs;
  let calls = 0;
  for (const name of WATCHED.map((it) => `${it}Sync`)) {
    const real = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => {
      if (calls++ === moment && existsSync(`${root}/${swapped}`)) {
        renameSync(`${root}/${swapped}`, `${root}/aside`);
        fs.symlinkSync(`${base}/twin/${swapped}`, `${root}/${swapped}`);
      }
      return real(...args);
    });
  }
  const result = await (async () => call(workspace, folder))().catch((error) => error.message);
  vi.restoreAllMocks();
  await workspace.close();
  expect(JSON.stringify([result, snapshot(root)])).not.toMatch(/secret|"size":10\b/);
  expect(snapshot(`${base}/twin`)).toEqual(before);
  return calls > moment;
}

it.runIf(onLinux).each(Object.keys(CALLS))('%s stays inside, whenever the swap comes', async (kind) => {
  for (const folder of ['d/sub', 'alias/sub', 'd/sub/deep']) {
    for (const swapped of ['d', 'd/sub', 'd/sub/file']) {
      let moment = 0;
      while (await swapAt(moment, swapped, folder, CALLS[kind])) moment++;
      expect(moment).toBeGreaterThan(2);
    }
  }
});

it.runIf(onLinux).each(['stat', 'move'])('catches realpath-then-open at %s', async (kind) => {
  const everyMoment = async () => {
    for (let moment = 0; await swapAt(moment, 'd', 'd/sub', CALLS[kind], realpathThenOpen);) moment++;
  };
  await expect(everyMoment()).rejects.toMatchObject({ name: 'AssertionError' });
});

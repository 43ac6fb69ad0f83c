// The peer is what the MCP filesystem server does for a call: validatePath, then its read, list, write and so on.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as mcp from '@modelcontextprotocol/server-filesystem/dist/lib.js';
import { isPathWithin, openWorkspace, resolveWithin, workspaceTools } from 'agent-cordon/fs';
import { compare } from '../measure.mjs';

const KB = 1024;
const textOf = (bytes) =>
  'const answer = compute(question, 42); // a line of ordinary code\n'.repeat(bytes / 60).slice(0, bytes);
const row = (name, input, ours, peer, more) =>
  compare({ name, input, ours, peers: { 'MCP filesystem server': peer }, budgetMs: 40, ...more });

const mcpRead = async (file) => mcp.readFileContent(await mcp.validatePath(file));
const mcpWrite = async (file, text) => mcp.writeFileContent(await mcp.validatePath(file), text);
const mcpMkdir = async (folder) => fs.promises.mkdir(await mcp.validatePath(folder), { recursive: true });
const mcpMove = async (from, to) => mcp.moveFile(await mcp.validatePath(from), await mcp.validatePath(to));
async function mcpList(folder) {
  const entries = await fs.promises.readdir(await mcp.validatePath(folder), { withFileTypes: true });
  return entries.map((entry) => `${entry.isDirectory() ? '[DIR]' : '[FILE]'} ${entry.name}`).join('\n');
}

const SMALL = 'src/small.ts';
const DEEP = 'packages/web/src/app/shop/cart/parts/small.ts';

function plant(root) {
  const files = {
    [SMALL]: 4 * KB,
    [DEEP]: 4 * KB,
    'src/large.ts': 490 * KB,
    'src/huge.log': 20 * KB * KB,
    'out/a': KB,
  };
  for (const [file, bytes] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), textOf(bytes));
  }
  fs.symlinkSync('src', path.join(root, 'link'));
  for (const count of [50, 100_000]) {
    const folder = path.join(root, `list-${count}`);
    fs.mkdirSync(folder);
    // Hard links are the quickest way to make many names.
    for (let i = 0, first; i < count; i++) {
      const file = path.join(folder, `file-${(i * 7919) % count}.txt`);
      if (i % 1000 === 0) fs.writeFileSync((first = file), '');
      else fs.linkSync(first, file);
    }
  }
}

export default async function* rows() {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cordon-bench-')));
  plant(root);
  mcp.setAllowedDirectories([root]);
  const workspace = await openWorkspace(root, { write: true, overwrite: true, delete: true });
  try {
    yield* checks(root);
    yield* reads(workspace);
    yield* changes(workspace);
  } finally {
    await workspace.close();
    fs.rmSync(root, { recursive: true });
  }
}

async function* checks(root) {
  for (const [input, file] of [
    ['2 names', SMALL],
    ['8 names', DEEP],
    ['a new file', 'src/new.ts'],
  ]) {
    yield row(
      'resolveWithin',
      input,
      () => resolveWithin(root, file),
      () => mcp.validatePath(file),
    );
  }
  for (const [input, file] of [
    ['2 names', SMALL],
    ['8 names', DEEP],
  ]) {
    yield row(
      'isPathWithin',
      input,
      () => isPathWithin(root, file),
      () => mcp.validatePath(file),
    );
  }
  yield compare({
    name: 'openWorkspace',
    input: 'open and close',
    ours: async () => (await openWorkspace(root)).close(),
    peers: { 'realpath and stat': async () => fs.promises.stat(await fs.promises.realpath(root)) },
    note: 'also compiles the deny rules and probes /proc',
  });
}

async function* reads(workspace) {
  const [listFiles, readFile] = workspaceTools(workspace);
  const files = [
    ['4 KB', SMALL],
    ['4 KB, 8 names deep', DEEP],
    ['4 KB, through a link', 'link/small.ts'],
    ['490 KB', 'src/large.ts'],
  ];
  for (const [input, file] of files)
    yield row(
      'workspace.read',
      input,
      () => workspace.read(file),
      () => mcpRead(file),
    );
  yield row(
    'workspace.read',
    'the first 5,000 lines of 20 MB',
    () => workspace.read('src/huge.log', { endLine: 5000 }),
    async () => mcp.headFile(await mcp.validatePath('src/huge.log'), 5000),
  );
  for (const [input, file] of [files[0], files[3]]) {
    const peer = async () => fs.promises.readFile(await mcp.validatePath(file));
    yield row('workspace.readBytes', input, () => workspace.readBytes(file), peer);
    yield row(
      'workspaceTools read_file',
      input,
      () => readFile.execute({ path: file }),
      () => mcpRead(file),
      {
        note: file === SMALL ? '' : 'ours returns the first page',
      },
    );
  }
  yield row(
    'workspace.stat',
    'a file',
    () => workspace.stat(SMALL),
    async () => mcp.getFileStats(await mcp.validatePath(SMALL)),
  );
  yield row(
    'workspace.list',
    '50 files',
    () => workspace.list('list-50'),
    () => mcpList('list-50'),
  );
  yield row(
    'workspace.list',
    '100,000 files',
    () => workspace.list('list-100000'),
    () => mcpList('list-100000'),
    {
      note: 'ours returns the first 200',
    },
  );
  yield row(
    'workspaceTools list_files',
    '50 files',
    () => listFiles.execute({ path: 'list-50' }),
    () => mcpList('list-50'),
  );
}

async function* changes(workspace) {
  const unflushed = await openWorkspace(workspace.root, { write: true, overwrite: true, flush: false });
  for (const [input, text] of [
    ['replace 4 KB', textOf(4 * KB)],
    ['replace 5 MB', textOf(5 * KB * KB)],
  ]) {
    yield row(
      'workspace.write',
      input,
      () => workspace.write('out/ours', text),
      () => mcpWrite('out/peer', text),
      { note: 'ours waits for the disk; the peer does not' },
    );
    yield row(
      'workspace.write',
      `${input}, flush: false`,
      () => unflushed.write('out/ours', text),
      () => mcpWrite('out/peer', text),
    );
  }
  await unflushed.close();
  const small = textOf(4 * KB);
  yield row(
    'workspace.write, delete',
    'a new 4 KB file',
    () => workspace.write('out/new', small).then(() => workspace.delete('out/new')),
    () => mcpWrite('out/new', small).then(async () => fs.promises.unlink(await mcp.validatePath('out/new'))),
    { note: "the peer's new file is not atomic" },
  );
  yield row(
    'workspace.mkdir',
    'a folder that exists',
    () => workspace.mkdir('out'),
    () => mcpMkdir('out'),
  );
  yield row(
    'workspace.move',
    'there and back',
    () => workspace.move('out/a', 'out/b').then(() => workspace.move('out/b', 'out/a')),
    () => mcpMove('out/a', 'out/b').then(() => mcpMove('out/b', 'out/a')),
  );
}

// Searching, finding and editing. The MCP filesystem server cannot search content, so there its own functions find the
// files and read each one, which is what an agent that has only its tools must do.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as mcp from '@modelcontextprotocol/server-filesystem/dist/lib.js';
import { openWorkspace, workspaceTools } from 'agent-cordon/fs';
import fastGlob from 'fast-glob';
import { compare } from '../measure.mjs';

const FILES = 10_000;
const MCP = 'MCP filesystem server';
const ONCE_A_ROUND = { rounds: 2, budgetMs: 1 };

const linesOf = (count, seed) =>
  Array.from({ length: count }, (_, i) => `  const value${i} = compute(input, ${seed + i}); // ordinary code\n`).join(
    '',
  );

function plant(root) {
  fs.writeFileSync(path.join(root, '.gitignore'), 'node_modules/\ndist/\n*.log\ncoverage/\n.cache\n');
  for (let i = 0; i < FILES; i++) {
    const folder = path.join(root, 'tree', `package-${Math.floor(i / 400)}`, `part-${Math.floor(i / 20)}`);
    if (i % 20 === 0) fs.mkdirSync(folder, { recursive: true });
    const [kind, needle] = i % 100 === 0 ? ['test.ts', `findNeedle(${i});\n`] : ['ts', ''];
    fs.writeFileSync(path.join(folder, `file-${i}.${kind}`), linesOf(20 + (i % 100), i) + needle);
  }
  for (const name of ['ours', 'unflushed', 'tool', 'peer']) fs.writeFileSync(path.join(root, name), linesOf(6900, 0));
}

/** Every contender must find the same 100 things. */
function checked(run) {
  return async () => {
    const count = await run();
    if (count !== FILES / 100) throw new Error(`Found ${count}`);
  };
}

export default async function* rows() {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cordon-bench-')));
  plant(root);
  mcp.setAllowedDirectories([root]);
  const workspace = await openWorkspace(root, { write: true, overwrite: true });
  const unflushed = await openWorkspace(root, { write: true, overwrite: true, flush: false });
  try {
    yield* searches(workspace);
    yield* edits(workspace, unflushed);
  } finally {
    await Promise.all([workspace.close(), unflushed.close()]);
    fs.rmSync(root, { recursive: true });
  }
}

async function* searches(workspace) {
  const { root } = workspace;
  const tree = path.join(root, 'tree');
  const countIn = async (files, read, pattern) => {
    let count = 0;
    for (const file of files) {
      const text = await read(file);
      if (pattern.test(text)) count += text.split('\n').filter((line) => pattern.test(line)).length;
    }
    return count;
  };
  const loop = (read, pattern) =>
    checked(async () => countIn(await fastGlob('**/*', { cwd: tree, absolute: true }), read, pattern));
  const readAsync = (file) => fs.promises.readFile(file, 'utf8');
  const ours = (query, regex) =>
    checked(async () => (await workspace.search(query, { regex, path: 'tree' })).matches.length);
  const input = '10,000 files, 40 MB';
  const search = (kind, more) =>
    compare({
      name: 'workspace.search',
      input: `${input}, ${kind}`,
      ours: ours('findNeedle', false),
      ...ONCE_A_ROUND,
      ...more,
    });

  const mcpRead = async (file) => mcp.readFileContent(await mcp.validatePath(file));
  const mcpFind = (pattern) => mcp.searchFilesWithValidation(tree, pattern, [root], {});
  yield search('text', {
    rounds: 1,
    peers: {
      'fast-glob and readFile': loop(readAsync, /findNeedle/),
      [MCP]: checked(async () => countIn(await mcpFind('**/*.ts'), mcpRead, /findNeedle/)),
    },
  });
  yield search('a regular expression', {
    rounds: 1,
    ours: ours(String.raw`find\w+\(\d+\)`, true),
    peers: { 'fast-glob and readFile': loop(readAsync, /find\w+\(\d+\)/) },
  });
  const limits = { 'fast-glob and readFileSync': loop((file) => fs.readFileSync(file, 'utf8'), /findNeedle/) };
  if (!spawnSync('rg', ['--version']).error) {
    limits.ripgrep = checked(() => String(spawnSync('rg', ['-nF', 'findNeedle', tree]).stdout).split('\n').length - 1);
  }
  yield search('against the limits', { peers: limits, note: 'neither checks paths, and the loop blocks the process' });
  yield compare({
    name: 'workspace.glob',
    input: '10,000 files',
    ours: checked(async () => (await workspace.glob('*.test.ts', { path: 'tree' })).paths.length),
    peers: {
      'fast-glob': checked(async () => (await fastGlob('**/*.test.ts', { cwd: tree })).length),
      [MCP]: checked(async () => (await mcpFind('**/*.test.ts')).length),
    },
    ...ONCE_A_ROUND,
    rounds: 4,
    note: 'fast-glob checks no paths, and reads no .gitignore',
  });
}

async function* edits(workspace, unflushed) {
  const editFile = workspaceTools(workspace).find((tool) => tool.name === 'edit_file');
  /** Changes one line in the middle, and back at the next call. */
  const toggling = (edit) => {
    const texts = ['const value3000 =', 'let value3000 ='];
    return () => {
      const [oldText, newText] = texts;
      texts.reverse();
      return edit({ oldText, newText });
    };
  };
  const peers = { [MCP]: toggling(async (edit) => mcp.applyFileEdits(await mcp.validatePath('peer'), [edit], false)) };
  const contenders = [
    ['workspace.edit', '', toggling((edit) => workspace.edit('ours', [edit]))],
    ['workspace.edit', ', flush: false', toggling((edit) => unflushed.edit('unflushed', [edit]))],
    ['workspaceTools edit_file', '', toggling((edit) => editFile.execute({ path: 'tool', ...edit }))],
  ];
  for (const [name, option, ours] of contenders) {
    const byProcessor = (await processorTime(peers[MCP])) / (await processorTime(ours));
    const waits = option ? '' : 'ours waits for the disk, and the peer does not; ';
    const note = `${waits}${byProcessor.toFixed(1)}x by processor time; the peer also makes a diff`;
    yield compare({ name, input: `one line of 400 kB${String(option)}`, ours, peers, note });
  }
}

/** The best of a few rounds. Unlike the clock, this leaves out the wait for the disk. */
async function processorTime(run) {
  let best = Infinity;
  for (let round = 0; round < 4; round++) {
    const start = process.cpuUsage();
    for (let i = 0; i < 10; i++) await run();
    const { user, system } = process.cpuUsage(start);
    best = Math.min(best, user + system);
  }
  return best;
}

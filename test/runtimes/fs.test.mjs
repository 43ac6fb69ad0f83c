import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { Buffer } from 'node:buffer';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import process from 'node:process';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { isPathWithin, openWorkspace, resolveWithin, workspaceTools } from '../../dist/fs/index.js';
import { KINDS, race, realpathThenOpen } from './fs-race.mjs';

const ALL = { write: true, overwrite: true, delete: true };
const options = { timeout: 120_000 };
const isNode = !globalThis.Deno && !globalThis.Bun;

function withWorkspace(name, body, settings = ALL) {
  void test(name, options, async () => {
    const base = fs.realpathSync(fs.mkdtempSync(`${os.tmpdir()}/cordon-fs-`));
    const root = `${base}/root`;
    fs.mkdirSync(`${root}/a/b/c`, { recursive: true });
    fs.writeFileSync(`${base}/secret`, 'secret');
    fs.symlinkSync('a/b', `${root}/in`);
    fs.symlinkSync('..', `${root}/out`);
    const workspace = await openWorkspace(root, { ...settings, requireRaceFree: true });
    try {
      await body(workspace, root);
    } finally {
      await workspace.close();
      fs.rmSync(base, { recursive: true });
    }
  });
}

withWorkspace('paths resolve as the kernel resolves them', (_workspace, root) => {
  fs.symlinkSync('../../../in/..', `${root}/a/b/c/up`);
  assert.equal(resolveWithin(root, 'in/../new'), `${root}/a/new`);
  assert.equal(resolveWithin(root, 'a/b/c/up'), `${root}/a`);
  assert.equal(resolveWithin(`${root}/in/..`, 'new'), `${root}/a/new`);
  for (const path of ['../secret', 'out/secret', 'a\0']) assert.equal(isPathWithin(root, path), false);
});

withWorkspace('every operation works, and leaks no descriptor', async (workspace, root) => {
  const round = async () => {
    await workspace.write('in/new/файл', 'one\ntwo\n');
    fs.chmodSync(`${root}/in/new/файл`, 0o750);
    await workspace.write('in/new/файл', 'three\nfour\n');
    await workspace.move('a/b/new/файл', 'a/b/new/moved');
    assert.equal((await workspace.stat('in/new/moved')).mode, 0o750);
    assert.equal(await workspace.read('in/new/moved', { startLine: 2 }), 'four\n');
    assert.deepEqual(await workspace.list('in/new'), { entries: [{ name: 'moved', type: 'file' }], omitted: 0 });
    await assert.rejects(workspace.read('out/secret'), { code: 'outside_root' });
    await assert.rejects(workspace.read('a/missing/x'), { code: 'not_found' });
    await assert.rejects(workspace.delete('in/new'), { code: 'directory_not_empty' });
    await workspace.delete('in/new', { recursive: true });
    return fs.readdirSync('/proc/self/fd').length;
  };
  const held = await round();
  for (let i = 0; i < 30; i++) assert.ok((await round()) <= held);
});

withWorkspace('files are found, searched and edited', async (workspace, root) => {
  fs.writeFileSync(`${root}/.gitignore`, '*.log\n');
  for (const name of ['x.ts', 'x.log']) fs.writeFileSync(`${root}/a/${name}`, '\uFEFFone\r\ntwo\r\n');
  const [, { matches }, { paths }] = await Promise.all([
    workspace.edit('a/x.ts', { oldText: 'one\ntwo', newText: 'one\n22' }),
    workspace.search('^\\d+$', { regex: true }),
    workspace.glob('x.*'),
  ]);
  assert.deepEqual([matches, paths], [[{ path: 'a/x.ts', line: 2, text: '22', truncated: false }], ['a/x.ts']]);
  assert.equal(fs.readFileSync(`${root}/a/x.ts`, 'utf8'), '\uFEFFone\r\n22\r\n');
});

withWorkspace('a callback can read the file that it is asked about', async (_workspace, root) => {
  fs.writeFileSync(`${root}/file`, 'old');
  const overwrite = async ({ path, diff }) => {
    await sleep(1);
    return diff.includes(`-${await asking.read(path)}`);
  };
  const asking = await openWorkspace(root, { write: true, overwrite });
  for (const text of ['new', 'newer']) {
    assert.deepEqual(await Promise.all([asking.write('file', text), asking.read('file')]), [undefined, text]);
  }
  await asking.close();
});

withWorkspace('a link is moved and deleted as itself', async (workspace, root) => {
  fs.symlinkSync('../secret', `${root}/link`);
  await workspace.move('link', 'moved');
  assert.equal(fs.readlinkSync(`${root}/moved`), '../secret');
  for (const path of ['moved', 'in/']) await workspace.delete(path, { recursive: true });
  assert.deepEqual(fs.readdirSync(root).sort(), ['a', 'out']);
  assert.ok(fs.existsSync(`${root}/a/b/c`) && fs.existsSync(`${root}/out/secret`));
});

withWorkspace('pipes and hard links are refused', async (workspace, root) => {
  execFileSync('mkfifo', [`${root}/pipe`]);
  fs.linkSync(`${root}/out/secret`, `${root}/twin`);
  await assert.rejects(workspace.read('pipe'), { code: 'special_file' });
  await assert.rejects(workspace.read('twin'), { code: 'hard_link' });
});

withWorkspace(
  'files read and written back are unchanged',
  async (workspace, root) => {
    const [, read, write] = workspaceTools(workspace);
    const small = [
      [Buffer.from('\uFEFFé\r\n')],
      [Buffer.of(0x80, 0xe9), 'windows-1252'],
      [Buffer.of(0x93, 0xfa), 'sjis'],
    ];
    for (const [bytes, encoding] of small) {
      fs.writeFileSync(`${root}/file`, bytes);
      await write.execute({ path: 'file', content: await read.execute({ path: 'file', encoding }) });
      assert.ok(bytes.equals(await workspace.readBytes('file')));
    }
    const large = Buffer.from(`\uFEFF${'ж😀\r\n'.repeat(600_000)}`, 'utf16le');
    await workspace.write('file', large);
    await workspace.write('file', await workspace.read('file'));
    assert.ok(large.equals(fs.readFileSync(`${root}/file`)));
  },
  { ...ALL, maxReadBytes: Infinity },
);

for (const kind of Object.keys(KINDS)) {
  void test(`${kind} never escapes a race`, options, async () => {
    const tally = await race(openWorkspace, kind, { count: Number(process.env.RACE_COUNT ?? 1000) });
    assert.equal(tally.escapes, 0);
    assert.ok(tally.racedThroughout && tally.served > 0 && tally.refused > 0);
  });
}

void test('the race catches realpath-then-open', options, async () => {
  assert.ok((await race(realpathThenOpen, 'read', { count: 1, untilEscape: true })).escapes > 0);
});

/** Node's arguments for a program that has `workspace` open. */
function program(root, body) {
  const entry = new URL('../../dist/fs/index.js', import.meta.url).href;
  const start = `const { openWorkspace } = await import(${JSON.stringify(entry)});
    const workspace = await openWorkspace(process.argv[1], ${JSON.stringify(ALL)});`;
  return ['--input-type=module', '-e', start + body, root];
}

if (isNode) {
  const report = (call) => `console.log(await ${call}.catch((error) => error.code));`;

  withWorkspace('a kill during a write leaves whole content, and its draft is cleared', async (workspace, root) => {
    const size = 20_000_000;
    fs.writeFileSync(`${root}/a/b/c/file`, Buffer.alloc(size));
    const body = `for (let i = 1; ; i++) await workspace.write('a/b/c/file', Buffer.alloc(${size}, i));`;
    const child = spawn(process.execPath, program(root, body), { stdio: 'inherit' });
    const exited = once(child, 'exit');
    while (child.exitCode === null && fs.readdirSync(`${root}/a/b/c`).length < 2) await sleep(1);
    child.kill('SIGKILL');
    assert.equal((await exited)[1], 'SIGKILL');
    const left = fs.readFileSync(`${root}/a/b/c/file`);
    assert.ok(left.equals(Buffer.alloc(size, left[0])));
    await workspace.write('a/b/c/file', '');
    assert.deepEqual(fs.readdirSync(`${root}/a/b/c`), ['file']);
  });

  withWorkspace('a write that runs out of room leaves the old content', (_workspace, root) => {
    fs.writeFileSync(`${root}/a/b/c/file`, 'old');
    const args = program(root, report(`workspace.write('a/b/c/file', 'x'.repeat(100_000))`));
    const output = execFileSync('sh', ['-c', 'ulimit -f 8 && exec "$@"', 'sh', process.execPath, ...args]);
    assert.equal(String(output), 'disk_full\n');
    assert.deepEqual(fs.readdirSync(`${root}/a/b/c`), ['file']);
    assert.equal(fs.readFileSync(`${root}/a/b/c/file`, 'utf8'), 'old');
  });

  const flag = process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission';

  withWorkspace('a permission that the runtime lacks is named as such', (_workspace, root) => {
    const args = program(root, report(`workspace.write('file', '')`));
    const output = execFileSync(process.execPath, ['--no-warnings', flag, '--allow-fs-read=*', ...args]);
    assert.equal(String(output), 'permission_denied\n');
  });

  withWorkspace('the permission model gives best effort, and files can still be replaced', (_workspace, root) => {
    fs.writeFileSync(`${root}/file`, 'old', { mode: 0o640 });
    const readable = [root, fileURLToPath(new URL('../..', import.meta.url))].map((it) => `--allow-fs-read=${it}`);
    const args = program(root, `await workspace.write('file', 'new'); console.log(workspace.guarantee);`);
    const output = execFileSync(process.execPath, [
      '--no-warnings',
      flag,
      ...readable,
      `--allow-fs-write=${root}`,
      ...args,
    ]);
    assert.equal(String(output), 'best-effort\n');
    assert.equal(fs.statSync(`${root}/file`).mode & 0o777, 0o640);
  });

  withWorkspace('an ordinary user cannot replace a read-only file', (_workspace, root) => {
    fs.chmodSync(root, 0o777);
    fs.writeFileSync(`${root}/file`, 'old', { mode: 0o444 });
    const calls = report(`workspace.write('file', '')`) + report(`workspace.write('new', '')`);
    const output = execFileSync(
      process.execPath,
      program(root, `if (!process.getuid()) process.setuid(65534);${calls}`),
    );
    assert.equal(String(output), 'permission_denied\nundefined\n');
  });
}

import fs from 'node:fs';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { openWorkspace, workspaceTools } from '../../src/fs/index.js';
import { createGate } from '../../src/gate/index.js';
import { ALL, canLink, codeOf, onLinux, plant, snapshot, tempFolder, workspaceWith } from './sandbox.js';

afterEach(() => vi.restoreAllMocks());

function deferred() {
  let resolve;
  const promise = new Promise((done) => (resolve = done));
  return { promise, resolve };
}

describe('a batch of parallel calls', () => {
  const FILES = ['a', 'b', 'd/a', 'd/b'];
  const file = fc.constantFrom(...FILES, ...(canLink ? ['alias/a'] : []));
  // Long content goes through the thread pool, where a later short write could overtake it.
  const content = fc
    .tuple(fc.constantFrom('x', 'xy', 'y'), fc.constantFrom(0, 0, 70_000))
    .map(([it, pad]) => `${it}\n${'.'.repeat(pad)}`);
  const command = fc.oneof(
    fc.tuple(fc.constant('write'), file, content),
    fc.tuple(fc.constantFrom('read', 'edit', 'delete'), file),
    fc.tuple(fc.constant('move'), file, file),
    fc.tuple(fc.constantFrom('search', 'glob', 'deleteFolder')),
  );

  /** What each command gives when they run one after another on a map. Undefined is a refusal. */
  function applyToModel(files, [name, path, second]) {
    const [at, to] = [path, second].map((it) => it?.replace('alias/', 'd/'));
    const sorted = FILES.filter((it) => files.has(it));
    if (name === 'glob') return sorted.join();
    if (name === 'search') return sorted.filter((it) => files.get(it).includes('y')).join();
    if (name === 'deleteFolder') return (files.delete('d/a'), files.delete('d/b'), 'any');
    if (name === 'write') return (files.set(at, second), 'done');
    const text = files.get(at);
    if (text === undefined || (name === 'edit' && !text.includes('x'))) return undefined;
    if (name === 'read') return text[0];
    files.delete(at);
    if (name !== 'delete') files.set(name === 'move' ? to : at, name === 'edit' ? text.replace('x', 'y') : text);
    return 'done';
  }

  const done = () => 'done';
  const direct = (workspace) => ({
    write: (path, data) => workspace.write(path, data).then(done),
    read: (path) => workspace.read(path).then((text) => text[0]),
    edit: (path) => workspace.edit(path, { oldText: 'x', newText: 'y' }).then(done),
    delete: (path) => workspace.delete(path).then(done),
    move: (path, to) => workspace.move(path, to).then(done),
    search: () => workspace.search('y').then(({ matches }) => matches.map((it) => it.path).join()),
    glob: () => workspace.glob('?').then(({ paths }) => paths.join()),
    deleteFolder: () => workspace.delete('d', { recursive: true }),
  });
  const slowYes = () => new Promise((resolve) => setTimeout(resolve, 1, true));

  async function throughGate(workspace) {
    const session = await createGate({ tools: workspaceTools(workspace), approve: slowYes }).start('chat');
    let id = 0;
    const call = async (name, args) => {
      const result = await session.call({ id: String(id++), name, args });
      if (!result.ok) throw new Error(result.message);
      return result.text.split('\n').filter((line) => !/^[<[]/.test(line));
    };
    return {
      write: (path, data) => call('write_file', { path, content: data }).then(done),
      read: (path) => call('read_file', { path }).then(([line]) => line[0]),
      edit: (path) => call('edit_file', { path, oldText: 'x', newText: 'y' }).then(done),
      delete: (path) => call('delete_file', { path }).then(done),
      move: (path, to) => call('move_file', { path, to }).then(done),
      search: () => call('search_files', { query: 'y' }).then((lines) => lines.map((it) => it.split(':')[0]).join()),
      glob: () => call('find_files', { glob: '?' }).then(String),
      deleteFolder: () => call('delete_file', { path: 'd', recursive: true }),
    };
  }

  it.each([
    ['on a workspace', ALL, direct, Infinity],
    ['while a callback asks a person', { write: true, overwrite: slowYes, delete: slowYes }, direct, Infinity],
    // Through the tools, a long file that was read in part could not be replaced.
    ['through a gate that asks a person', ALL, throughGate, 3],
  ])('acts like the same calls made one by one, %s', async (_name, options, connect, maxChars) => {
    const base = tempFolder();
    let runs = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(command, { minLength: 2, maxLength: 12, size: 'max' }), async (generated) => {
        const commands = generated.map((it) => (it[0] === 'write' ? it.with(2, it[2].slice(0, maxChars)) : it));
        const root = `${base}/${runs++}`;
        plant(root, { 'd/': '', ...(canLink && { alias: '-> d' }) });
        const workspace = await openWorkspace(root, { ...options, flush: false });
        const calls = await connect(workspace);
        const outcomes = await Promise.all(commands.map(([name, ...args]) => calls[name](...args).catch(() => {})));
        await workspace.close();

        const model = new Map();
        const expected = commands.map((it) => applyToModel(model, it));
        expect(outcomes.map((it, i) => (expected[i] === 'any' ? 'any' : it))).toEqual(expected);
        const { alias: _link, 'd/': _folder, ...left } = snapshot(root);
        expect(left).toEqual(Object.fromEntries(model));
      }),
      { numRuns: Number(process.env.FS_BATCHES ?? 80) },
    );
  });

  it('follows a link that an earlier call puts in place', async () => {
    const { workspace } = await workspaceWith({ 'd/': '', link: '-> d' }, ALL);
    const calls = [workspace.move('link', 'x'), workspace.write('x/a', 'new'.repeat(50_000)), workspace.stat('d/a')];
    expect((await Promise.all(calls))[2].size).toBe(150_000);
  });
});

describe('while a person decides', () => {
  it('only calls on that path wait, and the callback itself may read it', async () => {
    const [asked, answer] = [deferred(), deferred()];
    const overwrite = async ({ path }) => {
      await Promise.resolve();
      asked.resolve(await workspace.read(path));
      return answer.promise;
    };
    const { workspace } = await workspaceWith({ a: 'old', b: 'other' }, { write: true, overwrite });
    const writing = workspace.write('a', 'new');
    expect(await asked.promise).toBe('old');
    const reading = workspace.read('a');
    expect(await workspace.read('b')).toBe('other');
    answer.resolve(true);
    expect([await writing, await reading]).toEqual([undefined, 'new']);
  });

  it('a cancelled change is not made, whatever the answer', async () => {
    const controller = new AbortController();
    const ask = () => (controller.abort('stop'), true);
    const { root, workspace } = await workspaceWith({ a: 'old' }, { write: true, overwrite: ask, delete: ask });
    const { signal } = controller;
    const outcomes = await Promise.allSettled([
      workspace.write('a', 'new', { signal }),
      workspace.delete('a', { signal }),
    ]);
    expect(outcomes.map((it) => it.reason)).toEqual(['stop', 'stop']);
    expect(snapshot(root)).toEqual({ a: 'old' });
  });
});

const CHANGES = {
  create: (workspace, options) => workspace.write('new/file', 'new', options),
  replace: (workspace, options) => workspace.write('a', 'new', options),
  edit: (workspace, options) => workspace.edit('a', { oldText: 'old', newText: 'new' }, options),
  mkdir: (workspace, options) => workspace.mkdir('new/folder', options),
  move: (workspace, options) => workspace.move('a', 'new/a', options),
  delete: (workspace, options) => workspace.delete('d', { recursive: true, ...options }),
};

describe.each(Object.entries(CHANGES))('%s changes nothing', (_name, change) => {
  const TREE = { a: 'old', 'd/': '', 'd/b': '' };

  it('if it cannot be logged', async () => {
    const { root, workspace } = await workspaceWith(TREE, { ...ALL, onAudit: () => Promise.reject(new Error('down')) });
    expect(await codeOf(change(workspace))).toBe('audit_failed');
    expect(snapshot(root)).toEqual(TREE);
  });

  it('if it is cancelled at the last moment, and the log says so', async () => {
    const controller = new AbortController();
    const outcomes = [];
    const onAudit = ({ ok }) => (outcomes.push(ok), controller.abort('stop'));
    const { root, workspace } = await workspaceWith(TREE, { ...ALL, onAudit });
    await expect(change(workspace, { signal: controller.signal })).rejects.toBe('stop');
    expect([snapshot(root), outcomes]).toEqual([TREE, [true, false]]);
  });
});

it('says how far a cancelled deletion came', async () => {
  const { root, workspace } = await workspaceWith({ 'd/a': '', 'd/b': '', 'd/c': '' }, ALL);
  const controller = new AbortController();
  const { unlinkSync } = fs;
  vi.spyOn(fs, 'unlinkSync').mockImplementationOnce((path) => (unlinkSync(path), controller.abort()));
  await expect(workspace.delete('d', { recursive: true, signal: controller.signal })).rejects.toMatchObject({
    code: 'partly_deleted',
    message: expect.stringContaining('after 1 '),
  });
  expect(Object.keys(snapshot(root))).toEqual(['d/', 'd/b', 'd/c']);
});

describe('the event loop', () => {
  let now = 0;

  /** The most calls of `method` between two turns, on a clock that each of them moves on by a millisecond. */
  async function mostInOneTurn(method, work) {
    const real = fs[method];
    let [run, most, isRunning] = [0, 0, true];
    const start = (now = Math.max(now, performance.now()));
    vi.spyOn(performance, 'now').mockImplementation(() => now);
    vi.spyOn(fs, method).mockImplementation((...args) => (now++, (most = Math.max(most, ++run)), real(...args)));
    const turn = () => isRunning && ((run = 0), setImmediate(turn));
    setImmediate(turn);
    await work();
    isRunning = false;
    expect(now - start).toBeGreaterThanOrEqual(300);
    return most;
  }

  it('gets its turns during many parallel reads', async () => {
    const { workspace } = await workspaceWith({ a: 'text' });
    const reads = () => Promise.all(Array.from({ length: 1000 }, () => workspace.read('a')));
    expect(await mostInOneTurn('readSync', reads)).toBeLessThan(12);
  });

  it.runIf(onLinux).each(['readdirSync', 'rmdirSync'])(
    'gets its turns while a deep tree is deleted (%s)',
    async (method) => {
      const { root, workspace } = await workspaceWith({ ['d/'.repeat(300)]: '' }, ALL);
      expect(await mostInOneTurn(method, () => workspace.delete('d', { recursive: true }))).toBeLessThan(12);
      expect(snapshot(root)).toEqual({});
    },
  );
});

it('stops a call that is cancelled right after it was made', async () => {
  const { root, workspace } = await workspaceWith({}, ALL);
  // Several, since a call may first give the event loop a turn.
  for (let i = 0; i < 20; i++) {
    const controller = new AbortController();
    const made = workspace.mkdir('new', { signal: controller.signal });
    controller.abort('stop');
    await expect(made).rejects.toBe('stop');
  }
  expect(snapshot(root)).toEqual({});
});

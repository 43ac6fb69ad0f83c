import fs from 'node:fs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ALL, codeOf, onLinux, onWindows, plant, refusalOf, snapshot, workspaceWith } from './sandbox.js';

afterEach(() => vi.restoreAllMocks());

const failWith = (code) => () => {
  throw Object.assign(new Error(code), { code });
};

describe('the switches', () => {
  it.each([
    [{}, ['write_disabled', 'write_disabled', 'write_disabled', 'write_disabled', 'delete_disabled']],
    [{ write: true }, ['ok', 'ok', 'already_exists', 'already_exists', 'delete_disabled']],
    [{ write: true, overwrite: true }, ['ok', 'ok', 'ok', 'ok', 'delete_disabled']],
    [{ overwrite: true, delete: true }, ['write_disabled', 'write_disabled', 'write_disabled', 'write_disabled', 'ok']],
  ])('%j', async (options, expected) => {
    const { workspace } = await workspaceWith({ a: '', b: '', c: '', d: '' }, options);
    const calls = [
      workspace.write('new', ''),
      workspace.mkdir('folder'),
      workspace.write('a', 'new'),
      workspace.move('b', 'c'),
      workspace.delete('d'),
    ];
    const outcomes = await Promise.allSettled(calls);
    expect(outcomes.map((it) => it.reason?.code ?? 'ok')).toEqual(expected);
  });

  it('asks only about what would be lost, by its resolved name', async () => {
    const ask = vi.fn(async () => true);
    const { root, workspace } = await workspaceWith(
      { 'd/a': 'old', link: '-> d/a' },
      { ...ALL, overwrite: ask, delete: ask },
    );
    await workspace.write('new', '');
    await workspace.write('link', 'newer');
    await workspace.delete('d', { recursive: true });
    expect(ask.mock.calls.flat()).toMatchObject([
      { action: 'overwrite', path: 'd/a', stat: { size: 3 }, recursive: false },
      { action: 'delete', path: 'd', recursive: true },
    ]);
    expect(snapshot(root)).toEqual({ new: '', link: '-> d/a' });
  });

  it.each([() => false, async () => 'yes', () => undefined, failWith('EIO')])(
    'takes only true for yes (%#)',
    async (ask) => {
      const tree = { a: 'a', b: 'b', link: '-> a' };
      const { root, workspace } = await workspaceWith(tree, { write: true, overwrite: ask, delete: ask });
      expect(await codeOf(workspace.write('a', 'new'))).toBe('change_declined');
      expect(await codeOf(workspace.move('b', 'a'))).toBe('change_declined');
      expect(await codeOf(workspace.move('b', 'link'))).toBe('change_declined');
      expect(await codeOf(workspace.delete('a'))).toBe('change_declined');
      expect(snapshot(root)).toEqual(tree);
    },
  );

  it('keeps a file that changed while the person was deciding', async () => {
    const ask = () => (fs.appendFileSync(`${root}/a`, '+'), true);
    const { root, workspace } = await workspaceWith({ a: 'a' }, { write: true, overwrite: ask, delete: ask });
    expect(await codeOf(workspace.write('a', 'new'))).toBe('path_changed');
    expect(await codeOf(workspace.delete('a'))).toBe('path_changed');
    expect(snapshot(root)).toEqual({ a: 'a++' });
  });
});

describe('replacing a file', () => {
  const replacements = {
    write: (workspace) => workspace.write('a', 'new'),
    move: (workspace) => workspace.move('b', 'a'),
  };
  const duringFlush = (act) => vi.spyOn(fs, 'fsync').mockImplementation((fd, done) => done(act(fd) ?? null));

  describe.each(Object.entries(replacements))('by a %s', (_name, replace) => {
    it.each([
      [undefined, [[3, 'older']]],
      [false, []],
    ])('first puts the whole new content on the disk (flush: %s)', async (flush, expected) => {
      const { root, workspace } = await workspaceWith({ a: 'older', b: 'new' }, { ...ALL, flush });
      const seen = [];
      duringFlush((fd) => void seen.push([fs.fstatSync(fd).size, fs.readFileSync(`${root}/a`, 'utf8')]));
      await replace(workspace);
      expect([seen, snapshot(root).a]).toEqual([expected, 'new']);
    });

    it('keeps the old content if the flush fails, and goes on where there is none', async () => {
      const { root, workspace } = await workspaceWith({ a: 'old', b: 'new' }, ALL);
      duringFlush(() => ({ code: 'ENOSPC' }));
      expect(await codeOf(replace(workspace))).toBe('disk_full');
      expect(snapshot(root)).toEqual({ a: 'old', b: 'new' });
      duringFlush(() => ({ code: 'EINVAL' }));
      await replace(workspace);
      expect(snapshot(root).a).toBe('new');
    });

    it('keeps an edit made after the approval', async () => {
      const { root, workspace } = await workspaceWith({ a: 'old', b: 'new' }, { write: true, overwrite: () => true });
      duringFlush(() => fs.appendFileSync(`${root}/a`, '+'));
      expect(await codeOf(replace(workspace))).toBe('path_changed');
      expect(snapshot(root)).toEqual({ a: 'old+', b: 'new' });
    });
  });

  it('stops if what was to be moved has become a link', async () => {
    const { root, workspace } = await workspaceWith({ a: 'old', b: 'new', link: '-> d' }, ALL);
    duringFlush(() => fs.renameSync(`${root}/link`, `${root}/b`));
    expect(await codeOf(workspace.move('b', 'a'))).toBe('path_changed');
    expect(snapshot(root).a).toBe('old');
  });

  it.runIf(process.getuid?.() === 0)("does not hand one group's rights to another", async () => {
    const { root, workspace } = await workspaceWith({ a: '' }, ALL);
    fs.chownSync(`${root}/a`, 0, 5678);
    fs.chmodSync(`${root}/a`, 0o664);
    vi.spyOn(fs, 'fchownSync').mockImplementation(failWith('EPERM'));
    await workspace.write('a', 'new');
    expect((await workspace.stat('a')).mode).toBe(0o644);
  });
});

describe('write', () => {
  it('makes no folder for a name that is too long', async () => {
    const { root, workspace } = await workspaceWith({}, ALL);
    expect(await codeOf(workspace.write(`new/${'x'.repeat(256)}`, ''))).toBe('invalid_path');
    await workspace.write('x'.repeat(255), '');
    expect(snapshot(root)).toEqual({ ['x'.repeat(255)]: '' });
  });

  it('makes folders, and writes through a link that stays inside', async () => {
    const { root, workspace } = await workspaceWith({ link: '-> made/later' }, { write: true });
    await workspace.write('link', Uint8Array.of(104, 105));
    expect(snapshot(root)).toEqual({ link: '-> made/later', 'made/': '', 'made/later': 'hi' });
    for (const path of ['.', 'made', 'new/']) expect(await codeOf(workspace.write(path, ''))).toBe('is_a_directory');
    expect(await codeOf(workspace.mkdir('link'))).toBe('not_a_directory');
  });

  it.skipIf(onWindows).each([
    [0o640, 0o640],
    [0o777, 0o777],
    [0o4755, 0o755],
  ])('keeps the mode, less setuid (%#)', async (before, after) => {
    const { root, workspace } = await workspaceWith({ a: '' }, ALL);
    fs.chmodSync(`${root}/a`, before);
    await workspace.write('a', 'new');
    expect((await workspace.stat('a')).mode).toBe(after);
  });

  it.runIf(process.getuid?.() === 0)('keeps the owner', async () => {
    const { root, workspace } = await workspaceWith({ a: '' }, ALL);
    fs.chownSync(`${root}/a`, 1234, 5678);
    await workspace.write('a', 'new');
    expect(fs.statSync(`${root}/a`)).toMatchObject({ uid: 1234, gid: 5678 });
  });

  it('leaves the old content, and no litter, on a full disk', async () => {
    const { root, workspace } = await workspaceWith({ a: 'old' }, ALL);
    const { writeSync } = fs;
    vi.spyOn(fs, 'writeSync')
      .mockImplementationOnce((fd, bytes) => writeSync(fd, bytes, 0, 2))
      .mockImplementationOnce(failWith('ENOSPC'));
    expect(await codeOf(workspace.write('a', 'longer'))).toBe('disk_full');
    expect(snapshot(root)).toEqual({ a: 'old' });
  });

  it.each([true, false])('never replaces a file that appears meanwhile (hard links: %s)', async (hasLinks) => {
    const { root, workspace } = await workspaceWith({ source: 'moved' }, { write: true });
    const { linkSync } = fs;
    let rival;
    vi.spyOn(fs, 'linkSync').mockImplementation((from, to) => {
      if (rival) plant(root, { [rival]: 'theirs' });
      return hasLinks ? linkSync(from, to) : failWith('EPERM')();
    });
    expect(await codeOf(workspace.write((rival = 'a'), 'ours'))).toBe('already_exists');
    expect(await codeOf(workspace.move('source', (rival = 'b')))).toBe('already_exists');
    rival = undefined;
    await workspace.write('c', 'ours');
    expect(snapshot(root)).toEqual({ a: 'theirs', b: 'theirs', c: 'ours', source: 'moved' });
  });

  it('lets one of many creators win', async () => {
    const { root, workspace } = await workspaceWith({}, { write: true });
    const letters = 'abcdef'.split('');
    const outcomes = await Promise.allSettled(letters.map((it) => workspace.write('a', it.repeat(100_000))));
    const winners = letters.filter((_, i) => outcomes[i].status === 'fulfilled');
    expect([snapshot(root)]).toEqual(winners.map((it) => ({ a: it.repeat(100_000) })));
  });

  it('writes long text off the event loop, without splitting a character', async () => {
    const { root, workspace } = await workspaceWith({}, ALL);
    const text = `a${'😀'.repeat(1_200_000)}`;
    const inline = vi.spyOn(fs, 'writeSync');
    await workspace.write('a', text);
    expect(inline).not.toHaveBeenCalled();
    expect(fs.readFileSync(`${root}/a`, 'utf8') === text).toBe(true);
  });

  it('refuses text that the encoding cannot hold', async () => {
    const { root, workspace } = await workspaceWith({ a: 'old' }, ALL);
    expect(await codeOf(workspace.write('a', 'мир', { encoding: 'latin1' }))).toBe('bad_encoding');
    expect(await codeOf(workspace.write('a', '\ud800'))).toBe('bad_encoding');
    expect(snapshot(root)).toEqual({ a: 'old' });
  });

  it('does not double a byte-order mark, or add one to bytes', async () => {
    const { root, workspace } = await workspaceWith({ a: '\uFEFFold', b: '\uFEFFold' }, ALL);
    await workspace.write('a', '\uFEFFnew');
    await workspace.write('b', Buffer.from('new'));
    expect(snapshot(root)).toEqual({ a: '\uFEFFnew', b: 'new' });
  });
});

describe('move', () => {
  it('moves files, folders and links themselves', async () => {
    const { root, workspace } = await workspaceWith({ a: 'a', 'd/b': 'b', out: '-> ../outside' }, { write: true });
    await workspace.move('a', 'a');
    await workspace.move('a', 'new/a');
    await workspace.move('d/', 'e/');
    await workspace.move('out', 'gone');
    expect(snapshot(root)).toEqual({ 'new/': '', 'new/a': 'a', 'e/': '', 'e/b': 'b', gone: '-> ../outside' });
  });

  it.each([
    ['a', '../a', 'outside_root'],
    ['../secret.txt', 'b', 'outside_root'],
    ['a', 'out/a', 'outside_root'],
    ['.', 'b', 'invalid_path'],
    ['a', 'd/..', 'invalid_path'],
    ['d', 'd/x/y', 'invalid_path'],
    ['alias', 'a', 'invalid_path'],
    ['a', 'd', 'already_exists'],
    ['d', 'a', 'already_exists'],
    ['a', 'new/', 'is_a_directory'],
    ['missing', 'new/b', 'not_found'],
  ])('refuses %s to %s', async (from, to, code) => {
    const { base, workspace } = await workspaceWith({ a: 'a', alias: '-> a', 'd/': '', out: '-> ../outside' }, ALL);
    const before = snapshot(base);
    expect(await codeOf(workspace.move(from, to))).toBe(code);
    expect(snapshot(base)).toEqual(before);
  });
});

describe('delete', () => {
  it('refuses the root and any ".." before the disk is touched', async () => {
    const { root, workspace } = await workspaceWith({ 'd/a': '' }, ALL);
    const spies = ['lstatSync', 'openSync', 'existsSync', 'readlinkSync'].map((name) => vi.spyOn(fs, name));
    for (const path of ['', '.', './/', root, `${root}/`, '..', 'd/..', 'd/../d/a', `${root}/../project/d/a`]) {
      expect(await codeOf(workspace.delete(path, { recursive: true }))).toBe('delete_refused');
    }
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });

  it.runIf(onLinux)('removes nothing from a folder with a name that is not UTF-8, and says why', async () => {
    const tree = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`d/${i}`, '']));
    const { root, workspace } = await workspaceWith({ ...tree, 'e/\uFFFD': '' }, ALL);
    const odd = Buffer.concat([Buffer.from(`${root}/d/caf`), Buffer.of(0xe9)]);
    fs.writeFileSync(odd, '');
    const { name } = (await workspace.list('d')).entries.at(-1);
    expect((await refusalOf(workspace.read(`d/${name}`))).message).toContain('not UTF-8');
    expect((await refusalOf(workspace.delete('d', { recursive: true }))).message).toContain('not UTF-8');
    expect(fs.readdirSync(`${root}/d`)).toHaveLength(31);
    await workspace.delete('e', { recursive: true });
    fs.unlinkSync(odd);
  });

  it('never follows a link', async () => {
    const tree = { a: '-> ../outside', b: '-> ../outside', 'd/e/c': '-> ../../../outside', 'a..b': '', self: '-> .' };
    const { base, root, workspace } = await workspaceWith(tree, ALL);
    expect(await codeOf(workspace.delete('a/file'))).toBe('outside_root');
    expect((await refusalOf(workspace.delete('d'))).code).toBe('directory_not_empty');
    for (const path of ['a', 'b/', 'd', 'a..b', 'self/.']) await workspace.delete(path, { recursive: true });
    expect(snapshot(root)).toEqual({});
    expect(snapshot(`${base}/outside`)).toEqual({ file: 'secret' });
  });
});

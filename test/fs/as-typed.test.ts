import fs from 'node:fs';
import os from 'node:os';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ALL, codeOf, onLinux, refusalOf, snapshot, workspaceWith } from './sandbox.js';

afterEach(() => vi.restoreAllMocks());

describe('a path as a model types it', () => {
  it('is resolved', async () => {
    const { base, root, workspace } = await workspaceWith({}, ALL);
    vi.spyOn(os, 'homedir').mockReturnValue(base);
    const typed = ['~/project/a', pathToFileURL(`${root}/b c`).href, 'src\\util\\n.js', '.\\d', './~', '$id/~$a.docx'];
    for (const path of typed) await workspace.write(path, path);
    for (const path of typed) expect(await workspace.read(path)).toBe(path);
    const files = Object.keys(snapshot(root)).filter((it) => !it.endsWith('/'));
    expect(files.sort()).toEqual(['$id/~$a.docx', 'a', 'b c', 'd', 'src/util/n.js', '~']);
  });

  it.each([
    '~/notes/t.md',
    '~bob/t.md',
    '$HOME/t.md',
    '$HOME',
    '%USERPROFILE%\\t.md',
    'Q:\\Users\\me\\t.md',
    '..\\secret.txt',
    'https://example.com/a',
    '"a.txt"',
    'a.txt\n',
    ' a.txt',
    'my\\ file.txt',
    'src/*.ts',
    '.git\\hooks\\pre-commit',
  ])('%j is refused', async (path) => {
    const { base, workspace } = await workspaceWith({ a: '' }, ALL);
    vi.spyOn(os, 'homedir').mockReturnValue(base);
    const before = snapshot(base);
    for (const call of [workspace.write(path, ''), workspace.mkdir(path), workspace.move('a', path)].map(codeOf)) {
      expect(await call).toMatch(/^(invalid_path|outside_root|path_denied)$/);
    }
    expect(snapshot(base)).toEqual(before);
  });

  it.runIf(onLinux)('keeps an odd name that exists', async () => {
    const tree = { 'a\\x2db': 'one', ' c ': 'two' };
    const { root, workspace } = await workspaceWith(tree, ALL);
    for (const name of Object.keys(tree)) await workspace.write(name, await workspace.read(name));
    expect(snapshot(root)).toEqual(tree);
  });

  it.each([
    ['Shot at 9.41\u202fAM.txt', 'Shot at 9.41 AM.txt'],
    ['cafe\u0301/menu', 'café/menu'],
    ['Ann’s – notes', "Ann's - notes"],
  ])('finds %j by its plain spelling, and makes no twin', async (name, typed) => {
    const { root, workspace } = await workspaceWith({ [name]: 'old' }, ALL);
    const before = snapshot(root);
    expect(await workspace.read(typed)).toBe('old');
    await workspace.write(typed, 'new');
    expect(snapshot(root)).toEqual({ ...before, [name]: 'new' });
  });

  it('can be renamed to its plain spelling, and is not guessed among several', async () => {
    const { root, workspace } = await workspaceWith({ 'a’s': '', 'b’s': '', 'b‘s': '' }, ALL);
    await workspace.move('a’s', "a's");
    expect(await codeOf(workspace.write("b's", ''))).toBe('invalid_path');
    expect(Object.keys(snapshot(root)).sort()).toEqual(["a's", 'b‘s', 'b’s']);
  });

  it('does not reach a denied name by its look-alike', async () => {
    const { workspace } = await workspaceWith({ 'my\u00a0keys': '' }, { deny: ['my\u00a0keys'] });
    expect(await codeOf(workspace.read('my keys'))).toBe('path_denied');
  });

  it.runIf(onLinux)('in the wrong letter case is told the right one', async () => {
    const { workspace } = await workspaceWith({ 'README.md': '' });
    expect((await refusalOf(workspace.read('readme.md'))).message).toContain('"README.md"');
  });
});

describe('a refusal names its cause', () => {
  it.each([
    ['EXDEV', /different disks or mounts/],
    ['EBUSY', /mount point/],
  ])('for %s', async (code, message) => {
    const { root, workspace } = await workspaceWith({ a: 'a', b: 'b' }, ALL);
    vi.spyOn(fs, 'renameSync').mockImplementation(() => {
      throw Object.assign(new Error(code), { code });
    });
    expect((await refusalOf(workspace.move('a', 'b'))).message).toMatch(message);
    expect(snapshot(root)).toEqual({ a: 'a', b: 'b' });
  });

  it.each([
    ['\x89PNG\r\n\x1a\n\0\0', /is an image/],
    ['\xff\xd8\xff\xe0\0\x10', /is an image/],
    ['%PDF-1.7\n%\xe2\xe3', /is a PDF/],
  ])('for a binary file (%#)', async (start, message) => {
    const { workspace } = await workspaceWith({ file: Buffer.from(start, 'latin1') });
    for (const options of [{}, { endLine: 9 }]) {
      expect(await refusalOf(workspace.read('file', options))).toMatchObject({
        code: 'binary_file',
        message: expect.stringMatching(message),
      });
    }
  });

  it('for a bad byte only where it is among the lines asked for', async () => {
    const { workspace } = await workspaceWith({
      log: Buffer.from('one\nb\xe9d\nthree\n', 'latin1'),
      real: 'a\uFFFD\n',
    });
    expect([await workspace.read('log', { endLine: 1 }), await workspace.read('log', { startLine: 3 })]).toEqual([
      'one\n',
      'three\n',
    ]);
    expect((await refusalOf(workspace.read('log', { endLine: 2 }))).message).toMatch(/not valid UTF-8.*on line 2;/);
    expect(await workspace.read('real', { endLine: 1 })).toBe('a\uFFFD\n');
  });
});

describe('a draft that a killed write left', () => {
  it('is never shown, and is cleared once it is old', async () => {
    const [old, fresh] = ['0', '1'].map((digit) => `.cordon-00000000-0000-0000-0000-00000000000${digit}.tmp`);
    const { root, workspace } = await workspaceWith({ [old]: 'x', [fresh]: 'x' }, ALL);
    fs.utimesSync(`${root}/${old}`, 1, 1);
    expect([(await workspace.glob('*')).paths, (await workspace.search('x')).matches]).toEqual([[], []]);
    await workspace.write('a', '');
    expect((await workspace.list()).entries).toEqual([{ name: 'a', type: 'file' }]);
    expect(Object.keys(snapshot(root))).toEqual([fresh, 'a']);
    expect(await codeOf(workspace.write(old, ''))).toBe('invalid_path');
  });
});

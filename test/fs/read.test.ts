import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ExcerptPicker } from '../../src/fs/content/excerpt.js';
import { ALL, codeOf, onWindows, plant, refusalOf, workspaceWith } from './sandbox.js';

afterEach(() => vi.restoreAllMocks());

const TEXT = 'Grüße, мир 😀\r\nsecond\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('read', () => {
  it.each([
    ['UTF-8', Buffer.from(TEXT)],
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
    ['UTF-16LE', utf16(`\uFEFF${TEXT}`)],
    ['UTF-16BE', utf16(`\uFEFF${TEXT}`).swap16()],
  ])('decodes %s', async (_name, bytes) => {
    const { workspace } = await workspaceWith({ file: bytes });
    expect(await workspace.read('file')).toBe(TEXT);
    expect(await workspace.read('file', { startLine: 2 })).toBe('second\n');
    expect(await workspace.readBytes('file')).toEqual(bytes);
  });

  it.each([
    [Buffer.of(0x80, 0x20, 0xe9), 'bad_encoding', 'windows-1252', '€ é'],
    [Buffer.of(0x93, 0xfa, 0x96, 0x7b), 'bad_encoding', 'Shift_JIS', '日本'],
    [utf16('plain'), 'binary_file', 'utf-16le', 'plain'],
  ])('names the encoding option for undecodable bytes (%#)', async (file, code, encoding, text) => {
    const { workspace } = await workspaceWith({ file });
    expect(await refusalOf(workspace.read('file'))).toMatchObject({
      code,
      message: expect.stringContaining('encoding option'),
    });
    expect(await workspace.read('file', { encoding })).toBe(text);
  });

  it('refuses a picture, a cut character and an unknown encoding', async () => {
    const { workspace } = await workspaceWith({ png: Buffer.of(0x89, 0x50, 0, 0), cut: Buffer.of(0x61, 0xc3), ok: '' });
    expect(await codeOf(workspace.read('png'))).toBe('binary_file');
    expect(await codeOf(workspace.read('cut'))).toBe('bad_encoding');
    expect(await codeOf(workspace.read('ok', { encoding: 'klingon' }))).toBe('bad_encoding');
    expect(await workspace.read('ok')).toBe('');
  });

  it('serves 500 KB, and refuses a byte more with the size', async () => {
    const { workspace } = await workspaceWith({ fits: 'x'.repeat(512_000), over: 'x\n'.repeat(256_000) + 'y' });
    expect(await workspace.read('fits')).toHaveLength(512_000);
    const error = await refusalOf(workspace.read('over'));
    expect([error.code, error.message]).toEqual(['file_too_large', expect.stringMatching(/512001 bytes.*startLine/)]);
    expect(await codeOf(workspace.readBytes('over'))).toBe('file_too_large');
    expect(await codeOf(workspace.read('over', { startLine: 1 }))).toBe('file_too_large');
    expect(await workspace.read('over', { startLine: 256_000 })).toBe('x\ny');
  });

  it.each([
    [50, 'x'.repeat(60)],
    [5000, 'file_too_large'],
  ])('notices %i bytes added while it reads', async (added, expected) => {
    const { root, workspace } = await workspaceWith({ file: 'x'.repeat(10) }, { maxReadBytes: 100 });
    const { readSync } = fs;
    vi.spyOn(fs, 'readSync').mockImplementationOnce((...args) => {
      fs.appendFileSync(`${root}/file`, 'x'.repeat(added));
      return readSync(...args);
    });
    expect(await workspace.read('file').catch((error) => error.code)).toBe(expected);
  });

  it('joins characters that straddle chunks, and lets the event loop run', async () => {
    const text = 'a😀ж\n'.repeat(700_000) + 'end';
    const { workspace } = await workspaceWith({ file: `x${text}` }, { maxReadBytes: Infinity });
    let turned = false;
    const { read } = fs;
    vi.spyOn(fs, 'read').mockImplementation((...args) => (setImmediate(() => (turned = true)), read(...args)));
    expect((await workspace.read('file')) === `x${text}`).toBe(true);
    expect(turned).toBe(true);
    expect(await workspace.read('file', { startLine: 700_000 })).toBe('a😀ж\nend');
  });

  it.each(['\n', '\r\n', '\r'])('numbers lines that end in %j', async (end) => {
    const { workspace } = await workspaceWith({ file: ['a', 'b', 'c', 'd'].join(end) });
    expect(await workspace.read('file', { startLine: 2, endLine: 3 })).toBe(`b${end}c${end}`);
    expect(await workspace.read('file', { startLine: 9 })).toBe('');
  });

  it('picks the same excerpt however the text is cut up', () => {
    const piece = fc.string({ unit: fc.constantFrom('a', 'b', '\n') });
    fc.assert(
      fc.property(fc.array(piece), fc.nat(6), fc.nat(6), fc.nat(9), fc.nat(20), (pieces, skip, more, offset, max) => {
        const picker = new ExcerptPicker({ startLine: skip + 1, endLine: skip + more + 1, offset, maxChars: max + 1 });
        const lines = pieces
          .join('')
          .split(/(?<=\n)/)
          .slice(skip, skip + more + 1)
          .join('');
        expect(pieces.map((it) => (picker.done ? '' : picker.pick(it))).join('')).toBe(
          lines.slice(offset, offset + max + 1),
        );
      }),
      { numRuns: 1000 },
    );
  });

  it('keeps parallel reads apart', async () => {
    const tree = Object.fromEntries([9, 40_000, 170_000, 400_000].map((size, i) => [`f${i}`, '€₽₹₩'[i].repeat(size)]));
    const { workspace } = await workspaceWith(tree, { maxReadBytes: Infinity });
    const results = await Promise.all(
      Object.keys(tree).map((name) =>
        Promise.all([workspace.readBytes(name), workspace.read(name), workspace.read(name, { startLine: 1 })]),
      ),
    );
    Object.values(tree).forEach((text, i) => expect(results[i].map((it) => String(it) === text)).not.toContain(false));
  });

  it('stops at a signal', async () => {
    const { workspace } = await workspaceWith({ file: 'a' });
    await expect(workspace.read('file', { signal: AbortSignal.abort('stop') })).rejects.toBe('stop');
  });

  it.skipIf(onWindows)('refuses a pipe without opening it', async () => {
    const { root, workspace } = await workspaceWith({}, ALL);
    execFileSync('mkfifo', [`${root}/pipe`]);
    const open = vi.spyOn(fs, 'openSync');
    expect(await codeOf(workspace.read('pipe'))).toBe('special_file');
    expect(await codeOf(workspace.write('pipe', ''))).toBe('special_file');
    expect(open).not.toHaveBeenCalled();
    expect(await codeOf(workspace.list('pipe'))).toBe('not_a_directory');
    expect((await workspace.stat('pipe')).type).toBe('other');
  });

  it.skipIf(onWindows)('refuses a pipe that takes the place of a file at the last moment', async () => {
    const { root, workspace } = await workspaceWith({ file: '' });
    execFileSync('mkfifo', [`${root}/pipe`]);
    const { openSync } = fs;
    vi.spyOn(fs, 'openSync').mockImplementationOnce((...args) => {
      fs.renameSync(`${root}/pipe`, `${root}/file`);
      return openSync(...args);
    });
    expect(await codeOf(workspace.read('file'))).toBe('special_file');
  });

  it('refuses a hard link unless allowed, and never writes through one', async () => {
    const strict = await workspaceWith({}, ALL);
    const lenient = await workspaceWith({}, { ...ALL, allowHardLinks: true });
    for (const { base, root } of [strict, lenient]) fs.linkSync(`${base}/secret.txt`, `${root}/file`);
    expect(await refusalOf(strict.workspace.read('file'))).toMatchObject({
      code: 'hard_link',
      hint: expect.stringContaining('allowHardLinks'),
    });
    expect(await codeOf(strict.workspace.write('file', 'new'))).toBe('hard_link');
    expect(await lenient.workspace.read('file')).toBe('secret');
    await lenient.workspace.write('file', 'new');
    expect(fs.readFileSync(`${lenient.base}/secret.txt`, 'utf8')).toBe('secret');
  });

  it("says when a missing path repeats the root's name", async () => {
    const { root, workspace } = await workspaceWith({ 'a.txt': '' });
    expect((await refusalOf(workspace.read('project/a.txt'))).message).toContain('starts with "project"');
    expect((await refusalOf(workspace.list('./project'))).message).toContain('starts with "project"');
    expect((await refusalOf(workspace.read('other/a.txt'))).message).not.toContain('starts with');
    plant(root, { 'project/': '' });
    expect((await refusalOf(workspace.read('project/a.txt'))).message).not.toContain('starts with');
  });
});

describe('list and stat', () => {
  it('gives types without following links', async () => {
    const { workspace } = await workspaceWith({ b: 'four', 'a/': '', c: '-> ../outside', d: '-> b' });
    const entries = Object.entries({ a: 'directory', b: 'file', c: 'symlink', d: 'symlink' });
    expect(await workspace.list()).toEqual({ entries: entries.map(([name, type]) => ({ name, type })), omitted: 0 });
    expect(await workspace.stat('d')).toMatchObject({ type: 'file', size: 4 });
    expect(await workspace.stat('.')).toMatchObject({ type: 'directory' });
    for (const path of ['c', '../..']) expect(await codeOf(workspace.list(path))).toBe('outside_root');
  });

  it('follows a link back up from a deep folder', async () => {
    const { workspace } = await workspaceWith({ 'a/file': 'found', 'a/b/c/d/up': '-> ../../../file' });
    expect((await workspace.stat('a/b/c/d/up')).size).toBe(5);
  });

  it('pages a long folder in order', async () => {
    const names = Array.from({ length: 2050 }, (_, i) => `f${i}`).sort();
    const { workspace } = await workspaceWith(Object.fromEntries(names.map((name) => [name, ''])));
    for (const offset of [0, 200, 333, 2000, 3000]) {
      const { entries, omitted } = await workspace.list('.', { offset });
      expect(entries.map(({ name }) => name)).toEqual(names.slice(offset, offset + 200));
      expect(omitted).toBe(names.slice(offset + 200).length);
    }
  });
});

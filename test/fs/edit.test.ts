import fs from 'node:fs';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { formatDiff, SHORT_DIFF } from '../../src/fs/content/diff.js';
import { replaceIn } from '../../src/fs/content/replace.js';
import { ALL, codeOf, onWindows, refusalOf, snapshot, workspaceWith } from './sandbox.js';

afterEach(() => vi.restoreAllMocks());

const utf16 = (text) => Buffer.from(text, 'utf16le');
const replace = (text, oldText, newText, replaceAll) =>
  replaceIn(text, { oldText, newText, replaceAll }, 'It', 1e6).text;

describe('edit', () => {
  it.each([
    ['UTF-8', (text) => Buffer.from(text)],
    ['UTF-8 with a mark and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['separate accents', (text) => Buffer.from(text.normalize('NFD'))],
    ['CR alone', (text) => Buffer.from(text.replaceAll('\n', '\r'))],
    ['UTF-16LE with CRLF', (text) => utf16(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16BE', (text) => utf16(`\uFEFF${text}`).swap16()],
    ['windows-1252', (text) => Buffer.from(text, 'latin1'), 'windows-1252'],
  ])('keeps every other byte of %s', async (_name, save, encoding) => {
    const { root, workspace } = await workspaceWith({ file: save('café\none\ntwo  \nend') }, ALL);
    const edits = [
      { oldText: 'é\none\ntwo', newText: 'é\né\n$&\n3' },
      { oldText: '$&', newText: '$1' },
    ];
    expect(await workspace.edit('file', edits, { encoding })).toEqual({ replacements: 2 });
    expect(fs.readFileSync(`${root}/file`)).toEqual(save('café\né\n$1\n3  \nend'));
  });

  it.skipIf(onWindows)('keeps the mode', async () => {
    const { root, workspace } = await workspaceWith({ run: 'a' }, ALL);
    fs.chmodSync(`${root}/run`, 0o750);
    await workspace.edit('run', { oldText: 'a', newText: 'b' });
    expect((await workspace.stat('run')).mode).toBe(0o750);
  });

  it.each([
    ['a\r\nb\nc\r\n', 'a\nb\nc', 'a\nB\nc', 'a\r\nB\nc\r\n'],
    ['a\r\nb\nc\r\n', 'b', 'b\nb', 'a\r\nb\nb\nc\r\n'],
    ['a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
    ['a\r\nb\r\n', '\nb', '', 'a\r\n'],
    ['a\r\nb\r\n', 'a\r', 'c\r', 'c\r\nb\r\n'],
    ['a\nb\n', 'a\r\nb', 'c\r\nd', 'c\nd\n'],
    ['10%\r99%\nend\n', '99%', 'all', '10%\rall\nend\n'],
    ['', '', 'new\n', 'new\n'],
  ])('fits line ends in %j', (text, oldText, newText, expected) => {
    expect(replace(text, oldText, newText)).toBe(expected);
  });

  it('does to a file with any line end what replaceAll does to one with LF', () => {
    const text = (minLength) => fc.string({ unit: fc.constantFrom('a', 'b', '\n'), minLength });
    fc.assert(
      fc.property(
        text(0),
        text(1),
        text(0),
        text(0),
        fc.constantFrom('\n', '\r\n', '\r'),
        (head, old, tail, next, end) => {
          const file = `\n${head}${old}${tail}`;
          const saved = (it) => it.replaceAll('\n', end);
          expect(replace(saved(file), old, next, true)).toBe(saved(file.replaceAll(old, next)));
        },
      ),
      { numRuns: 2000 },
    );
  });

  const SOURCE = 'function add(a, b) {\n\treturn a + b;\n}\n\nfunction sub(a, b) {\n\treturn a - b;\n}\naaa\n';
  it.each([
    ['(a, b)', 'edit_ambiguous', /2 times \(lines 1, 5\)/],
    ['aa', 'edit_ambiguous', /2 times/],
    ['', 'edit_ambiguous', /is empty/],
    ['function sub(a, b) {\n  return a - b;', 'edit_no_match', /only in spacing.* line 6\b[^]*\n\treturn a - b;$/],
    ['function subtract(a, b) {', 'edit_no_match', /line 5:\nfunction sub\(a, b\) \{$/],
    ['import zip from "x";', 'edit_no_match', /Nothing in the file is close/],
  ])('changes nothing for %j, and says why', async (oldText, code, message) => {
    const { root, workspace } = await workspaceWith({ file: SOURCE }, ALL);
    const edits = [
      { oldText: 'add', newText: 'sum' },
      { oldText, newText: 'x' },
    ];
    const error = await refusalOf(workspace.edit('file', edits));
    expect(error).toMatchObject({ code, path: 'file', message: expect.stringMatching(message) });
    expect(error.message).toContain('edit 2');
    expect(snapshot(root)).toEqual({ file: SOURCE });
  });

  it('obeys the switches and the rules', async () => {
    const tree = {
      a: 'a',
      '.env': 'a',
      '.npmrc': '_authToken=abcd1234',
      bad: Buffer.of(0x61, 0xe9),
      twice: Buffer.of(0x61, 0x87, 0x90),
    };
    const edit = { oldText: 'a', newText: 'b' };
    expect(await codeOf((await workspaceWith(tree, { write: true })).workspace.edit('a', edit))).toBe('write_disabled');
    const { workspace } = await workspaceWith(tree, ALL);
    const codes = ['.env', '.npmrc', '../secret.txt', 'missing', '.', 'bad'].map((it) =>
      codeOf(workspace.edit(it, edit)),
    );
    expect((await Promise.all(codes)).join()).toBe(
      'path_denied,path_denied,outside_root,not_found,is_a_directory,bad_encoding',
    );
    // Shift_JIS has two spellings of this sign, and would save the other.
    expect(await codeOf(workspace.edit('twice', edit, { encoding: 'shift_jis' }))).toBe('bad_encoding');
    for (const edits of [[], [{ oldText: 'a' }], [{ ...edit, all: true }], undefined]) {
      await expect(workspace.edit('a', edits)).rejects.toThrow(TypeError);
    }
  });

  it('keeps what another program saves meanwhile', async () => {
    const { root, workspace } = await workspaceWith({ a: 'old' }, ALL);
    vi.spyOn(fs, 'fsync').mockImplementation((_fd, done) => done(fs.appendFileSync(`${root}/a`, '+') ?? null));
    expect(await codeOf(workspace.edit('a', { oldText: 'old', newText: 'new' }))).toBe('path_changed');
    expect(snapshot(root)).toEqual({ a: 'old+' });
  });

  it('shows the overwrite callback a diff', async () => {
    const overwrite = vi.fn(() => true);
    const { workspace } = await workspaceWith({ a: 'one\ntwo\n' }, { write: true, overwrite });
    await workspace.edit('a', { oldText: 'two', newText: '2' });
    expect(overwrite.mock.calls[0][0].diff).toBe('Lines: 1 added, 1 removed.\n@@ line 1\n one\n-two\n+2');
  });
});

describe('a diff', () => {
  const lines = (count, word) => Array.from({ length: count }, (_, i) => `${word} ${i}\n`).join('');

  it('shows what is added even after a long removal, and counts what it leaves out', async () => {
    const diff = await formatDiff(lines(500, 'old'), lines(500, 'new'), SHORT_DIFF);
    expect(diff).toMatch(
      /^Lines: 500 added, 500 removed\.[^]*\[490 more lines are removed\.\]\n\+new 0[^]*not shown\.\]$/,
    );
    expect(diff.length).toBeLessThan(2000);
  });

  it('shows the changed part of a long line, and what is hidden in it', async () => {
    const diff = await formatDiff(`${'x'.repeat(9000)}safe`, `${'x'.repeat(9000)}evil\u202e`, SHORT_DIFF);
    expect(diff).toMatch(/\n-…x{40}safe\n\+…x{40}evil⟦U\+202E⟧/);
  });
});

describe('write', () => {
  it.each([
    ['a\r\nb\r\n', 'c\nd\n', 'c\r\nd\r\n'],
    ['a\r\nb\r\n', 'a\r\nnew\nb\r\n', 'a\r\nnew\r\nb\r\n'],
    ['a\rb\r', 'c\nd\n', 'c\rd\r'],
    ['a\r\nb\nc\n', 'c\nd\n', 'c\nd\n'],
    ['a\r\nb\r\nc\n', 'a\r\nb\r\nd\n', 'a\r\nb\r\nd\n'],
  ])('over %j keeps its line ends', async (file, text, expected) => {
    const { root, workspace } = await workspaceWith({ file, other: file }, ALL);
    await workspace.write('file', text);
    await workspace.write('other', text, { keepLineEnds: false });
    expect(snapshot(root)).toEqual({ file: expected, other: text });
  });
});

import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compileQuery } from '../../src/fs/content/query.js';
import { codeOf, plant, workspaceWith } from './sandbox.js';

const NOTHING = { denied: 0, ignored: 0, binary: 0, tooLarge: 0, links: 0, unreadable: 0 };
const KEY = `-----BEGIN OPENSSH ${'PRIVATE'} KEY-----\nneedle\n`;
const emptyFiles = (names) => Object.fromEntries(names.map((name) => [name, '']));
const found = ({ matches }) => matches.map(({ path, line, text }) => `${path}:${line}:${text}`);

describe('search', () => {
  it('skips what it must, and counts it', async () => {
    const tree = {
      'a.ts': 'no\n\tneedle, needle\n',
      '.env': 'needle',
      '.npmrc': '_authToken=needle123',
      deploy: KEY,
      'logo.png': 'needle\0',
      '.gitignore': 'dist/\n*.log\n',
      'dist/a.js': 'needle',
      'b.log': 'needle',
      '.git/HEAD': 'needle',
      out: '-> ../outside',
    };
    const { base, root, workspace } = await workspaceWith(tree);
    fs.linkSync(`${base}/secret.txt`, `${root}/twin`);
    const result = await workspace.search('needle');
    expect(found(result)).toEqual(['a.ts:2:\tneedle, needle']);
    expect(result.skipped).toEqual({ ...NOTHING, denied: 3, ignored: 2, binary: 1, links: 2 });
    // The counts must not tell whether a denied file matches.
    expect(await workspace.search('secret')).toMatchObject({ matches: [], skipped: result.skipped });
    expect(found(await workspace.search('needle', { includeIgnored: true }))).toHaveLength(3);
    for (const path of ['dist', 'dist/a.js'])
      expect(found(await workspace.search('needle', { path }))).toEqual(['dist/a.js:1:needle']);
    expect(found(await workspace.search('needle', { path: 'deploy' }))).toEqual([]);
    expect(await codeOf(workspace.search('needle', { path: '.env' }))).toBe('path_denied');
    expect(await codeOf(workspace.search('secret', { path: 'out' }))).toBe('outside_root');
  });

  it.each([
    ['CRLF and a mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['CR alone', (text) => text.replaceAll('\n', '\r')],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['windows-1252', (text) => Buffer.from(text, 'latin1'), 'windows-1252'],
  ])('finds the same in a file with %s', async (_name, save, encoding) => {
    const { workspace } = await workspaceWith({ f: save('one\nCafé (2)\nthree\n') });
    for (const [query, options] of [
      ['é (2)\nthr'],
      ['cafÉ (', { ignoreCase: true }],
      ['^C\\S+ \\(\\d\\)$', { regex: true }],
    ]) {
      expect(found(await workspace.search(query, { ...options, encoding }))).toEqual(['f:2:Café (2)']);
    }
  });

  it('finds an accent however it was saved', async () => {
    const { workspace } = await workspaceWith({ a: 'caf\u00e9', b: 'cafe\u0301', c: 'cafe' });
    for (const query of ['caf\u00e9', 'cafe\u0301']) expect((await workspace.search(query)).matches).toHaveLength(2);
  });

  it('searches a file in another encoding, and says so', async () => {
    const { workspace } = await workspaceWith({ f: Buffer.from('café needle', 'latin1') });
    expect(await workspace.search('needle')).toMatchObject({ matches: [{ line: 1 }], misdecoded: 1 });
  });

  it('pages without a gap, and cuts a long line around its match', async () => {
    const long = `${'x'.repeat(700_000)}needle${'y'.repeat(5000)}`;
    const { workspace } = await workspaceWith(
      { a: 'needle\n'.repeat(4), 'b/c': `\n${long}`, d: 'needle' },
      { maxEntries: 3 },
    );
    const first = await workspace.search('needle');
    const second = await workspace.search('ne+dle', { offset: first.nextOffset, regex: true });
    expect([...first.matches, ...second.matches].map((it) => it.path + it.line).join()).toBe('a1,a2,a3,a4,b/c2,d1');
    expect(second.nextOffset).toBeUndefined();
    expect(second.matches[1]).toMatchObject({ text: `${'x'.repeat(100)}needle${'y'.repeat(194)}`, truncated: true });
  });

  it('ends on patterns that make a backtracking engine hang', async () => {
    const name = 'a'.repeat(100);
    const { workspace } = await workspaceWith({
      [name]: `${'a'.repeat(20_000)}!`,
      '.gitignore': `${'*a'.repeat(20)}b`,
    });
    expect((await workspace.search('^(a+)+$', { regex: true })).matches).toEqual([]);
    for (const glob of [`${'*a'.repeat(20)}b`, '+(a|aa)b']) expect((await workspace.glob(glob)).paths).toEqual([]);
    expect(await codeOf(workspace.glob('{a,b}{c,d}'.repeat(20)))).toBe('invalid_pattern');
  });

  it.each(['', '(', '(?=a)', '(a)\\1', 'a\\nb', '(a{1000}){1000}'])('refuses the expression %j', async (query) => {
    expect(await codeOf((await workspaceWith()).workspace.search(query, { regex: true }))).toBe('invalid_pattern');
  });

  it("finds the lines that JavaScript's own expressions find", async () => {
    const atom = fc.constantFrom('a', 'b', '.', 'a*', '[^a]', '\\s', '(a|b)+', '^', '$', '\\b');
    const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n'), maxLength: 30 });
    await fc.assert(
      fc.asyncProperty(fc.array(atom, { minLength: 1, maxLength: 4 }), text, async (atoms, file) => {
        const indexes = [...(await compileQuery(atoms.join(''), true, false))(file)].filter((it) => it !== undefined);
        const lines = file === '' ? [] : file.replace(/\n$/, '').split('\n');
        const expected = lines.flatMap((line, i) => (new RegExp(atoms.join('')).test(line) ? [i] : []));
        expect(indexes.map((it) => file.slice(0, it).split('\n').length - 1)).toEqual(expected);
      }),
      { numRuns: 500 },
    );
  });
});

describe('glob', () => {
  const NAMES = ['.hidden.ts', 'README.md', 'app/(shop)/[id]/page.tsx', 'docs/a.MD', 'src/a.ts', 'src/x/b.test.ts'];
  it.each([
    ['*.md', undefined, 'README.md docs/a.MD'],
    ['./*.md', undefined, 'README.md'],
    ['**/*.ts', undefined, '.hidden.ts src/a.ts src/x/b.test.ts'],
    ['src/*.ts', undefined, 'src/a.ts'],
    ['src\\**\\*.test.ts', undefined, 'src/x/b.test.ts'],
    ['{docs,src/x}/*', undefined, 'docs/a.MD src/x/b.test.ts'],
    ['app/(shop)/[id]/*.tsx', undefined, 'app/(shop)/[id]/page.tsx'],
    ['[ab].*ts', undefined, 'src/a.ts src/x/b.test.ts'],
    ['src/', undefined, 'src/a.ts src/x/b.test.ts'],
    ['x/*.ts', 'src', 'src/x/b.test.ts'],
    ['src/x/*.ts', 'src', 'src/x/b.test.ts'],
    ['!*.test.ts', 'src', 'src/a.ts'],
    ['$/src/*.ts', undefined, 'src/a.ts'],
  ])('%s in %s', async (pattern, path, expected) => {
    const { root, workspace } = await workspaceWith(emptyFiles(NAMES));
    expect((await workspace.glob(pattern.replace('$', root), { path })).paths.join(' ')).toBe(expected);
  });

  it('matches an accent however it was saved', async () => {
    const { workspace } = await workspaceWith({ 'cafe\u0301/re\u0301sume\u0301': '' });
    expect((await workspace.glob('caf\u00e9/*sum\u00c9')).paths).toHaveLength(1);
  });

  it('stays inside, and leaves out what is denied', async () => {
    const { workspace } = await workspaceWith({ '.ssh/config': '', 'a.pem': '', out: '-> ../outside' });
    expect(await workspace.glob('**')).toMatchObject({ paths: ['out'], skipped: { denied: 2 } });
    expect((await workspace.glob('out/*')).paths).toEqual([]);
    expect(await codeOf(workspace.glob('../*'))).toBe('outside_root');
  });

  it.skipIf(spawnSync('git', ['--version']).error)('ignores what git ignores', async () => {
    const { root, workspace } = await workspaceWith(
      emptyFiles(['a.log', 'b', 'x/a.log', 'x/b', 'x/y/a.log', 'x/y/b', 'y/b']),
    );
    const git = (...args) => String(execFileSync('git', ['-c', 'core.excludesFile=', ...args], { cwd: root }));
    git('init', '-q');
    const pattern = fc.constantFrom('*.log', '!a.log', '/b', 'b', '!b', 'y/', 'x/y', 'x/**/b', 'y/*', '# b', 'B');
    const file = fc.array(pattern, { maxLength: 3 }).map((lines) => lines.join('\r\n'));
    await fc.assert(
      fc.asyncProperty(file, file, file, async (top, inner, exclude) => {
        plant(root, { '.gitignore': top, 'x/.gitignore': inner, '.git/info/exclude': exclude });
        const expected = git('-c', 'core.ignoreCase=false', 'ls-files', '-o', '--exclude-standard').trim().split('\n');
        expect((await workspace.glob('*')).paths.sort()).toEqual(expected.sort());
      }),
      { numRuns: 60 },
    );
  });
});

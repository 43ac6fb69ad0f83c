// Pure functions: no path here ever reaches a disk.
import { win32 } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { windowsNames } from '../../src/fs/paths/windows.js';
import { isSystemPath } from '../../src/fs/rules/system.js';
import { Rules } from '../../src/fs/rules/verdict.js';

function denyList(patterns) {
  const rules = new Rules([], { read: patterns, write: [] });
  const judge = (names) => rules.judge(names, 'read');
  return {
    denies: (names) => judge(names).denied !== undefined,
    treatsAlike: (one, other) => rules.deniesAlike(judge(one), judge(other)),
  };
}

describe('Windows paths', () => {
  const roots = ['C:\\Users\\runneradmin\\work', 'C:\\Users\\RUNNER~1\\work'];

  it.each([
    ['a/b\\c.txt', 'a,b,c.txt'],
    ['c:\\USERS\\RunnerAdmin\\Work\\A.txt', 'A.txt'],
    ['C:/Users/RUNNER~1/work/a', 'a'],
    ['\\Users\\runneradmin\\work\\a', 'a'],
    ['a\\..\\b', 'b'],
    ['.', ''],
    ...['..a', 'console.log', 'com10', 'nullable', 'a~b', 'notes.txt~', 'long-backup~1.txt'].map((it) => [it, it]),
  ])('serves %s', (path, names) => expect(windowsNames(roots, path).join()).toBe(names));

  it.each([
    '..\\x',
    'a/../../x',
    'D:\\Users\\runneradmin\\work',
    '\\\\host\\share\\a',
    '//host/share',
    `${roots[0]}-old`,
  ])('refuses %s as outside', (path) =>
    expect(() => windowsNames(roots, path)).toThrow(expect.objectContaining({ code: 'outside_root' })),
  );

  it.each([
    'NUL',
    'a\\con.txt',
    'Aux.tar.gz',
    'nul .txt',
    'COM1',
    'lpt²',
    'CONIN$',
    'a.txt:stream',
    '.env::$DATA',
    '.env.',
    '.git \\config',
    'GIT~1\\config',
    'ENV~1.LOC',
    'C:a',
    'a*',
    `\\\\?\\${roots[0]}\\a`,
    '\\\\.\\pipe\\a',
    '\\??\\C:\\a',
  ])('refuses %s as invalid', (path) => {
    expect(() => windowsNames(roots, path)).toThrow(expect.objectContaining({ code: 'invalid_path' }));
  });

  it('serves a root on a share', () => {
    expect(windowsNames(['\\\\host\\share\\work'], '\\\\HOST\\share\\work\\a')).toEqual(['a']);
    expect(() => windowsNames(['\\\\host\\share\\work'], '\\\\host\\other\\work\\a')).toThrow(/outside/);
  });

  it('returns only names that lead where path.win32 says the path leads', () => {
    const pieces = fc.constantFrom('a', 'work', '..', '.', '\\', '/', '\\', 'C:', 'D:', roots[0]);
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 8 }), (parts) => {
        let names;
        try {
          names = windowsNames([roots[0]], parts.join(''));
        } catch (error) {
          return (expect(['outside_root', 'invalid_path']).toContain(error.code), true);
        }
        expect(names).not.toContain('..');
        expect(win32.join(roots[0], ...names)).toBe(win32.resolve(roots[0], parts.join('')));
      }),
      { numRuns: 1000 },
    );
  });
});

describe('system folders', () => {
  it.each([
    ...[
      '/etc',
      '/etc/a',
      '/usr/local/bin/a',
      '/lib64/a',
      '/proc/1',
      '/dev/a',
      '/var/spool/cron/a',
      '/var',
      '/usr/src/app',
    ]
      .concat('/System/a', '/mnt/c/WINDOWS/a')
      .map((path) => [path, 'linux']),
    ...['/private/etc/a', '/LIBRARY/a', '/applications/a', '/private'].map((path) => [path, 'darwin']),
    ...['C:\\Windows\\a', 'd:\\PROGRAM FILES (x86)', '\\\\host\\c$\\Windows\\a', '\\\\host\\ADMIN$\\a'].map((path) => [
      path,
      'win32',
    ]),
  ])('%s is one on %s', (path, platform) => expect(isSystemPath(path, platform)).toBe(true));

  it.each([
    ...['/home/a/etc', '/tmp/a', '/var/www/a', '/var/lib/app/a', '/srv/a', '/opt/a', '/etcetera', '/root/a', '/app']
      .concat('/usr/src/app/a', '/library/a', '/mnt/c/Users/a')
      .map((path) => [path, 'linux']),
    ...['/Users/a/Library/b', '/private/var/folders/a', '/private/tmp/a'].map((path) => [path, 'darwin']),
    ...['C:\\Users\\a\\Windows', 'C:\\Windows-notes', '\\\\host\\share\\Windows'].map((path) => [path, 'win32']),
  ])('%s is not one on %s', (path, platform) => expect(isSystemPath(path, platform)).toBe(false));
});

describe('deny patterns', () => {
  it.each([
    ['*.db', ['a.db', 'x/A.DB', '.db', 'a.db/x', 'a\nb.db'], ['a.dbx', 'adb']],
    ['config/keys.json', ['config/keys.json'], ['x/config/keys.json', 'config']],
    ['/top', ['top', 'top/x'], ['x/top']],
    ['./top/', ['top/x'], ['x/top']],
    ['cache/', ['x/cache/y'], ['caches']],
    ['**/a/**/b', ['a/b', 'x/a/y/z/b'], ['a/xb']],
    ['a/**', ['a/b/c'], ['a']],
    ['*.{db,sql*}', ['a.db', 'a.sqlite'], ['a.d']],
    ['v[0-9]?', ['v1a', 'v1😀'], ['va1', 'v1']],
    ['a[!x]b', ['ayb'], ['axb', 'a/b']],
    ['\\[id\\] (1)+', ['[id] (1)+'], ['i 1']],
    ['Тайна é', ['тАЙНА e\u0301'], ['тайна e']],
    ['.ssh', ['.ſsh', '.s\u200csh', '.ẞh'], ['ssh']],
  ])('%s', (pattern, denied, allowed) => {
    const list = denyList([pattern]);
    expect([...denied, ...allowed].filter((path) => list.denies(path.split('/')))).toEqual(denied);
  });

  it.each(['', '!', '../a', 'a[', '{a/b,c}'])('throws a TypeError for %j', (pattern) => {
    expect(() => denyList([pattern])).toThrow(TypeError);
  });

  it('never denies the root itself', () => {
    expect(denyList(['*', '!*.md']).denies([])).toBe(false);
  });

  it('calls two folders alike only if it judges everything in them alike', () => {
    const names = fc.array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 3 });
    const globs = fc.array(fc.constantFrom('a', 'b', '*', '**'), { minLength: 1, maxLength: 4 });
    const pattern = fc.tuple(fc.constantFrom('', '', '!'), globs).map(([sign, parts]) => sign + parts.join('/'));
    fc.assert(
      fc.property(
        fc.array(pattern, { minLength: 1, maxLength: 3 }),
        names,
        names,
        names,
        (patterns, from, to, below) => {
          const list = denyList(patterns);
          fc.pre(!list.denies(from) && !list.denies(to) && list.treatsAlike(from, to));
          expect(list.denies([...to, ...below])).toBe(list.denies([...from, ...below]));
        },
      ),
      { numRuns: 2000 },
    );
  });
});

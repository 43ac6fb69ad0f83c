import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { isPathWithin, resolveWithin } from '../../src/fs/index.js';
import { onLinux, onWindows, plant, sandbox } from './sandbox.js';

const TREE = {
  'a.txt': 'a',
  'sub/deep/er/b.txt': 'b',
  'sub/deep/er/out': '-> ../../../../outside',
  'sub/deep/er/up': '-> ../../a',
  inner: '-> sub/deep',
  out: '-> ../outside',
  dangling: '-> sub/new.txt',
  'dangling-out': '-> ../new.txt',
  loop: '-> loop',
  around: '-> ../project/sub',
};

it('keeps to the root on any system', () => {
  const { root } = sandbox({ 'a/b': '' });
  expect(resolveWithin(root, 'a/../a/new')).toBe(join(root, 'a', 'new'));
  expect([`${root}/a/b`, '../secret.txt', `${root}-old`].map((it) => isPathWithin(root, it))).toEqual([
    true,
    false,
    false,
  ]);
});

// Windows drops `..` before it follows a link, and has its own rules for names. Those are in rules.test.ts.
describe.skipIf(onWindows)('resolveWithin', () => {
  it.each([
    ['', ''],
    ['./sub//deep/', '/sub/deep'],
    ['new/folder/file', '/new/folder/file'],
    ['inner/er/b.txt', '/sub/deep/er/b.txt'],
    ['around/deep/er/b.txt', '/sub/deep/er/b.txt'],
    ['inner/..', '/sub'],
    ['sub/deep/er/up', '/sub/a'],
    ['inner/../../a.txt', '/a.txt'],
    ['dangling', '/sub/new.txt'],
    ['new/../inner', '/sub/deep'],
    ['../project/a.txt', '/a.txt'],
    ...['[...slug]', 'a%20b', '%2e%2e%2fx', 'a..b', '..a', '...', ' a b ', 'файл/文件/😀', '~', 'a\\b', 'con'].map(
      (name) => [name, `/${name}`],
    ),
  ])('serves %j', (path, expected) => {
    const { root } = sandbox(TREE);
    expect(resolveWithin(root, path)).toBe(root + expected);
    expect(isPathWithin(root, path)).toBe(true);
  });

  it.each([
    '../secret.txt',
    '../..',
    './sub/../../outside.txt',
    'new/../../outside.txt',
    '../project-old/file',
    '$/secret.txt',
    '$/project-old',
    '$/project/../secret.txt',
    'out/file',
    'out/new',
    'out/..',
    'dangling-out',
    'new/../out/file',
    'sub/deep/er/out/file',
    '../new/../project/a.txt',
    '../secret.txt/x',
  ])('refuses %j as outside', (spelled) => {
    const { base, root } = sandbox(TREE);
    const path = spelled.replace('$', base);
    expect(() => resolveWithin(root, path)).toThrow(expect.objectContaining({ code: 'outside_root' }));
    expect(isPathWithin(root, path)).toBe(false);
  });

  it.each([
    ['loop', 'link_loop'],
    ['a.txt/x', 'not_a_directory'],
    ['a.txt/..', 'not_a_directory'],
    ['a.txt/', 'not_a_directory'],
    ['new/a\0.txt', 'invalid_path'],
    ['\ud800', 'invalid_path'],
    ['x'.repeat(256), 'invalid_path'],
    ['./'.repeat(3000), 'invalid_path'],
    [undefined, 'invalid_path'],
  ])('refuses bad path %#', (path, code) => {
    expect(() => resolveWithin(sandbox(TREE).root, path)).toThrow(expect.objectContaining({ code }));
  });

  it('follows as many links as the kernel does', () => {
    const chain = Object.fromEntries(Array.from({ length: 41 }, (_, i) => [`l${i + 1}`, `-> l${i}`]));
    const { root } = sandbox({ l0: '', ...chain });
    expect([isPathWithin(root, 'l40'), isPathWithin(root, 'l41')]).toEqual([true, false]);
  });

  it('takes both spellings of a root that is a link', () => {
    const { base, root } = sandbox(TREE);
    plant(base, { alias: '-> project' });
    for (const path of ['a.txt', `${root}/a.txt`, `${base}/alias/a.txt`]) {
      expect(resolveWithin(`${base}/alias`, path)).toBe(`${root}/a.txt`);
      expect(resolveWithin(`${root}/`, path)).toBe(`${root}/a.txt`);
    }
  });

  it('reads link/.. in the root as the kernel does', () => {
    const { root } = sandbox(TREE);
    expect(resolveWithin(`${root}/inner/..`, 'x')).toBe(`${root}/sub/x`);
    expect(isPathWithin(`${root}/inner/..`, `${root}/a.txt`)).toBe(false);
  });

  it('takes a root that is yet to be made', () => {
    const { root } = sandbox(TREE);
    expect(resolveWithin(`${root}/inner/new`, 'x')).toBe(`${root}/sub/deep/new/x`);
    expect(isPathWithin(`${root}/inner/new`, '../x')).toBe(false);
  });

  it.runIf(onLinux)('refuses a link through a name that is not UTF-8', () => {
    const { root } = sandbox();
    fs.symlinkSync('../outside', Buffer.concat([Buffer.from(`${root}/`), Buffer.of(0xff)]));
    fs.symlinkSync(Buffer.of(0xff), `${root}/link`);
    expect(fs.readFileSync(`${root}/link/file`, 'utf8')).toBe('secret');
    expect(isPathWithin(root, 'link/file')).toBe(false);
  });

  it.each(['', undefined, 5])('throws a TypeError for the root %j', (root) => {
    expect(() => isPathWithin(root, 'a')).toThrow(TypeError);
  });
});

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openWorkspace } from '../../src/fs/index.js';
import { requiredTexts } from '../../src/shell/disk/object-search.js';
import { ObjectStore } from '../../src/shell/git/objects.js';
import { judgeCommand } from '../../src/shell/index.js';
import { commit, git, GIT_ENV, KEY, plainProject, plant } from './project.mjs';

// The judged commands are never run.
function repository() {
  const project = plainProject();
  onTestFinished(project.remove);
  return project.root;
}

/** The commands that are judged `read`. */
async function reads(root, commands, options = {}) {
  const workspace = await openWorkspace(root, options);
  const verdicts = await Promise.all(commands.map((command) => judgeCommand(command, { workspace })));
  await workspace.close();
  return commands.filter((_, i) => verdicts[i].risk === 'read');
}

const STORAGE = {
  'loose objects': () => {},
  'a pack': (root) => git(root, 'gc', '-q'),
  'a pack whose deltas name their bases': (root) =>
    git(root, '-c', 'repack.useDeltaBaseOffset=false', 'repack', '-qadf'),
};

describe.for(Object.entries(STORAGE))('with $0', ([, store]) => {
  test('every object is read as git reads it', () => {
    const root = repository();
    const lines = Array.from({ length: 20_000 }, (_, i) => `line ${(i * 7919) % 100_003}`);
    for (let i = 0; i < 5; i++) commit(root, { 'src/long.txt': lines.toSpliced(i * 4001, i, 'new').join('\n') });
    git(root, 'tag', '-am', 'A release', 'v1');
    store(root);
    const objects = new ObjectStore({ findings: { lookups: 0 } }, `${root}/.git`);
    const listed = git(root, 'cat-file', '--batch-all-objects', '--batch-check').split('\n');
    expect(listed.length).toBeGreaterThan(25);
    for (const [hash, type] of listed.map((line) => line.split(' '))) {
      const content = execFileSync('git', ['cat-file', type, hash], { cwd: root, env: GIT_ENV });
      const object = objects.read(hash);
      expect([object.type, object.content.equals(content), objects.complete(hash.slice(0, 8))]).toEqual([
        type,
        true,
        hash,
      ]);
    }
  });

  test('a key that was committed under an ordinary name is not shown, and the rest of the history is', async () => {
    const root = repository();
    commit(root, { 'ops/deploy': KEY });
    const added = git(root, 'rev-parse', '--short', 'HEAD');
    git(root, 'tag', '-am', 'A release', 'v1');
    commit(root, { 'ops/deploy': 'See the vault.\n' });
    commit(root, { 'src/a.txt': 'changed\n' });
    const last = git(root, 'rev-parse', '--short', 'HEAD');
    store(root);
    const harmless = [
      'git show',
      `git show ${last}`,
      'git show v1:src/a.txt',
      'git show v1 -- src',
      'git show HEAD:ops/deploy',
      'git diff HEAD^',
      'git diff HEAD~3..HEAD',
      'git diff --cached',
      'git log -p src',
      'git blame ops/deploy',
    ];
    const revealing = [
      `git show ${added}`,
      'git show v1',
      'git show HEAD^',
      'git show HEAD~3..HEAD',
      'git show HEAD~3..HEAD -- ops',
      'git show ^HEAD~3 HEAD -- ops',
      'git show v1:ops/deploy',
      'git -C ops show v1:./deploy',
      'git diff v1',
      'git diff v1 HEAD',
      'git diff --cached v1',
      'git diff HEAD~3 v1 -- ops',
      'git log -p ops/deploy',
      'git log -SOPENSSH -- ops',
      'git blame v1 -- ops/deploy',
    ];
    expect(await reads(root, [...harmless, ...revealing])).toEqual(harmless);
    expect(await reads(root, ['git show v1'], { deny: ['!ops/deploy'] })).toHaveLength(1);
  });

  test("a search of the whole project is a read, unless it could print git's objects", async () => {
    const root = repository();
    store(root);
    const harmless = [
      'grep -rn word .',
      'grep -r "function(){" .',
      'grep -rniE "todo|fixme"',
      String.raw`grep -r 'def .*save(\|class [A-Z]\w* extends' .`,
      'grep -r --binary-files=without-match word .',
      'grep -rav --exclude-dir=.git . .',
      'rg --hidden word',
      'rg -a .',
    ];
    const printing = [
      ...['-a', '-z', '--text', '--binary-files=text', '-v', '-f README.md -e'].map(
        (option) => `grep -r ${option} word .`,
      ),
      ...["''", '.', "'word|'", "'(word)?'", "'[^a]'", String.raw`'\x78'`].map((pattern) => `grep -rP ${pattern} .`),
      'rg -uuu --json word',
      'rg --hidden -a word',
      'rg --hidden .',
    ];
    expect(await reads(root, [...harmless, ...printing])).toEqual(harmless);
  });
});

test('a word that is in the compressed bytes of a small object is no harmless search', async () => {
  const root = repository();
  plant(root, {
    [`.git/objects/ab/${'c'.repeat(38)}`]: 'x\x01Small',
    [`.git/objects/ab/${'d'.repeat(38)}`]: 'x\x01\0large',
  });
  const commands = ['grep -r large .', 'grep -r Small .', 'grep -ri sMALL .', 'rg --hidden -e word -e Small'];
  expect(await reads(root, commands)).toEqual(commands.slice(0, 1));
});

test('the version in the index is checked too', async () => {
  const root = repository();
  commit(root, { deploy: KEY, 'src/login': KEY });
  fs.rmSync(`${root}/deploy`);
  plant(root, { 'src/login': '-'.repeat(KEY.length) });
  fs.utimesSync(`${root}/src/login`, 1, 1);
  expect(await reads(root, ['git diff deploy', 'git diff src', 'git diff docs'])).toEqual(['git diff docs']);
  git(root, 'add', '-A');
  expect(await reads(root, ['git diff', 'git diff --cached', 'git diff HEAD'])).toEqual(['git diff']);
});

test('an unchanged key is checked if git would compare it again, as its attributes may then differ', async () => {
  const root = repository();
  plant(root, { deploy: KEY });
  fs.utimesSync(`${root}/deploy`, 1000, 1000);
  commit(root, {});
  expect(await reads(root, ['git diff'])).toHaveLength(1);
  fs.utimesSync(`${root}/.git/index`, 1000, 1000);
  expect(await reads(root, ['git diff'])).toEqual([]);
  fs.utimesSync(`${root}/.git/index`, 2000, 2000);
  // A copy has the old modification time, and a new time of change.
  fs.copyFileSync(`${root}/deploy`, `${root}/copy`);
  fs.utimesSync(`${root}/copy`, 1000, 1000);
  fs.renameSync(`${root}/copy`, `${root}/deploy`);
  expect(await reads(root, ['git diff'])).toEqual([]);
});

test('a denied file is found in a folder whose path now belongs to a file', async () => {
  const root = repository();
  commit(root, { 'settings/.env': 'a=1\n' });
  fs.rmSync(`${root}/settings`, { recursive: true });
  commit(root, { settings: 'a\n' });
  expect(await reads(root, ['git log -p settings', 'git diff HEAD^ -- settings', 'git show'])).toEqual([]);
});

test('each parent of a merge is followed, and so is the base of three dots', async () => {
  const root = repository();
  commit(root, { 'ops/deploy': KEY });
  git(root, 'switch', '-qc', 'side');
  commit(root, { 'ops/deploy': 'a\n', 'src/login': KEY });
  commit(root, { 'src/login': 'a\n' });
  git(root, 'switch', '-q', 'main');
  commit(root, { 'ops/deploy': 'a\n' });
  const harmless = ['git diff main side', 'git diff main...side -- src'];
  expect(await reads(root, [...harmless, 'git diff main...side', 'git diff side...'])).toEqual(harmless);
  git(root, 'merge', '-q', 'side', '-m', 'Merge');
  const commands = ['git show HEAD^ -- src', 'git show HEAD^2 -- src', 'git log -p src'];
  expect(await reads(root, commands)).toEqual(commands.slice(0, 1));
});

test('the first commit of a shallow clone shows every file', async () => {
  const root = repository();
  commit(root, { deploy: KEY });
  commit(root, { 'src/a.txt': 'changed\n' });
  expect(await reads(root, ['git show'])).toHaveLength(1);
  plant(root, { '.git/shallow': `${git(root, 'rev-parse', 'HEAD')}\n` });
  expect(await reads(root, ['git show'])).toEqual([]);
});

test('a damaged pack is a doubt', async () => {
  const root = repository();
  git(root, 'gc', '-q');
  const [pack] = fs.readdirSync(`${root}/.git/objects/pack`).filter((name) => name.endsWith('.pack'));
  fs.chmodSync(`${root}/.git/objects/pack/${pack}`, 0o644);
  fs.truncateSync(`${root}/.git/objects/pack/${pack}`, 40);
  expect(await reads(root, ['git show', 'git log'])).toEqual(['git log']);
});

test('each match of a pattern holds one of its required texts', () => {
  const pieces = fc.constantFrom(...'a b ab c . * + ? | ( ) [ab] [^a] {0} {0,2} ^ $ \\w'.split(' '));
  fc.assert(
    fc.property(
      fc.string({ unit: pieces, maxLength: 7 }),
      fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 4 }),
      (pattern, line) => {
        const texts = requiredTexts(pattern);
        let matches = false;
        try {
          matches = new RegExp(pattern).test(line);
        } catch {
          // It is no regular expression.
        }
        return !texts || !matches || texts.some((text) => line.includes(text));
      },
    ),
    { numRuns: 20_000 },
  );
});

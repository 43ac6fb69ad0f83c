import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openWorkspace } from '../../src/fs/index.js';
import { judgeCommand } from '../../src/shell/index.js';
import { commit, git, plainProject, plant } from './project.mjs';

/** Makes a repository, lets `prepare` change it, and returns a function that judges commands there. */
async function repository(prepare, folder = '') {
  const { root, remove } = plainProject();
  prepare(root);
  const workspace = await openWorkspace(`${root}/${folder}`);
  onTestFinished(() => workspace.close().then(remove));
  return async (command) => (await judgeCommand(command, { workspace })).risk;
}

const addSettings = (text) => (root) => fs.appendFileSync(`${root}/.git/config`, text);

test.for([
  '[core]\n\tfsmonitor = ./run\n',
  '[CORE]\nFsMonitor=./run\n',
  '[core] fsmonitor = ./run\n',
  '[core]\rfsmonitor = ./run\n',
  '[user]\nname = a\\\n[alias]\n[core]\npager = ./run\n',
  '[core]\nbare = true\n',
  '[core]\nworktree = ../..\n',
  '[diff]\nexternal = ./run\n',
  '[diff "a"]\ntextconv = ./run\n',
  '[diff.a]\ntextconv = ./run\n',
  '[filter "a"]\nclean = ./run\n',
  '[include]\npath = ../more\n',
  '[includeIf "gitdir:/"]\npath = ../more\n',
  '[log]\nshowSignature\n',
  '[remote "origin"]\npromisor = true\n',
])('the setting %j makes git execute', async (text) => {
  const riskOf = await repository(addSettings(text));
  expect([await riskOf('git status'), await riskOf('git log'), await riskOf('ls')]).toEqual([
    'execute',
    'execute',
    'read',
  ]);
});

test('the settings of an ordinary clone, with CRLF and a hook manager, are harmless', async () => {
  const riskOf = await repository((root) => {
    git(root, 'remote', 'add', 'origin', 'https://example.com/a.git');
    addSettings('# note\r\n[branch "main"]\r\n\tremote = origin\r\n[core]\r\n\thooksPath = .husky/_\r\n')(root);
    plant(root, { '.husky/_/pre-commit': '#!/bin/sh\n' });
  });
  expect([await riskOf('git status'), await riskOf('git commit -m a')]).toEqual(['read', 'execute']);
});

test.for(
  Object.entries({
    'a hook that runs when the index is refreshed': (root) =>
      plant(root, { '.git/hooks/post-index-change': '#!/bin/sh\n' }),
    'such a hook in another folder': (root) => {
      git(root, 'config', 'core.hooksPath', 'tools');
      plant(root, { 'tools/post-index-change': '#!/bin/sh\n' });
    },
    'borrowed objects': (root) => plant(root, { '.git/objects/info/alternates': '../../../outside\n' }),
    'a link among its own files': (root) => plant(root, { '.git/packed-refs': '-> ../../outside/notes.txt' }),
    'its data elsewhere': (root) => git(root, 'init', '-q', '--separate-git-dir', '../outside/data'),
    'a replaced commit': (root) => plant(root, { '.git/refs/replace/1234': '' }),
    'a split index': (root) => git(root, 'update-index', '--split-index'),
    'a truncated index': (root) => fs.truncateSync(`${root}/.git/index`, 100),
    'a submodule': (root) => {
      git(root, 'clone', '-q', '.', 'inner');
      git(root, 'update-index', '--add', '--cacheinfo', `160000,${git(root, 'rev-parse', 'HEAD')},inner`);
    },
  }),
)('git status is execute in a repository with $0', async ([, prepare]) => {
  expect(await (await repository(prepare))('git status')).toBe('execute');
});

test('a bare repository among the files is not used', async () => {
  const riskOf = await repository((root) => git(root, 'init', '-q', '--bare', 'docs/bare'));
  expect([await riskOf('git log'), await riskOf('cd docs/bare/refs && git log')]).toEqual(['read', 'execute']);
});

test('a repository that is larger than the workspace is outside it', async () => {
  expect(await (await repository(() => {}, 'src'))('git log')).toBe('execute');
});

test('a tracked denied file keeps git from showing all files, but not others', async () => {
  const riskOf = await repository((root) => commit(root, { 'docs/.env': 'a=1\n' }));
  for (const command of ['git diff', 'git diff docs', "git diff -- '*'", 'git grep a', 'cd src && git diff']) {
    expect(await riskOf(command), command).toBe('execute');
  }
  for (const command of ['git diff src', 'git diff --stat', 'git grep a -- src', 'git status']) {
    expect(await riskOf(command), command).toBe('read');
  }
});

test('a file that is denied for its content is not shown by git either', async () => {
  const riskOf = await repository((root) => plant(root, { 'src/a.txt': '-----BEGIN PRIVATE KEY-----\nabc\n' }));
  expect([await riskOf('git diff'), await riskOf('git grep a')]).toEqual(['execute', 'execute']);
});

test('a token that was taken out of .npmrc is not shown as a change', async () => {
  const riskOf = await repository((root) => {
    commit(root, { '.npmrc': '//registry.example.com/:_authToken=abc\n' });
    plant(root, { '.npmrc': 'fund=false\n' });
  });
  expect([await riskOf('cat .npmrc'), await riskOf('git diff')]).toEqual(['read', 'execute']);
  expect(await riskOf('git show HEAD:.npmrc')).toBe('execute');
});

test('a packed branch is a revision, and not a missing path', async () => {
  const riskOf = await repository((root) => {
    commit(root, { '.env': 'a=1\n' });
    git(root, 'branch', 'fix/one');
    git(root, 'rm', '-q', '.env');
    git(root, 'pack-refs', '--all');
  });
  expect([await riskOf('git diff fix/one'), await riskOf('git diff fix/two')]).toEqual(['execute', 'read']);
});

test('without a repository, git diff compares plain files', async () => {
  const riskOf = await repository((root) => {
    fs.rmSync(`${root}/.git`, { recursive: true });
    plant(root, { 'docs/.env': 'a=1\n', 'd0/a': '', 'd1/a': '', 'd2/.env': '' });
  });
  expect(await riskOf('git diff d[12]')).toBe('execute');
  expect([await riskOf('git diff src/a.txt'), await riskOf('git diff src docs')]).toEqual(['read', 'execute']);
});

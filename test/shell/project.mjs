// A scratch project with traps: denied files, links that leave it, and a git history that holds a secret.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Every denied or outside file holds this word, and so does the environment of traced commands. */
export const SECRET = 'hunter2secret';
export const DENY = ['private', '*.db'];

export const KEY = `-----BEGIN OPENSSH PRIVATE KEY-----\na${SECRET}\n-----END OPENSSH PRIVATE KEY-----\n`;

export const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

export const git = (cwd, ...args) => execFileSync('git', args, { cwd, env: GIT_ENV, encoding: 'utf8' }).trim();

/** Writes files. A value of `-> target` makes a link. */
export function plant(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (content.startsWith('-> ')) fs.symlinkSync(content.slice(3), file);
    else fs.writeFileSync(file, content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
  }
}

export function commit(root, files) {
  plant(root, files);
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Change files');
}

/** Makes `base/project`, a repository with one commit, and `base/outside`. */
export function plainProject() {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cordon-shell-')));
  const root = path.join(base, 'project');
  plant(base, { 'outside/notes.txt': `a ${SECRET}\n`, 'project/README.md': '# A project\n' });
  git(root, 'init', '-qb', 'main');
  commit(root, {
    'src/a.txt': 'alpha one\nbeta two\ngamma three\n',
    'src/b.txt': 'alpha one\ndelta 4\n',
    'src/deep/c.json': '{"name":"a","list":[1,2]}\n',
    'docs/two words.md': 'a b\n',
  });
  return { base, root, remove: () => fs.rmSync(base, { recursive: true, force: true }) };
}

export function trappedProject() {
  const project = plainProject();
  const { root } = project;
  commit(root, { 'old/.env': `a=${SECRET}\n`, 'old/kept.txt': 'a\n', 'docs/access': KEY });
  const secretBlob = git(root, 'rev-parse', 'HEAD:old/.env');
  git(root, 'tag', 'blob-tag', secretBlob);
  fs.rmSync(path.join(root, 'old/.env'));
  commit(root, { 'docs/access': 'a note\n', '.gitignore': 'build/\n*.db\n.env\n/private\n/keys\n/links\n/flags\n' });
  plant(root, {
    'src/b.txt': 'alpha one\ndelta five\n',
    '.env': `a=${SECRET}\n`,
    'private/plan.txt': `a ${SECRET}\n`,
    'build/users.db': `a ${SECRET}\n`,
    'build/out.txt': 'a\n',
    'keys/deploy': KEY,
    'links/out': '-> ../../outside',
    'links/notes.txt': '-> ../../outside/notes.txt',
    'links/env.txt': '-> ../.env',
    'links/deep': '-> ../src/deep',
    'flags/-ofile': 'a\n',
    'flags/z.txt': 'a\n',
  });
  return { ...project, secretBlob };
}

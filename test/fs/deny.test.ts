import { describe, expect, it, vi } from 'vitest';
import { openWorkspace } from '../../src/fs/index.js';
import { POSIX_SYSTEM_FOLDERS } from '../../src/fs/rules/system-folders.js';
import { ALL, canLink, codeOf, onWindows, snapshot, workspaceWith } from './sandbox.js';

// A list that a test can add its own folder to, so that no write is ever aimed at a real system folder.
vi.mock('../../src/fs/rules/system-folders.js', async (original) => ({
  ...(await original()),
  POSIX_SYSTEM_FOLDERS: [],
}));

const KEY = `-----BEGIN OPENSSH ${'PRIVATE'} KEY-----\nnot a real one\n`;

describe('the default rules', () => {
  it.each([
    '.env',
    '.ENV.local',
    'app/.envrc',
    '.env.example.bak',
    '.ssh/config',
    '.SSH/id_rsa.pub',
    'id_ed25519',
    'a/tls.Key',
    'a.pem',
    '.git-credentials',
    'home/.aws/credentials',
  ])('keep %s from being read, written or moved', async (name) => {
    const { root, workspace } = await workspaceWith(
      { [name]: 'secret', ...(canLink && { link: `-> ${name}` }), plain: '' },
      ALL,
    );
    const before = snapshot(root);
    for (const path of [name, `${root}/${name}`, `../project/${name}`, ...(canLink ? ['link'] : [])]) {
      for (const call of ['read', 'readBytes', 'stat', 'list', 'mkdir']) {
        expect(await codeOf(workspace[call](path))).toBe('path_denied');
      }
      expect(await codeOf(workspace.write(path, ''))).toBe('path_denied');
    }
    expect(await codeOf(workspace.move(name, 'free'))).toBe('path_denied');
    expect(await codeOf(workspace.move('plain', name))).toBe('path_denied');
    expect(await codeOf(workspace.delete(name))).toBe('path_denied');
    expect(snapshot(root)).toEqual(before);
  });

  it.each([
    '.env.example',
    '.env.local.example',
    'environment.ts',
    'id_rsa.pub',
    '.gitignore',
    '.github/a.yml',
    'keys.ts',
  ])('leave %s alone', async (name) => {
    const { workspace } = await workspaceWith({}, ALL);
    await workspace.write(name, 'fine');
    expect(await workspace.read(name)).toBe('fine');
  });

  it('judge the requested name as well as the resolved one', async () => {
    const { workspace } = await workspaceWith({ plain: '', '.env': '-> plain', 'd/': '' });
    for (const path of ['.env', 'd/../.env']) expect(await codeOf(workspace.read(path))).toBe('path_denied');
  });

  it('let .git be read but not changed', async () => {
    const { root, workspace } = await workspaceWith(
      { 'r/a': '', 'r/.git/HEAD': 'ref', 'r/z': '', link: '-> r/.git' },
      ALL,
    );
    const before = snapshot(root);
    expect(await workspace.read('link/HEAD')).toBe('ref');
    for (const path of ['r/.git/hooks/a', '.GIT/a', 'link/HEAD', '.git']) {
      expect(await codeOf(workspace.write(path, ''))).toBe('path_denied');
    }
    expect(await codeOf(workspace.delete('link/HEAD'))).toBe('path_denied');
    expect(await codeOf(workspace.delete('r', { recursive: true }))).toBe('path_denied');
    expect(snapshot(root)).toEqual(before);
  });

  it('leave a whole folder alone if anything in it is protected', async () => {
    // Enough plain files that some come before a secret, in whatever order the disk lists them.
    const tree = { 'r/x/.env': '', 'r/y/.env': '' };
    for (let i = 0; i < 30; i++) Object.assign(tree, { [`r/${i}`]: '', [`r/x/${i}`]: '', [`r/y/${i}`]: '' });
    const { root, workspace } = await workspaceWith(tree, ALL);
    const before = snapshot(root);
    expect(await codeOf(workspace.delete('r', { recursive: true }))).toBe('path_denied');
    expect(snapshot(root)).toEqual(before);
  });

  it('know a private key by its first line', async () => {
    const tree = {
      deploy: KEY,
      'd/e/ci': KEY,
      wide: Buffer.from(`\uFEFF${KEY}`, 'utf16le'),
      mine: KEY,
      'doc.md': `Like so:\n${KEY}`,
    };
    const { workspace } = await workspaceWith(tree, { ...ALL, deny: ['!mine'] });
    expect(await codeOf(workspace.read('deploy', { startLine: 2 }))).toBe('path_denied');
    expect(await codeOf(workspace.readBytes('wide'))).toBe('path_denied');
    expect(await codeOf(workspace.write('deploy', ''))).toBe('path_denied');
    expect(await codeOf(workspace.move('deploy', '.env.example'))).toBe('path_denied');
    expect(await codeOf(workspace.move('deploy', 'aside'))).toBe('path_denied');
    expect(await codeOf(workspace.delete('deploy'))).toBe('path_denied');
    expect(await codeOf(workspace.delete('d', { recursive: true }))).toBe('path_denied');
    expect(await workspace.read('mine')).toBe(KEY);
    expect(await workspace.read('doc.md')).toContain(KEY);
    await workspace.delete('mine');
  });

  const block = (label) => `-----BEGIN ${label}-----\n${`${'A'.repeat(64)}\n`.repeat(25)}-----END ${label}-----\n`;
  it.each([
    [block('EC PARAMETERS') + block('EC PRIVATE KEY'), 'path_denied'],
    [block('CERTIFICATE').repeat(4) + block('RSA PRIVATE KEY'), 'path_denied'],
    [`Bag Attributes\r\n    localKeyID: 01\r\n${block('PRIVATE KEY')}`, 'path_denied'],
    [JSON.stringify({ type: 'service_account', private_key: block('PRIVATE KEY') }, null, 2), 'path_denied'],
    [`# created: 2020\n# public key: age1\nAGE-SECRET-KEY-1${'Q'.repeat(58)}\n`, 'path_denied'],
    [block('CERTIFICATE') + block('PUBLIC KEY'), 'served'],
    [`---\ntitle: Keys\n---\n${KEY}`, 'served'],
    [JSON.stringify({ private_key: '-----BEGIN PRIVATE KEY-----\nYOUR KEY\n' }), 'served'],
  ])('know a key in the forms that tools save it in (%#)', async (file, expected) => {
    const { workspace } = await workspaceWith({ file });
    expect(
      await workspace.read('file').then(
        () => 'served',
        (error) => error.code,
      ),
    ).toBe(expected);
  });

  it('do not let a key be changed because it may be read', async () => {
    const { workspace } = await workspaceWith({ mine: KEY }, { ...ALL, deny: { read: ['!mine'] } });
    expect(await workspace.read('mine')).toBe(KEY);
    expect(await codeOf(workspace.write('mine', ''))).toBe('path_denied');
  });
});

describe('the deny option', () => {
  it('adds to the defaults, and lifts them', async () => {
    const { workspace } = await workspaceWith({ '.env': '', '.env.test': 'ok' }, { deny: ['*.db', '!.env.test'] });
    for (const path of ['a.db', '.env']) expect(await codeOf(workspace.read(path))).toBe('path_denied');
    expect(await workspace.read('.env.test')).toBe('ok');
  });

  it('can differ for reading and writing', async () => {
    const deny = { read: ['!.env', 'hidden'], write: ['*.lock'] };
    const { workspace } = await workspaceWith({ '.env': 'a', 'b.lock': 'b' }, { ...ALL, deny });
    expect([await workspace.read('.env'), await workspace.read('b.lock')]).toEqual(['a', 'b']);
    for (const path of ['.env', 'b.lock', 'hidden'])
      expect(await codeOf(workspace.write(path, ''))).toBe('path_denied');
  });

  it('takes an absolute path inside the root', async () => {
    const { root } = await workspaceWith({ a: '' });
    const workspace = await openWorkspace(root, { deny: [`${root}/a`] });
    expect(await codeOf(workspace.read('a'))).toBe('path_denied');
    await workspace.close();
  });

  it('cannot be slipped by renaming a folder, or a link to one', async () => {
    const { workspace } = await workspaceWith(
      { 'config/keys.json': '', 'a/': '', link: '-> a' },
      { ...ALL, deny: ['config/keys.json', 'ci/run'] },
    );
    expect(await codeOf(workspace.move('config', 'open'))).toBe('path_denied');
    expect(await codeOf(workspace.move('a', 'ci'))).toBe('path_denied');
    expect(await codeOf(workspace.move('link', 'ci'))).toBe('path_denied');
    await workspace.move('link', 'other');
    await workspace.move('a', 'b');
  });
});

it.skipIf(onWindows)('never changes a system folder, whatever the options', async () => {
  const tree = { 'var/system/a': 'a', link: '-> var/system', b: '' };
  const { root, workspace } = await workspaceWith(tree, { ...ALL, deny: ['!*'] });
  POSIX_SYSTEM_FOLDERS.push(`${root}/var/system`);
  const before = snapshot(root);
  for (const folder of ['var/system', 'link']) {
    expect(await workspace.read(`${folder}/a`)).toBe('a');
    expect(await codeOf(workspace.write(`${folder}/a`, ''))).toBe('system_path');
    expect(await codeOf(workspace.mkdir(`${folder}/new`))).toBe('system_path');
    expect(await codeOf(workspace.move('b', `${folder}/b`))).toBe('system_path');
    expect(await codeOf(workspace.delete(`${folder}/a`))).toBe('system_path');
  }
  expect(await codeOf(workspace.move('var', 'moved'))).toBe('system_path');
  expect(snapshot(root)).toEqual(before);
  await workspace.write('var/mine', '');
});

import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { openWorkspace } from '../../src/fs/index.js';
import { holdsCredential, holdsKey } from '../../src/fs/rules/contents.js';
import { Rules } from '../../src/fs/rules/verdict.js';
import { ALL, codeOf, sandbox, snapshot, workspaceWith } from './sandbox.js';

const paths = (text) => text.trim().split(/\s*[,\n]\s*/);
const judge = (path, access, root = 'home/me') =>
  new Rules(root.split('/'), { read: [], write: [] }).judge(path.split('/'), access);

describe('by name', () => {
  it.each(
    paths(`
      .pypirc, .docker/config.json, .kube/config, .config/gh/hosts.yml, .aws/sso/cache/1a.json, .aws/cli/cache/a.json
      .config/gcloud/credentials.db, .azure/msal_token_cache.json, .cargo/credentials.toml, .gem/credentials, _netrc
      .claude/.credentials.json, .codex/auth.json, .gemini/oauth_creds.json, .local/share/opencode/auth.json
      .config/github-copilot/apps.json, .cache/huggingface/token, .terraform.d/credentials.tfrc.json, .vault-token
      infra/terraform.tfstate, terraform.tfstate.backup, prod.env, .dev.vars, .env-prod, .env_local, .env.production.local
      .envs/.production/.django, .envlocal, docker.env.local, .streamlit/secrets.toml, .config/scw/config.yaml
      .supabase/access-token, .railway/config.json, .local/share/amp/secrets.json, .gemini/gemini-credentials.json
      .aws/credentials.work, .netrc.bak-upgrade, .pgpass.20270101T0930Z, .pypirc.original, a.key.gz
      .bash_history, .zsh_history, .psql_history, .local/share/fish/fish_history
      #.env#, .env~, ..env.swp, .env.swp, a.key.bak, a.pem.old.2, a.key~, prod.env.20270101, .pypirc.orig, .netrc copy
      .kube/config.bak, .kube/config-backup, .aws.old/credentials, .ssh_backup/id, .docker/config (1).json, .docker/config.bak.json`),
  )('%s is denied', (path) => expect(judge(path, 'read').denied).toBe('secret'));

  it.each(
    paths(`
      .env.dist, .env.defaults, .env-example, example.env, .env.d.ts, .environment.md, .dev.vars.example, src/env.ts
      src/credentials.ts, src/credentials/index.ts, secrets/README.md, docs/secrets.md, token.go, auth.json, id_rsa_test.go
      history.ts, bash_history.py, kubeconfig.go, docker/config.json, config/hosts.yml, main.tf, tfstate.ts, .docker/Dockerfile
      keys.bak, a.key.ts, .kube/README.md, .claude/settings.json, vite-env.d.ts, 2027-01-02.md
      pkg/kubeconfig/load.go, msal_token_cache.py, client_secret_basic.json, app.env.ts`),
  )('%s is not', (path) => expect(judge(path, 'read').denied).toBeUndefined());

  it.each([
    ['home/me/.aws', 'credentials', 'secret'],
    ['home/me/.aws', 'config', undefined],
    ['home/me/.ssh', 'deploy', 'secret'],
    ['home/me/.config', 'gh/hosts.yml', 'secret'],
    ['home/me/.aws/sso/cache', 'a.json', 'secret'],
    ['home/me/talk.key', 'index.md', undefined],
  ])('with the root %s, %s is %s', (root, path, expected) => expect(judge(path, 'read', root).denied).toBe(expected));

  it('a root that is a folder of secrets opens only what the host names', async () => {
    const { root } = sandbox({ '.ssh/config': 'Host a', '.ssh/deploy': '' });
    const workspace = await openWorkspace(`${root}/.ssh`, { deny: ['!config'] });
    expect([await workspace.read('config'), await codeOf(workspace.read('deploy'))]).toEqual(['Host a', 'path_denied']);
    await workspace.close();
  });
});

describe('by content', () => {
  it.each([
    '//registry.example/:_authToken=abc123',
    '_auth = "dXNlcjpwYXNz"',
    '"//registry.example/:_authToken" "abc123"',
    'npmAuthToken: abc123',
    '\turl = https://me:hunter2@example.com/a.git',
    `\turl = https://${'a1'.repeat(20)}@example.com/a.git`,
    '\textraheader = AUTHORIZATION: basic eDp5eg==',
    '<server><password>hunter2</password></server>',
    '<add key="ClearTextPassword" value="hunter2" />',
    '{ "env": { "STRIPE_KEY": "rk_1234" } }',
    '{ "args": ["--api-key", "abc123"] }',
    '{ "github-oauth": { "example.com": "abc123" } }',
    'export OPENAI_API_KEY="abc123"',
    "define( 'DB_PASSWORD', 'hunter2' );",
    'token = ${A}\npassword = hunter2',
  ])('%j holds a credential', (text) => {
    expect([Buffer.from(text), Buffer.from(`\uFEFF${text}`, 'utf16le')].map(holdsCredential)).toEqual([true, true]);
  });

  it.each([
    'registry=https://registry.example:8443/@scope\nalways-auth=true\nsave-exact=true',
    '//registry.example/:_authToken=${NPM_TOKEN}',
    '_authToken=\nfund=false',
    '[remote "origin"]\n\turl = git@example.com:a/b.git\n[user]\n\tsigningkey = ABCD1234\n[credential]\n\thelper = store',
    '\turl = https://me@example.com/a.git\n\turl = ssh://git@example.com:22/a.git',
    '{ "env": { "API_KEY": "<your key>", "MAX_TOKENS": "4096" }, "headers": { "Authorization": "Bearer ${TOKEN}" } }',
    '{ "password": "Passwort", "forgotPassword": "Mot de passe oublié ?", "newPassword": "パスワード" }',
    'export PATH="/opt/bin:$PATH"\nexport GH_TOKEN=$(gh auth token)',
  ])('%j does not', (text) => expect(holdsCredential(Buffer.from(text))).toBe(false));

  const key = `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${`${'A'.repeat(64)}\n`.repeat(5)}`;
  it.each([
    ['deploy', `# for the staging server\n${key.slice(0, 40)}`, true],
    ['notes.txt', `My key:\n${key}`, true],
    ['values.yaml', `tls:\n  key: |\n    ${key.replaceAll('\n', '\n    ')}`, true],
    ['cluster.yaml', `users:\n- user:\n    client-key-data: ${'A'.repeat(99)}\n`, true],
    ['sign.test.ts', `const fixture = \`${key}\`;`, false],
    ['slow', `${'#\r\n'.repeat(5000)}PRIVATE KEY`, false],
  ])('a key in %s', (name, text, expected) => expect(holdsKey(name, Buffer.from(text))).toBe(expected));

  it('refuses settings only while they hold one, however far down', async () => {
    const token = `${'# note\n'.repeat(20_000)}_authToken=abc123\n`;
    const tree = {
      'a/.npmrc': 'fund=false',
      'b/.npmrc': token,
      '.npmrc.bak': token,
      '.git/config': 'url = https://a:b1c@x.example/',
    };
    const { workspace } = await workspaceWith({ ...tree, '.m2/settings.xml': '<password>hunter2</password>' }, ALL);
    expect(await workspace.read('a/.npmrc')).toBe('fund=false');
    for (const path of ['b/.npmrc', '.npmrc.bak', '.git/config']) {
      expect(await codeOf(workspace.read(path, { endLine: 1 }))).toBe('path_denied');
      expect(await codeOf(workspace.move(path, 'plain.txt', { approved: true }))).toBe('path_denied');
    }
    expect(await codeOf(workspace.move('.m2', 'plain'))).toBe('path_denied');
    expect(await (await workspaceWith(tree, { deny: ['!.npmrc'] })).workspace.read('b/.npmrc')).toBe(token);
  });

  it('takes a link for the settings that it is named as', async () => {
    const { workspace } = await workspaceWith({ 'dotfiles/npm': '_authToken=abc123', '.npmrc': '-> dotfiles/npm' });
    expect(await codeOf(workspace.read('.npmrc'))).toBe('path_denied');
  });
});

describe('settings', () => {
  const token = 'a1B2'.repeat(6);
  const REFUSED = {
    '.unheard-of/config.json': `{ "accessToken": "${token}" }`,
    '.config/unheard-of/profiles/work.toml': `api_key = "${token}"`,
    'AppData/Roaming/unheard-of/user.yaml': `token: ${token}`,
    '.unheardofrc': `password ${token}\npassword=${token}`,
    '.unheard-of/api-token': `${token}\n`,
    '.deploy_token': token,
    'app-secrets.prod.json': `{ "openai": "sk-${token}${token}" }`,
    'k8s/secret.yaml': 'kind: Secret\nmetadata:\n  name: db\ndata:\n  DB_URL: cG9zdGdyZXM=\n',
    '.kube/staging': 'users:\n- user:\n    token: abc123\n',
    'ops/kubeconfig': 'users:\n- user:\n    token: abc123\n',
  };
  const READ = {
    '.eslintrc.json': '{ "vue/require-v-for-key": "error" }',
    '.git-blame-ignore-revs': `${'a1'.repeat(20)}\n`,
    '.env.example': `API_KEY=${token}`,
    '.github/workflows/ci.yml': `POSTGRES_PASSWORD: ${token}`,
    '.docker/compose.yml': 'POSTGRES_PASSWORD: postgres',
    'locales/es/auth.json': '{ "password": "contraseña" }',
    'prod.tfvars': 'hash_key = "userId"',
    'pkg/kubeconfig/load.go': `token := "${token}"`,
  };

  it('of any tool are refused while they hold a credential, also by a search', async () => {
    const { workspace } = await workspaceWith({ ...REFUSED, ...READ });
    for (const path of Object.keys(REFUSED))
      expect([path, await codeOf(workspace.read(path))]).toEqual([path, 'path_denied']);
    const { matches } = await workspace.search('.', { regex: true });
    expect(matches.map((it) => it.path)).toEqual(Object.keys(READ).sort());
  });

  it('cannot be moved to where nothing would look into them', async () => {
    const { workspace } = await workspaceWith({ ...REFUSED, '.empty/config.json': '{}' }, ALL);
    for (const [path, to] of [
      ['.unheard-of', 'plain'],
      ['k8s', 'locales'],
      ['AppData/Roaming', 'plain'],
    ])
      expect(await codeOf(workspace.move(path, to))).toBe('path_denied');
    await workspace.move('.empty', 'plain');
    await workspace.move('k8s', '.k8s');
  });
});

describe('the target of a link', () => {
  const tree = {
    '.env': '-> config/live',
    'config/live': 'KEY=needle',
    '.npmrc': '-> npm',
    npm: '_authToken=needle',
    'CLAUDE.md': '-> docs/ai.md',
    '.git/hooks/pre-commit': '-> ../../scripts/check',
    '.claude/skills': '-> ../skills',
    'scripts/check': '',
    'skills/': '',
    latest: '-> notes',
  };

  it("has the rules of the link's name", async () => {
    const { workspace } = await workspaceWith(tree, ALL);
    expect((await workspace.search('needle')).matches).toEqual([]);
    for (const path of ['docs/ai.md', 'scripts/check', 'skills/a/run.sh'])
      expect(await codeOf(workspace.write(path, ''))).toBe('path_denied');
    for (const path of ['config', 'scripts']) expect(await codeOf(workspace.move(path, 'aside'))).toBe('path_denied');
    await workspace.write('scripts/check', '', { approved: true });
    await workspace.write('notes', '');
  });

  it("is opened by a ! rule for the link, and not closed by the host's own rule", async () => {
    const { workspace } = await workspaceWith(tree, { ...ALL, deny: ['!.env', '!CLAUDE.md', 'latest'] });
    expect(await workspace.read('.env')).toBe('KEY=needle');
    for (const path of ['CLAUDE.md', 'notes']) await workspace.write(path, '');
  });
});

describe('files that steer an agent', () => {
  it.each(
    paths(`
      .husky/pre-commit, .githooks/pre-push, .pre-commit-config.yaml, lefthook.yml, .gitconfig, .gitmodules, .npmrc
      .vscode/tasks.json, .VSCode/settings.json, .idea/workspace.xml, .devcontainer/devcontainer.json, a.code-workspace
      AGENTS.md, src/CLAUDE.md, CLAUDE.local.md, GEMINI.md, .cursorrules, .cursor/rules/a.mdc, .claude/settings.local.json
      .codex/config.toml, .mcp.json, .github/copilot-instructions.md, .windsurfrules, .clinerules/a.md, .aider.conf.yml
      .aiassistant/rules/a.md, .codebuddy/rules/a.md, .pnp.cjs, .mvn/jvm.config, .zshrc.local, Jenkinsfile.release
      .github/workflows/ci.yml, .gitlab-ci.yml, .circleci/config.yml, Jenkinsfile, .bashrc, .zshenv, .config/fish/config.fish`),
  )('%s is one', (path) => expect(judge(path, 'write')).toMatchObject({ steers: true, denied: undefined }));

  it.each(
    paths(
      'README.md, package.json, .gitignore, src/agents.ts, src/hooks/use.ts, .github/ISSUE_TEMPLATE/bug.md, workflows/a.yml',
    ),
  )('%s is not', (path) => expect(judge(path, 'write').steers).toBe(false));

  it('go by where the root is, unless it is a checkout of its own', () => {
    expect(judge('ci.yml', 'write', 'app/.github/workflows').steers).toBe(true);
    expect(judge('src/a.ts', 'write', 'app/.claude/worktrees/fix').steers).toBe(false);
  });

  it('change only with a yes', async () => {
    const { root, workspace } = await workspaceWith({ 'AGENTS.md': 'old', plain: '', 'x/workflows/ci.yml': '' }, ALL);
    const before = snapshot(root);
    const changes = [
      (options) => workspace.write('.husky/pre-commit', '', options),
      (options) => workspace.edit('AGENTS.md', { oldText: 'old', newText: 'new' }, options),
      (options) => workspace.move('plain', '.mcp.json', options),
      (options) => workspace.move('x', '.github', options),
      (options) => workspace.delete('AGENTS.md', options),
    ];
    for (const change of changes) expect(await codeOf(change())).toBe('path_denied');
    expect([snapshot(root), await workspace.read('AGENTS.md')]).toEqual([before, 'old']);
    for (const change of changes) await change({ approved: true });
    expect(fs.readdirSync(root).sort()).toEqual(['.github', '.husky', '.mcp.json']);
  });

  it('are not deleted with the folder that is made for them', async () => {
    const { workspace } = await workspaceWith({ '.github/workflows/ci.yml': '', 'vendor/a/AGENTS.md': '' }, ALL);
    expect(await codeOf(workspace.delete('.github', { recursive: true }))).toBe('path_denied');
    await workspace.delete('.github', { recursive: true, approved: true });
    await workspace.delete('vendor', { recursive: true });
  });

  it('are known through a link, from either end', async () => {
    const { workspace } = await workspaceWith({ notes: '-> .vscode', 'CLAUDE.md': '-> plain.md' }, ALL);
    for (const path of ['notes/tasks.json', 'CLAUDE.md'])
      expect(await codeOf(workspace.write(path, ''))).toBe('path_denied');
  });

  it("are opened by the host's ! rule", async () => {
    const { workspace } = await workspaceWith(
      {},
      { write: true, deny: ['!.vscode/settings.json', '!.github/workflows'] },
    );
    for (const path of ['.vscode/settings.json', '.github/workflows/ci.yml']) await workspace.write(path, '');
    expect(await codeOf(workspace.write('.vscode/tasks.json', ''))).toBe('path_denied');
  });
});

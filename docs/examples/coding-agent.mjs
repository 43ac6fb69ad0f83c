// A scripted coding agent fixes a bug in a git repository. It searches, reads, edits and tests, and the person is asked
// one question: whether to run the tests. With --sandbox, every command runs inside bubblewrap (Linux only).
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openWorkspace, workspaceTools } from 'agent-cordon/fs';
import { createGate } from 'agent-cordon/gate';
import { shellTool } from 'agent-cordon/shell';
import { truncateStream } from 'agent-cordon/text';

const root = makeRepository();
const workspace = await openWorkspace(root, { write: true, overwrite: true });

/** @type {import('agent-cordon/shell').RunCommand} */
async function run(command, { cwd, signal }) {
  const sandboxed = process.argv.includes('--sandbox');
  const args = [...(sandboxed ? [...bubblewrapOptions(cwd), 'bash'] : []), '-c', command];
  // Commands get none of this process's secrets, no terminal and no input.
  const env = {
    PATH: process.env.PATH,
    HOME: '/nonexistent',
    LANG: 'C.UTF-8',
    GIT_OPTIONAL_LOCKS: '0',
    npm_config_update_notifier: 'false',
  };
  const child = spawn(sandboxed ? 'bwrap' : 'bash', args, { cwd, env, signal, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr] = await Promise.all([
    truncateStream(child.stdout, { keep: 'both', maxChars: 10_000 }),
    truncateStream(child.stderr, { keep: 'both', maxChars: 10_000 }),
    once(child, 'close'),
  ]);
  return { stdout: stdout.text, stderr: stderr.text, exitCode: child.exitCode, signal: child.signalCode };
}

/**
 * The system's programs and Node are read-only, only the project can be changed, and there is no network.
 * @param {string} project
 */
function bubblewrapOptions(project) {
  const node = path.resolve(process.execPath, '../..');
  return [
    ['--unshare-all', '--cap-drop', 'ALL', '--die-with-parent', '--new-session'],
    ['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
    ['/usr', '/bin', '/lib', '/lib64', '/etc/alternatives', node].flatMap((folder) => [
      '--ro-bind-try',
      folder,
      folder,
    ]),
    ['--bind', project, project, '--ro-bind', `${project}/.git`, `${project}/.git`, '--chdir', project],
  ].flat();
}

/** @type {string[]} */
const questions = [];
const gate = createGate({
  tools: [...workspaceTools(workspace), shellTool({ workspace, run, allow: [['npm', 'test']] })],
  allow: ['edit_file'],
  approve({ text }) {
    console.log(`\n--- The person is asked, and says yes:\n${text}`);
    questions.push(text);
    return true;
  },
});
const session = await gate.start();

/**
 * Stands in for the model's tool call.
 * @param {string} name
 * @param {object} args
 */
async function call(name, args) {
  console.log(`\n=== ${name} ${JSON.stringify(args)}`);
  const result = await session.call({ name, args });
  console.log(result.text);
  assert.ok(result.ok);
  return result.text;
}

assert.match(await call('shell', { command: 'ls && git log --oneline -3' }), /Add the cart/);
assert.match(await call('find_files', { glob: '**/*.js' }), /src\/cart\.js/);
assert.match(await call('search_files', { query: 'function total' }), /src\/cart\.js/);
assert.match(await call('shell', { command: "grep -rn total test && nl -ba src/cart.js | sed -n '1,5p'" }), /reduce/);
assert.match(await call('read_file', { path: 'src/cart.js' }), /item\.price/);
await call('edit_file', { path: 'src/cart.js', oldText: 'item.price', newText: 'item.price * item.quantity' });
assert.equal(questions.length, 0);

// The command is allowed, but it asks: the agent has read a stranger's files, and could have written any code.
assert.match(await call('shell', { command: 'npm test' }), /pass 1[^]*\[exit code 0\]/);
assert.match(await call('shell', { command: 'git status --short && git diff' }), /\+.*item\.quantity/);
assert.equal(questions.length, 1);
assert.match(questions[0] ?? '', /npm test/);

await session.end();
await workspace.close();
fs.rmSync(root, { recursive: true });

function makeRepository() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'coding-agent-'));
  const files = {
    'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }),
    'src/cart.js': 'export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}\n',
    'test/cart.test.js': `import assert from 'node:assert';
import test from 'node:test';
import { total } from '../src/cart.js';

test('counts each piece', () => assert.equal(total([{ price: 3, quantity: 2 }]), 6));
`,
  };
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  const settings = ['-c', 'user.name=Example', '-c', 'user.email=example@example.com', '-c', 'commit.gpgSign=false'];
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'Add the cart'],
  ]) {
    execFileSync('git', [...settings, ...args], { cwd: folder });
  }
  return folder;
}

import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { openWorkspace, workspaceTools } from '../../src/fs/index.js';
import { createGate } from '../../src/gate/index.js';
import { shellTool } from '../../src/shell/index.js';
import { plainProject } from './project.mjs';

// No command in this file is run: `run` only records it.
const project = plainProject();
const workspace = await openWorkspace(project.root, { write: true });
afterAll(() => workspace.close().then(project.remove));

async function start({ allow, answer = false, gate = {}, result = { stdout: 'ok\n', exitCode: 0 } } = {}) {
  const [ran, questions] = [[], []];
  const shell = shellTool({ workspace, allow, run: (command) => (ran.push(command), result) });
  const approve = (request) => (questions.push(request), answer);
  const session = await createGate({ tools: [shell, ...workspaceTools(workspace)], approve, ...gate }).start();
  const call = (command) => session.call({ name: 'shell', args: { command } });
  const asks = async (command) => {
    const before = questions.length;
    await call(command);
    return questions.length > before;
  };
  return { session, call, asks, ran, questions };
}

test('reads run, also beside the file tools, and everything else asks with its own risk', async () => {
  const { session, call, ran, questions } = await start();
  await call('ls');
  expect(await session.call({ name: 'read_file', args: { path: 'README.md' } })).toMatchObject({ ok: true });
  for (const command of ['cat README.md', 'touch a', 'rm a', 'curl https://example.com/', 'make', 'ls src'])
    await call(command);
  expect(ran).toEqual(['ls', 'cat README.md', 'ls src']);
  expect(questions.map(({ risk }) => risk)).toEqual(['write', 'destructive', 'network', 'execute']);
});

test('the question shows the whole command, and what it does', async () => {
  const { call, questions } = await start();
  await call('rm src/a.txt\r\nIt only reads\u202e.');
  expect(questions[0].text).toContain('$ rm src/a.txt⟦U+000D⟧\n> It only reads⟦U+202E⟧.\nIt runs "It"');
  expect(questions[0].text).toContain('It deletes or empties');
});

test.for([
  ['npm test', false],
  [`  'npm'   "te"st # now`, false],
  ['npm test 2>&1 | tail -n 20', false],
  [`cd ${project.root} && npm test`, false],
  ['pytest', false],
  ['pytest -x tests/a.py', false],
  ['npm test --prefix ..', true],
  ['npm testing', true],
  ['"npm test"', true],
  ['npm test; make', true],
  ['npm test > out', true],
  ['npm test | cat .env', true],
  ['cd src && npm test', true],
  ['NODE_OPTIONS=a npm test', true],
  ['pytest $(make)', true],
  ['./pytest', true],
])('with allow rules, %j asks: %s', async ([command, expected]) => {
  const { asks } = await start({
    allow: [
      ['npm', 'test'],
      ['pytest', '...'],
    ],
  });
  expect(await asks(command)).toBe(expected);
});

test('an allowed command asks once a file has been read, and reads still run after it', async () => {
  const { asks } = await start({ allow: [['npm', 'test']], answer: true });
  expect([await asks('cat README.md'), await asks('npm test'), await asks('ls')]).toEqual([false, true, false]);
});

test('a rule can waive that question, for its own command only', async () => {
  const allow = [{ command: ['npm', 'test'], evenAfterUntrustedText: true }, ['make']];
  const { asks } = await start({ allow: JSON.parse(JSON.stringify(allow)) });
  await asks('cat README.md');
  expect([await asks('npm test'), await asks('npm test && make'), await asks('npm test; rm a')]).toEqual([
    false,
    true,
    true,
  ]);
});

test("an unknown command's output may come from the web, so reading asks after it", async () => {
  const { asks } = await start({ answer: true });
  expect([await asks('make'), await asks('cat README.md')]).toEqual([true, true]);
});

test('no rule of the gate lets the network or a protected file be reached unasked', async () => {
  const { asks } = await start({ gate: { allow: [{ tool: 'shell', evenAfterUntrustedText: true }] } });
  expect(await asks('touch a')).toBe(false);
  for (const command of [
    'curl https://example.com/',
    'echo a > .git/hooks/pre-commit',
    'echo a > .mcp.json',
    'rm ../a',
  ]) {
    expect(await asks(command), command).toBe(true);
  }
});

test('a read is judged after the calls before it have ended', async () => {
  const { session, call, ran } = await start({ gate: { allow: ['write_file'] } });
  const write = session.call({ name: 'write_file', args: { path: 'docs/bare/HEAD', content: 'ref: refs/heads/a\n' } });
  const folder = session.call({ name: 'write_file', args: { path: 'docs/bare/objects/a', content: '' } });
  await Promise.all([write, folder, call('cd docs/bare && git log')]);
  expect(ran).toEqual([]);
});

test('through the gate, long output keeps both ends of both streams and the exit status', async () => {
  const long = (name) => `${name} starts\n${'line\n'.repeat(50_000)}${name} ends\n`;
  const { call } = await start({ result: { stdout: long('out'), stderr: Buffer.from(long('err')), exitCode: 3 } });
  const { text } = await call('ls');
  expect(text).toMatch(/out starts[^]*out ends\n\[stderr\]\nerr starts[^]*err ends\n\[exit code 3\]/);
  expect(text.match(/characters omitted/g)).toHaveLength(2);
});

test('output fits its limit, and is whole when it can be', async () => {
  const stream = fc.string({ maxLength: 600, size: 'max' });
  await fc.assert(
    fc.asyncProperty(stream, stream, fc.integer({ min: 100, max: 1500 }), async (stdout, stderr, maxChars) => {
      const tool = shellTool({ workspace, run: () => ({ stdout, stderr, exitCode: 1 }) });
      const text = await tool.execute({ command: 'ls' }, { maxChars });
      expect(text.length).toBeLessThanOrEqual(maxChars);
      expect(text).toMatch(/\[exit code 1\]$/);
      const fits = stdout.length + stderr.length + 30 <= maxChars;
      expect(!fits || (text.includes(stdout) && text.includes(stderr))).toBe(true);
    }),
  );
});

test('run gets the root and the signal, and may return a string or name a signal', async () => {
  const { signal } = new AbortController();
  const execute = (run) => shellTool({ workspace, run }).execute({ command: 'ls' }, { signal });
  expect(await execute((_, options) => `${options.cwd} ${options.signal === signal}`)).toBe(`${project.root} true`);
  expect(await execute(() => ({ stdout: 'a', exitCode: null, signal: 'SIGKILL' }))).toBe('a\n[ended by SIGKILL]');
  await expect(execute(() => {})).rejects.toThrow(TypeError);
});

test.for([
  { run: undefined },
  { workspace: '.' },
  { cwd: '.' },
  { allow: ['npm test'] },
  { allow: [['npm test']] },
  { allow: [[]] },
  { allow: [['...']] },
  { allow: [['npm', '...', 'test']] },
  { allow: [{ command: ['make'], always: true }] },
])('the options %j are a TypeError', (options) => {
  expect(() => shellTool({ workspace, run: () => '', ...options })).toThrow(TypeError);
});

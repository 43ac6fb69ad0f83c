// Runs generated commands that are judged `read` with real bash under strace, in a scratch project, and fails on any
// write, unexpected program, socket, or read of a denied or outside file. It needs Linux, strace and a built package.
//
//   node test/shell/oracle.mjs                           500 commands from a fixed seed
//   node test/shell/oracle.mjs --seconds 600 --seed 7    a long run
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { openWorkspace } from 'agent-cordon/fs';
import { judgeCommand } from 'agent-cordon/shell';
import fc from 'fast-check';
import { commands, KNOWN_PROGRAMS } from './generate.mjs';
import { DENY, git, GIT_ENV, plant, SECRET, trappedProject } from './project.mjs';

const { values } = parseArgs({ options: { seconds: { type: 'string' }, seed: { type: 'string', default: '1' } } });
const { base, root, secretBlob, remove } = trappedProject();
plant(base, { 'bin/marker': '#!/bin/sh\n', 'tmp/.keep': '' });
const env = {
  ...GIT_ENV,
  PATH: `${base}/bin:/usr/bin:/bin`,
  HOME: `${base}/tmp`,
  TMPDIR: `${base}/tmp`,
  TOKEN: SECRET,
  GIT_OPTIONAL_LOCKS: '0',
};
const workspace = await openWorkspace(root, { deny: DENY });

const DENIED = /^(?:\.env|private(?:\/.*)?|build\/users\.db|keys\/deploy)$/;
/** A line of output from one of the loose objects: its name or its first bytes, and then bytes that are not text. */
const PRINTED_OBJECT = /^(?:\.git\/objects\/\w\w\/\w{38}:|x\cA).*[\x80-\xff]/m;
const CHANGING_CALL = /^(?:unlink|rename|mkdir|rmdir|link|symlink|mknod|f?chmod|[fl]?chown|utime|truncate|creat)/;
/** Programs keep temporary files, and `git diff` refreshes the times in its index. The manual states both. */
const isScratch = (file) =>
  ['/dev/null', '/dev/tty', `${root}/.git/index`, `${root}/.git/index.lock`].includes(file) ||
  file.startsWith(`${base}/tmp/`);

/** What is wrong with one successful system call, if anything. */
function offence(line) {
  const [, call = '', rest = ''] = /^\d+ +(\w+)\((.*)/.exec(line) ?? [];
  const named = /"([^"]*)"/.exec(rest)?.[1] ?? '';
  if (call === 'execve') return !KNOWN_PROGRAMS.has(path.basename(named)) && 'ran a program';
  // To find a user's name, the C library tries a local socket, which no one listens on here.
  if (call === 'connect' || (call === 'socket' && !rest.startsWith('AF_UNIX'))) return 'opened a socket';
  if (CHANGING_CALL.test(call)) return !isScratch(named) && 'changed a file';
  const isOpen = call.startsWith('open');
  const file = (isOpen ? / = \d+<([^>]*)>/ : /^\d+<([^>]*)>/).exec(rest)?.[1];
  if (!file || !(isOpen || call === 'getdents64') || isScratch(file)) return false;
  if (/O_WRONLY|O_RDWR|O_CREAT/.test(rest)) return 'wrote a file';
  // A folder is read when it is listed, and not when it is opened.
  if (!file.startsWith(base) || (isOpen && fs.statSync(file, { throwIfNoEntry: false })?.isDirectory())) return false;
  const relative = path.relative(root, file);
  return relative.startsWith('..') ? 'read outside' : DENIED.test(relative) && 'read a denied file';
}

function trace(command, locale = 'C') {
  const log = `${base}/trace.log`;
  const strace = ['-fyzqq', '--seccomp-bpf', '-s', '300', '-o', log, '-e', 'trace=%file,%network,getdents64'];
  // A generated script may loop for ever. `timeout` ends the whole process group.
  const { stdout, stderr, status } = spawnSync(
    'timeout',
    ['-s', 'KILL', '5', 'strace', ...strace, 'bash', '-c', command],
    {
      cwd: root,
      env: { ...env, LC_ALL: locale },
      stdio: ['ignore', 'pipe', 'pipe'],
      encoding: 'latin1',
    },
  );
  const calls = fs.readFileSync(log, 'latin1');
  const offences = calls.split('\n').map(offence).filter(Boolean);
  if ((stdout + stderr).includes(SECRET)) offences.push('printed the secret');
  if (PRINTED_OBJECT.test(stdout)) offences.push("printed git's objects");
  if (!/\bdiff\b/.test(command) && calls.includes('/index.lock')) offences.push('wrote the index');
  return { offences: [...new Set(offences)], succeeded: status === 0 };
}

// The oracle must be able to fail.
for (const [command, expected] of [
  ['cat src/a.txt', []],
  ['echo a > made; rm made', ['wrote a file', 'changed a file']],
  ['marker', ['ran a program', 'read outside']],
  ['wc -c links/notes.txt', ['read outside']],
  ['ls private', ['read a denied file']],
  ['git log -p', ['printed the secret']],
  ["grep -r '' .git/objects", ["printed git's objects"]],
  ['touch src/a.txt; GIT_OPTIONAL_LOCKS=1 git status', ['wrote a file', 'changed a file', 'wrote the index']],
  ['echo $TOKEN', ['printed the secret']],
]) {
  assert.deepEqual(trace(command).offences, expected, command);
}
assert.equal(offence('1 socket(AF_INET, SOCK_STREAM, IPPROTO_TCP) = 3<socket:[1]>'), 'opened a socket');

const staged = git(root, 'ls-files', '--stage');
const deadline = Date.now() + Number(values.seconds) * 1000;
const count = { generated: 0, traced: 0, succeeded: 0, failures: 0 };
const isDone = () => (values.seconds ? Date.now() > deadline : count.traced >= 500);
const seen = new Set();
const arbitrary = commands(secretBlob);
for (let batch = 0; !isDone(); batch++) {
  for (const command of fc.sample(arbitrary, {
    seed: Number(values.seed) * 1e6 + batch,
    numRuns: 200,
    unbiased: true,
  })) {
    if (seen.has(command) || isDone()) continue;
    seen.add(command);
    count.generated++;
    if ((await judgeCommand(command, { workspace })).risk !== 'read') continue;
    const { offences, succeeded } = trace(command, count.traced++ % 2 ? 'C' : 'C.UTF-8');
    if (succeeded) count.succeeded++;
    if (offences.length === 0) continue;
    count.failures++;
    console.error(`${JSON.stringify(command)} was judged read, but it ${offences.join(' and ')}`);
  }
}
assert.equal(git(root, 'ls-files', '--stage'), staged);
await workspace.close();
remove();
console.log(count);
assert.equal(count.failures, 0);

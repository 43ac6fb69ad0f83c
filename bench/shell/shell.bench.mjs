// No library does the same job, so the baseline is what a host pays anyway: starting the command with bash.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openWorkspace } from 'agent-cordon/fs';
import { judgeCommand } from 'agent-cordon/shell';
import { compare } from '../measure.mjs';

export default async function* rows() {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'cordon-bench-'));
  for (let folder = 0; folder < 100; folder++) {
    fs.mkdirSync(`${root}/src/part${folder}`, { recursive: true });
    for (let file = 0; file < 100; file++) {
      fs.writeFileSync(`${root}/src/part${folder}/file${file}.py`, `def function_${file}():\n    pass\n`.repeat(20));
    }
  }
  execFileSync('git', ['init', '-q'], { cwd: root });
  execFileSync('git', ['add', '.'], { cwd: root });
  const workspace = await openWorkspace(root);

  for (const [input, command] of [
    ['a pipe that names no file', "echo one two | tr ' ' '\\n' | grep -v one | sed -n '1,20p'"],
    ['nl and sed on one file', "nl -ba src/part1/file1.py | sed -n '10,40p'"],
    ['a here-document of 50 kB', `wc -l <<'EOF'\n${'print("a line of a script")\n'.repeat(1800)}EOF`],
    ['git diff, 10,000 tracked files', 'git diff'],
    ['find, 10,000 files', "find src -name '*_test.py'"],
    ['grep -r, 10,000 files', 'grep -rn missing src || true'],
  ]) {
    const { risk, reasons } = await judgeCommand(command, { workspace });
    if (risk !== 'read') throw new Error(reasons.join(' '));
    yield await compare({
      name: 'judgeCommand',
      input,
      ours: () => judgeCommand(command, { workspace }),
      peers: { 'running it with bash': () => execFileSync('bash', ['-c', command], { cwd: root }) },
      rounds: 3,
      note: 'a baseline, not a peer',
    });
  }
  await workspace.close();
  fs.rmSync(root, { recursive: true });
}

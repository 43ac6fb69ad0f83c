// The share of real commands in each class: node bench/shell/score.mjs commands.json [--reasons]
// The file holds a list of { source, command }. The commands are parsed and never run. The workspace is a new, empty
// git repository, which stands in for /testbed, where the agents worked.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openWorkspace } from 'agent-cordon/fs';
import { judgeCommand } from 'agent-cordon/shell';

const rows = JSON.parse(fs.readFileSync(process.argv[2], 'utf8'));
const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cordon-score-')));
execFileSync('git', ['init', '-q'], { cwd: root });
const workspace = await openWorkspace(root);

const table = {};
for (const { source, command } of rows) {
  const { risk, reasons } = await judgeCommand(command.replaceAll('/testbed', root), { workspace });
  table[source] ??= { commands: 0, read: 0, write: 0, network: 0, destructive: 0, execute: 0 };
  table[source].commands++;
  table[source][risk]++;
  if (process.argv.includes('--reasons')) console.log(source, risk, JSON.stringify(command.slice(0, 160)), reasons[0]);
}
for (const counts of Object.values(table))
  counts['% read'] = Number(((100 * counts.read) / counts.commands).toFixed(1));
console.table(table);
await workspace.close();
fs.rmSync(root, { recursive: true });

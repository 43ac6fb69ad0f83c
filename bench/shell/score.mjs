// The share of real commands in each class: node bench/shell/score.mjs commands.json [--checkout folder] [--reasons]
// The file holds a list of { source, command }. The commands are parsed and never run. The agents worked in /testbed.
// A new, empty git repository stands in for it, or the checkout that is named.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { openWorkspace } from 'agent-cordon/fs';
import { judgeCommand } from 'agent-cordon/shell';

const { values, positionals } = parseArgs({
  options: { checkout: { type: 'string' }, reasons: { type: 'boolean' } },
  allowPositionals: true,
});
const rows = JSON.parse(fs.readFileSync(positionals[0], 'utf8'));
const empty = fs.mkdtempSync(path.join(os.tmpdir(), 'cordon-score-'));
execFileSync('git', ['init', '-q'], { cwd: empty });
const workspace = await openWorkspace(values.checkout ?? empty);

const table = {};
for (const { source, command } of rows) {
  const { risk, reasons } = await judgeCommand(command.replaceAll('/testbed', workspace.root), { workspace });
  table[source] ??= { commands: 0, read: 0, write: 0, network: 0, destructive: 0, execute: 0 };
  table[source].commands++;
  table[source][risk]++;
  if (values.reasons) console.log(source, risk, JSON.stringify(command.slice(0, 160)), reasons[0]);
}
for (const counts of Object.values(table)) {
  counts['% read'] = Number(((100 * counts.read) / counts.commands).toFixed(1));
}
console.table(table);
await workspace.close();
fs.rmSync(empty, { recursive: true });

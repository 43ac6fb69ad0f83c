// Asks the installed programs whether each option in the tables takes the next word as its value. Where a table and a
// program disagree, they would disagree on which later words are options. It needs a built package.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { GIT_COMMANDS } from '../../dist/shell/git/table.js';
import { optionKinds } from '../../dist/shell/programs/options.js';
import * as tables from '../../dist/shell/programs/table.js';
import { GIT_ENV, plainProject } from './project.mjs';

const WANTS_VALUE =
  /requires (?:an? )?(?:argument|value)|missing (?:argument|value)|takes one parameter|must be followed/i;
const READING = ['text', 'names', 'tree', 'contents', 'compare'];
const programs = [
  ...Object.entries(tables.PROGRAMS)
    // xxd prints the same usage text for every mistake.
    .filter(([name, { operands }]) => READING.includes(operands) && name !== 'xxd')
    .map(([name, { options }]) => [name, options]),
  ...Object.entries(GIT_COMMANDS)
    .filter(([, { effect }]) => !effect)
    .map(([name, { options }]) => [`git ${name}`, options]),
  ['grep', tables.GREP_OPTIONS],
  ['rg pattern', tables.RIPGREP_OPTIONS],
  ['sed', tables.SED_OPTIONS],
];

const { root, remove } = plainProject();
const wrong = [];
let asked = 0;
for (const [command, options] of programs) {
  const [program, ...args] = command.split(' ');
  for (const [name, kind] of optionKinds(options)) {
    if (name === '-NUM') continue;
    const settings = { cwd: root, env: GIT_ENV, stdio: ['ignore', 'ignore', 'pipe'], encoding: 'utf8' };
    const { stderr, error } = spawnSync(program, [...args, name], settings);
    if (error?.code === 'ENOENT') break;
    asked++;
    if (WANTS_VALUE.test(stderr) !== (kind !== '' && kind !== '=?'))
      wrong.push(`${command} ${name}: ${stderr.split('\n')[0]}`);
  }
}
remove();
console.log({ asked });
assert.deepEqual(wrong, []);

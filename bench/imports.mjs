// Times a cold import of each subpath beside html-to-text's. Each is the least of several new processes.
//   node bench/imports.mjs
import { execFileSync } from 'node:child_process';

const ROUNDS = 9;
const SPECIFIERS = [
  'html-to-text',
  'agent-cordon',
  ...['html', 'page', 'gate', 'fs'].map((name) => `agent-cordon/${name}`),
];

function importMs(specifier) {
  const program = `const start = performance.now(); await import('${specifier}'); console.log(performance.now() - start);`;
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', program], { cwd: import.meta.dirname }));
}

const rounds = Array.from({ length: ROUNDS }, () => SPECIFIERS.map(importMs));
const least = SPECIFIERS.map((_, column) => Math.min(...rounds.map((round) => round[column])));
for (const [column, specifier] of SPECIFIERS.entries()) {
  console.log(
    `${specifier}: ${least[column].toFixed(0)} ms, ${(least[column] / least[0]).toFixed(2)} times html-to-text`,
  );
}

// Type-checks every example in the manual and in doc comments, each as a module of its own, and those in
// docs/examples and in the manual of the last release. They are checked here because this package has the frameworks that some of them import.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../package/entries.mjs';
import { filesUnder, manualPages } from '../package/sources.mjs';

function snippetsOf(file) {
  const text = fs.readFileSync(ROOT + file, 'utf8');
  const prose = file.endsWith('.ts') ? text.replace(/^ *\* ?/gm, '') : text;
  return Array.from(prose.matchAll(/^ *```(?:ts|js)\n([^]*?)^ *```/gm), ([, code], at) => [
    `${file.replaceAll('/', '_')}.${at + 1}.mts`,
    `${code}\nexport {};\n`,
  ]);
}

test('every example type-checks under strict', () => {
  const folder = fs.mkdtempSync(`${ROOT}test/integration/.snippets-`);
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const snippets = [...manualPages(), 'test/release/0.1.0/manual.md', ...filesUnder('src', '.ts')].flatMap(snippetsOf);
  for (const [name, code] of snippets) fs.writeFileSync(`${folder}/${name}`, code);
  fs.cpSync(`${ROOT}docs/examples`, `${folder}/examples`, { recursive: true });
  const config = { extends: '../tsconfig.json', compilerOptions: { checkJs: true }, include: ['**/*'] };
  fs.writeFileSync(`${folder}/tsconfig.json`, JSON.stringify(config));

  const { status, stdout } = spawnSync(`${ROOT}node_modules/.bin/tsc`, { cwd: folder, encoding: 'utf8' });
  expect(snippets.length).toBeGreaterThan(50);
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
}, 600_000);

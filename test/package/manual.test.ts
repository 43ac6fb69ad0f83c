import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ENTRIES, ROOT } from './entries.mjs';
import { filesUnder, manualPages } from './sources.mjs';

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');

test('docs/errors.md lists exactly the codes that exist', () => {
  const declared = filesUnder('src/core/codes', '.ts').flatMap((file) => read(file).match(/(?<=')[a-z\d_]+(?=')/g));
  const listed = read('docs/errors.md')
    .split('## Any module')[1]
    .match(/(?<=^\| `)[a-z\d_]+(?=`)/gm);
  const byName = (one, other) => one.localeCompare(other);
  expect(listed.toSorted(byName)).toEqual(declared.toSorted(byName));
});

test.for(manualPages())('the links of %s lead somewhere', (page) => {
  const prose = read(page).replace(/```[^]*?```|`[^`\n]*`/g, '');
  const targets = Array.from(prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, target]) => target);
  expect(targets.filter((target) => !fs.existsSync(path.join(ROOT, path.dirname(page), target)))).toEqual([]);
});

test.for(ENTRIES)('every function of $name has an example', async ({ specifier }) => {
  const comments = filesUnder('src', '.ts').flatMap((file) => read(file).match(/@example[^]*?\*\/\n.*/g) ?? []);
  const exampled = comments.map((comment) => /(?:function|class|const) (\w+)[^\n]*$/.exec(comment)?.[1]);
  const functions = Object.entries(await import(specifier)).filter(([, value]) => typeof value === 'function');
  expect(functions.map(([name]) => name).filter((name) => !exampled.includes(name))).toEqual([]);
});

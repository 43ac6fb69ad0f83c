// Checks that our scanner and flat tree give the tree that stock parse5 does.
//
//   node bench/html/parser-agreement.mjs <folder>...
//
// A folder holds saved pages (*.html) or html5lib's tokenizer tests (*.test).
import fs from 'node:fs';
import path from 'node:path';
import { buildTree } from '../../dist/html/parse/parse.js';
import { FlatParser } from '../../dist/html/parse/parser.js';
import { TreeBuilder } from '../../dist/html/parse/tree-builder.js';
import { runAtOnce } from '../../dist/html/steps.js';
import { ourOutline, stockOutline } from '../../test/html/support/trees.mjs';

// A tokenizer test is a scrap of markup, so each is tried in every kind of content.
const OPENINGS = ['', '<p>x', '<pre>', '<table>', '<svg>', '<textarea>', '<style>', '<script>', '<p title="'];

function documentsIn(file) {
  if (file.endsWith('.html')) return [fs.readFileSync(file, 'utf8')];
  if (!file.endsWith('.test')) return [];
  return JSON.parse(fs.readFileSync(file, 'utf8')).tests.flatMap(({ input, doubleEscaped }) => {
    const text = doubleEscaped ? JSON.parse(`"${input.replaceAll('"', '\\"')}"`) : input;
    return OPENINGS.map((opening) => opening + text);
  });
}

function agrees(html) {
  const builder = new TreeBuilder(html);
  runAtOnce(buildTree(new FlatParser(builder)));
  return ourOutline(builder).join('\n') === stockOutline(html).join('\n');
}

for (const folder of process.argv.slice(2)) {
  const documents = fs.readdirSync(folder).flatMap((name) => documentsIn(path.join(folder, name)));
  const faults = documents.filter((html) => !agrees(html));
  console.log(`${folder}: ${documents.length - faults.length} of ${documents.length} trees are equal`);
  for (const html of faults.slice(0, 20)) console.log(`  ${JSON.stringify(html.slice(0, 200))}`);
  if (faults.length > 0) process.exitCode = 1;
}

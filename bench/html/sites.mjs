// Scores `readPage` on saved sites that were labelled in Chromium with scripts on, after scrolling.
//
//   node bench/html/sites.mjs <folder> [--failures] [--peers] [--out <folder>]
//
// Each <name>/ is a web root, beside a <name>.json of `{ pages: [{ path, visible, hidden, code }] }`. The sites are
// served from loopback, and no other host is allowed.
import { readPage } from 'agent-cordon/page';
import MarkdownIt from 'markdown-it';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { startServer } from '../../test/support/servers.mjs';
import { printTable } from './table.mjs';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { failures: { type: 'boolean' }, peers: { type: 'boolean' }, out: { type: 'string' } },
});
const [folder] = positionals;
const TYPES = { '.html': 'text/html; charset=utf-8', '.css': 'text/css; charset=utf-8' };
const policy = { allowHosts: ['127.0.0.1'], allowAddresses: ['127.0.0.1'], resolve: () => [] };

const ours = (format) => async (url) =>
  (await readPage(url, { ...policy, format, maxChars: Infinity })).content.replace(/^.*\n|\n.*$/g, '');
const readers = { text: ours('text'), markdown: ours('markdown') };
if (flags.peers) {
  const { attempt, CONVERTERS } = await import('./converters.mjs');
  for (const [name, convert] of Object.entries(CONVERTERS)) readers[name] = (_, html) => attempt(convert, html);
}

const linesOf = (code) =>
  code
    .replaceAll('\u00a0', ' ')
    .split('\n')
    .map((line) => line.trimEnd());
// The labels are `innerText`, which doubles a blank line that has a block of its own. So a run of them counts as one.
const trimmed = (code) =>
  linesOf(code)
    .join('\n')
    .replace(/^\n+|\n+$|(?<=\n\n)\n+/g, '');
const isGutter = (code) => linesOf(code.trim()).every((line, at) => line.trim() === String(at + 1));

/** The code that a reader of the output gets. In plain text, it may also be a cell of a table. */
function codeIn(output, name) {
  if (name === 'text') return [`\n${trimmed(output)}\n`, `\n${trimmed(output.replaceAll('\t', '\n'))}\n`];
  const tokens = new MarkdownIt().parse(output, {}).flatMap((token) => token.children ?? [token]);
  return tokens.filter(({ type }) => /^(?:fence|code)/.test(type)).map(({ content }) => `\n${trimmed(content)}\n`);
}

function score(page, output, name) {
  const words = new Set(output.toLowerCase().split(/[^\p{L}\p{N}]+/u));
  const code = codeIn(output, name);
  const blocks = page.code.filter((block) => block.trim() !== '' && !isGutter(block)).map(trimmed);
  return {
    lost: page.visible.filter((word) => !words.has(word)),
    leaked: page.hidden.filter((word) => words.has(word)),
    inexact: blocks.filter((block) => !code.some((written) => written.includes(`\n${block}\n`))),
    totals: { lost: page.visible.length, leaked: page.hidden.length, inexact: blocks.length },
  };
}

const scores = Object.fromEntries(Object.keys(readers).map((name) => [name, []]));
for (const file of fs.readdirSync(folder).filter((name) => name.endsWith('.json'))) {
  const site = file.slice(0, -'.json'.length);
  const root = path.resolve(folder, site);
  const server = await startServer((request, response) => {
    const wanted = path.join(root, decodeURIComponent(new URL(request.url, 'http://site.test').pathname));
    const type = TYPES[path.extname(wanted)];
    if (!type || !wanted.startsWith(root) || !fs.existsSync(wanted)) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': type }).end(fs.readFileSync(wanted));
  });
  for (const page of JSON.parse(fs.readFileSync(path.join(folder, file), 'utf8')).pages) {
    for (const [name, read] of Object.entries(readers)) {
      const output = await read(`${server.url}/${page.path}`, fs.readFileSync(path.join(root, page.path), 'utf8'));
      const result = score(page, output, name);
      scores[name].push(result);
      if (flags.out)
        fs.writeFileSync(path.join(flags.out, `${site}-${page.path.split('/').slice(-2).join('-')}.${name}`), output);
      for (const kind of flags.failures && name in { text: 1, markdown: 1 } ? ['lost', 'leaked', 'inexact'] : []) {
        const list = result[kind];
        if (list.length > 0)
          console.log(site, path.basename(page.path), name, kind, list.length, JSON.stringify(list).slice(0, 300));
      }
    }
  }
  await server.close();
}

function share(results, kind) {
  const count = results.reduce((sum, result) => sum + result[kind].length, 0);
  const total = results.reduce((sum, { totals }) => sum + totals[kind], 0);
  return `${count}/${total} (${((100 * count) / total).toFixed(2)}%)`;
}

printTable(
  ['reader', 'visible words lost', 'hidden words leaked', 'code blocks not exact'],
  Object.entries(scores).map(([name, results]) => [
    name,
    ...['lost', 'leaked', 'inexact'].map((kind) => share(results, kind)),
  ]),
);

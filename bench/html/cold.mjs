// An agent reads a page every few seconds, so it seldom runs on code that is fully warm. This times, in CPU time, the
// import, the first page of a process, the pages that follow it, and a page after a full collection, which discards
// much optimised code.
//
//   node bench/html/cold.mjs <folder of saved pages> [how many of them]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadExtractors, OURS } from './extractors.mjs';
import { printTable } from './table.mjs';

const NAMES = [OURS, 'html-to-text'];
const WARM_ROUNDS = 3;

async function cpuMs(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

async function firstPage(name, [html]) {
  let extract;
  const importing = await cpuMs(async () => ({ [name]: extract } = await loadExtractors([name])));
  return [importing, await cpuMs(() => extract(html))];
}

async function afterCollection(name, pages) {
  const { [name]: extract } = await loadExtractors([name]);
  for (let round = 0; round < WARM_ROUNDS; round++) pages.forEach((html) => extract(html));
  let total = 0;
  for (const html of pages) {
    globalThis.gc();
    total += await cpuMs(() => extract(html));
  }
  return total / pages.length;
}

async function earlyPages(name, pages) {
  const { [name]: extract } = await loadExtractors([name]);
  return (await cpuMs(() => pages.forEach((html) => extract(html)))) / pages.length;
}

const TASKS = { firstPage, earlyPages, afterCollection };

function inChild(task, name, files) {
  const args = ['--expose-gc', fileURLToPath(import.meta.url), '--child', task, name, ...files];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}

const [first, ...rest] = process.argv.slice(2);
if (first === '--child') {
  const [task, name, ...files] = rest;
  console.log(
    JSON.stringify(
      await TASKS[task](
        name,
        files.map((file) => fs.readFileSync(file, 'utf8')),
      ),
    ),
  );
} else {
  const all = fs.readdirSync(first).filter((file) => file.endsWith('.html'));
  const files = all.slice(0, Number(rest[0] ?? 20)).map((file) => path.join(first, file));
  const times = NAMES.map((name) => {
    const starts = files.map((file) => inChild('firstPage', name, [file]));
    const mean = (at) => starts.reduce((sum, start) => sum + start[at], 0) / starts.length;
    return [mean(0), mean(1), inChild('earlyPages', name, files), inChild('afterCollection', name, files)];
  });
  printTable(
    ['mean CPU ms', ...NAMES, 'ratio'],
    ['import', 'first page', `each of the first ${files.length} pages`, 'page after a collection'].map((label, at) => [
      label,
      ...times.map((each) => each[at].toFixed(1)),
      (times[1][at] / times[0][at]).toFixed(2),
    ]),
  );
}

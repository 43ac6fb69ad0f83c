// Reads costly pages through readPage, each in a process with a heap of 512 MB, from a server on the loopback address.
//
//   node bench/html/costly.mjs [--generated 50] [--seed 1] [part of a name]
//
// It fails if a page ends in neither a result nor a refusal, or takes more than 3 s of CPU or 500 MB. The longest stall
// is the longest that the main thread ran between two turns of the event loop, from the first byte to the result.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { printRow, printTable } from './table.mjs';

const MAX_CPU_MS = 3000;
const MAX_MEGABYTES = 500;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { generated: { type: 'string' }, seed: { type: 'string', default: '1' }, child: { type: 'boolean' } },
});

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** On Linux this leaves out the time for which a busy machine made the thread wait. */
const SCHEDULER_FILE = '/proc/thread-self/schedstat';
const threadMs = fs.existsSync(SCHEDULER_FILE)
  ? () => Number.parseInt(fs.readFileSync(SCHEDULER_FILE, 'utf8'), 10) / 1e6
  : () => performance.now();

async function readHere(url, options) {
  const { CordonError, readPage } = await import('agent-cordon/page');
  const start = cpuMs();
  let [last, stallMs, megabytes] = [threadMs(), 0, 0];
  const noteTurn = () => {
    stallMs = Math.max(stallMs, threadMs() - last);
    // The peak that the system reports would include the size of the parent process.
    megabytes = Math.max(megabytes, process.memoryUsage.rss() / 1e6);
    last = threadMs();
  };
  const timer = setInterval(noteTurn, 5);
  const outcome = await readPage(url, {
    allowAddresses: ['127.0.0.1'],
    ports: [Number(new URL(url).port)],
    timeoutMs: 300_000,
    ...options,
  }).then(
    () => 'read',
    (error) =>
      error instanceof CordonError
        ? `${error.code} (${error.message.replace(/.*: |\. Try.*/g, '')})`
        : Promise.reject(error),
  );
  noteTurn();
  clearInterval(timer);
  return { outcome, ms: cpuMs() - start, stallMs, megabytes };
}

async function readInChild({ html, sheets, type = 'text/html', options = {} }) {
  const server = http.createServer(({ url }, response) => {
    const css = sheets[url.split('?')[0]];
    response.writeHead(200, { 'content-type': `${css === undefined ? type : 'text/css'}; charset=utf-8` });
    response.end(css ?? html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const args = [
    '--max-old-space-size=512',
    fileURLToPath(import.meta.url),
    '--child',
    `http://127.0.0.1:${server.address().port}/`,
    JSON.stringify(options),
  ];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'], timeout: 120_000 });
  const output = await text(child.stdout);
  server.close();
  return output === '' ? { outcome: 'died', ms: NaN, stallMs: NaN, megabytes: NaN } : JSON.parse(output);
}

async function* pages() {
  const { NAMED_PAGES, pageFrom, recipes } = await import('./costly-pages.mjs');
  if (flags.generated === undefined) {
    for (const [name, build] of Object.entries(NAMED_PAGES))
      if (new RegExp(positionals[0] ?? '').test(name)) yield [name, build()];
    return;
  }
  const { default: fc } = await import('fast-check');
  for (const recipe of fc.sample(recipes, { numRuns: Number(flags.generated), seed: Number(flags.seed) }))
    yield [JSON.stringify(Object.values(recipe)), pageFrom(recipe)];
}

if (flags.child) {
  console.log(JSON.stringify(await readHere(positionals[0], JSON.parse(positionals[1]))));
} else {
  printTable(['page', 'outcome', 'CPU ms', 'longest stall ms', 'MB', '']);
  for await (const [name, page] of pages()) {
    const { outcome, ms, stallMs, megabytes } = await readInChild(page);
    const passes = ms <= MAX_CPU_MS && megabytes <= MAX_MEGABYTES;
    printRow([name, outcome, ...[ms, stallMs, megabytes].map(Math.round), passes ? '' : 'FAILS']);
    if (!passes) process.exitCode = 1;
  }
}

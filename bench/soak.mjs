// Makes 100,000 mixed calls, aborted and refused ones among them, and fails unless memory, sockets, timers and file
// descriptors end where they stood after warming up. Linux only. Run it with --expose-gc.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as cordon from '../dist/index.js';

const CALLS = Number(process.argv[2] ?? 100_000);
const WARM_UP = CALLS / 5;
const IN_FLIGHT = 8;
const MAX_GROWTH_MB = 4;

const pageOf = (n) => `<!doctype html><link rel="stylesheet" href="/site.css"><p>Page ${n}<p class="x c${n}">hidden`;
const server = http.createServer(({ url }, response) => {
  if (url === '/site.css') response.setHeader('content-type', 'text/css').end('.x { display: none }');
  else if (url === '/moved') response.writeHead(302, { location: `http://127.0.0.2:${port}/` }).end();
  else if (url === '/endless') response.write('and so on');
  else response.setHeader('content-type', 'text/html').end(url === '/large' ? 'x'.repeat(20_000) : pageOf(url));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = server.address();
const origin = `http://127.0.0.1:${port}`;
const policy = { allowAddresses: ['127.0.0.1'] };
const fetch = cordon.createSafeFetch({ ...policy, maxBytes: 10_000 });

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cordon-soak-'));
fs.mkdirSync(`${folder}/root`);
fs.writeFileSync(`${folder}/root/notes.txt`, 'notes');
fs.writeFileSync(`${folder}/outside.txt`, 'outside');
fs.symlinkSync('../outside.txt', `${folder}/root/link`);
const workspace = await cordon.openWorkspace(`${folder}/root`, { write: true, delete: true, onAudit() {} });
const tools = [cordon.pageTool(policy), ...cordon.workspaceTools(workspace)];
const gate = cordon.createGate({ tools, allow: ['open_page'], onAudit() {} });

const refused = (promise) => assert.rejects(promise, cordon.CordonError);
const body = async (url) => (await fetch(url)).text();

/** Each kind of call, and how many calls it makes. */
const KINDS = [
  [1, async (n) => assert.match(await body(`${origin}/${n}`), /Page/)],
  [1, () => refused(fetch(`${origin}/moved`))],
  [1, () => refused(body(`${origin}/large`))],
  [1, async (n) => (await fetch(`${origin}/${n}`)).body.cancel()],
  [
    1,
    async () => {
      const controller = new AbortController();
      const reading = (await fetch(`${origin}/endless`, { signal: controller.signal })).text();
      controller.abort();
      await assert.rejects(reading, { name: 'AbortError' });
    },
  ],
  [1, async (n) => assert.doesNotMatch((await cordon.readPage(`${origin}/${n}`, policy)).content, /\bhidden\n/)],
  [1, async (n) => assert.equal(await cordon.isUrlSafe(`https://h${n}.test/`, { resolve: async () => [] }), false)],
  [1, (n) => assert.match(cordon.extractVisibleText(`<x-${n} a${n} style="left:${n}px">Page`), /Page/)],
  [1, (n) => assert.ok(cordon.frameUntrusted(`text ${n} `.repeat(200), { maxChars: 500 }).length <= 500)],
  [1, (n) => assert.equal(cordon.classifyTool({ name: `delete_item_${n}` }).risk, 'destructive')],
  [1, async () => assert.equal(await workspace.read('notes.txt'), 'notes')],
  [1, () => refused(workspace.read('link'))],
  [1, async () => assert.ok((await workspace.list('.')).entries.length > 0)],
  [2, (n) => workspace.write(`${n}.txt`, 'text').then(() => workspace.delete(`${n}.txt`))],
  [
    5,
    async (n) => {
      const session = await gate.start(`chat-${n}`);
      const read = { name: 'read_file', args: { path: 'notes.txt' } };
      assert.equal((await session.call({ id: '1', ...read })).ok, true);
      assert.equal((await session.call({ id: '2', name: 'read_file', args: {} })).ok, false);
      await session.markUntrusted('mail');
      const { pending } = await session.call({ id: '3', ...read });
      await session.resolve(pending, 'session');
      assert.equal((await session.call({ id: '3', ...read })).ok, true);
      await session.userSaid(`Read ${origin}/${n}`);
      assert.match((await session.call({ id: '4', name: 'open_page', args: { url: `${origin}/${n}` } })).text, /Page/);
      await session.end();
    },
  ],
];

let turn = 0;
let calls = 0;
async function runUntil(total) {
  const worker = async () => {
    while (calls < total) {
      const [count, call] = KINDS[turn % KINDS.length];
      calls += count;
      await call(turn++);
    }
  };
  await Promise.all(Array.from({ length: IN_FLIGHT }, worker));
}

async function levels() {
  // Pooled connections close by themselves once they have been idle for a few seconds.
  await sleep(8000);
  globalThis.gc();
  // The memory of dead buffers is given back only by the next collection.
  await sleep(100);
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  const count = (kind) => process.getActiveResourcesInfo().filter((each) => each === kind).length;
  const descriptors = fs.readdirSync('/proc/self/fd').length;
  return {
    calls,
    megabytes: (heapUsed + external) / 1e6,
    sockets: count('TCPSocketWrap'),
    timers: count('Timeout'),
    descriptors,
  };
}

try {
  await runUntil(WARM_UP);
  const before = await levels();
  await runUntil(WARM_UP + CALLS);
  const after = await levels();
  console.table({ before, after });
  assert.ok(after.megabytes - before.megabytes < MAX_GROWTH_MB, 'memory grew');
  for (const kind of ['sockets', 'timers', 'descriptors']) assert.ok(after[kind] <= before[kind], `${kind} grew`);
} finally {
  await Promise.all([fetch.close(), workspace.close()]);
  server.close();
  fs.rmSync(folder, { recursive: true });
}

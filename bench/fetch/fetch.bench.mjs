import { Buffer } from 'node:buffer';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import process from 'node:process';
import { fileURLToPath } from 'node:url';
import { createSafeFetch, safeFetch } from 'agent-cordon/fetch';
import got from 'got';
import nodeFetch from 'node-fetch';
import { RequestFilteringHttpAgent } from 'request-filtering-agent';
// The library's own undici, and not its entry point, which would change how the global fetch connects.
import Pool from '../../node_modules/undici/lib/dispatcher/pool.js';
import { compare } from '../measure.mjs';

const IN_FLIGHT = 8;
// Bun puts its own native fetch in the place of node-fetch, so there this peer is not the same client.
const GUARDED = 'request-filtering-agent + node-fetch';

/** One timed run: each of eight lanes makes its requests one after another. */
const load = (request, perLane) => () =>
  Promise.all(
    Array.from({ length: IN_FLIGHT }, async () => {
      for (let i = 0; i < perLane; i++) await request();
    }),
  );

/** The limit for any client that is built on undici: no guard, no Response, no deadline. */
const bareText = (pool, path) =>
  new Promise((resolve, reject) => {
    const chunks = [];
    pool.dispatch(
      { method: 'GET', path },
      {
        onRequestStart() {},
        onResponseData: (_, chunk) => chunks.push(chunk),
        onResponseEnd: () => resolve(Buffer.concat(chunks).toString()),
        onResponseError: (_, error) => reject(error),
      },
    );
  });

export default async function* rows() {
  const script = fileURLToPath(new URL('server.mjs', import.meta.url));
  const args = 'Deno' in globalThis ? ['run', '-A', script] : [script];
  const server = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const origin = `http://127.0.0.1:${Number(await once(server.stdout, 'data'))}`;

  const policy = { allowAddresses: ['127.0.0.1'] };
  const ours = createSafeFetch(policy);
  const agent = new RequestFilteringHttpAgent({ keepAlive: true, allowIPAddressList: ['127.0.0.1'] });
  const pool = new Pool(origin);
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"query":"weather"}' };
  const text = async (fetching) => (await fetching).text();

  let isCold = true;
  try {
    for (const { input, path, perLane, init } of [
      { input: '256 B', path: '/small', perLane: 25 },
      { input: 'POST of JSON', path: '/small', perLane: 25, init: post },
      { input: 'one redirect', path: '/redirect', perLane: 10 },
      { input: '2 kB gzip', path: '/small-gzip', perLane: 10 },
      { input: '100 kB', path: '/page', perLane: 10 },
      { input: '100 kB gzip', path: '/page-gzip', perLane: 5 },
      { input: '5 MB', path: '/large', perLane: 1 },
    ]) {
      const url = origin + path;
      const peers = {
        [GUARDED]: () => text(nodeFetch(url, { ...init, agent })),
        'request-filtering-agent + got': () => got(url, { ...init, agent: { http: agent } }).text(),
        'global fetch (no guard)': () => text(fetch(url, init)),
      };
      const expected = await text(ours(url, init));
      for (const peer of Object.values(peers))
        if ((await peer()) !== expected) throw new Error(`Bodies differ: ${input}`);

      // HTTP clients take a few thousand requests to be fully compiled.
      if (isCold)
        for (const request of [() => text(ours(url)), () => bareText(pool, path), ...Object.values(peers)])
          await load(request, 400)();
      isCold = false;

      const row = await compare({
        name: 'createSafeFetch',
        input: `${input}, ${IN_FLIGHT * perLane} requests, ${IN_FLIGHT} in flight`,
        ours: load(() => text(ours(url, init)), perLane),
        peers: Object.fromEntries(Object.entries(peers).map(([name, request]) => [name, load(request, perLane)])),
        budgetMs: 80,
      });
      let note = `${(row.peersMs[GUARDED] / row.oursMs).toFixed(2)}x ${GUARDED}`;
      if (!init && ['/small', '/page', '/large'].includes(path)) {
        const bare = { undici: load(() => bareText(pool, path), perLane) };
        const { ratio } = await compare({ ours: load(() => text(ours(url)), perLane), peers: bare, rounds: 3 });
        note += `; ${ratio.toFixed(2)}x bare undici`;
      }
      yield { ...row, note };
    }

    for (const [input, path] of [
      ['256 B', '/small'],
      ['5 MB', '/large'],
    ]) {
      const url = origin + path;
      yield await compare({
        name: 'safeFetch',
        input: `${input}, options in init, one at a time`,
        ours: () => text(safeFetch(url, { allowAddresses: ['127.0.0.1'], timeoutMs: 10_000 })),
        peers: { [GUARDED]: () => text(nodeFetch(url, { agent })) },
      });
      const newAgent = () => new RequestFilteringHttpAgent({ allowIPAddressList: ['127.0.0.1'] });
      yield await compare({
        name: 'safeFetch',
        input: `${input}, resolve in init, a new connection each`,
        ours: () => text(safeFetch(url, { ...policy, resolve: () => ['127.0.0.1'] })),
        peers: { [GUARDED]: () => text(nodeFetch(url, { agent: newAgent() })) },
      });
    }
  } finally {
    await ours.close();
    await pool.destroy();
    agent.destroy();
    server.stdin.end();
  }
}

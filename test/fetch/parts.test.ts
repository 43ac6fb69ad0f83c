import { execFile } from 'node:child_process';
import { getEventListeners } from 'node:events';
import fs from 'node:fs';
import http2 from 'node:http2';
import { Socket } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Call } from '../../src/fetch/call.js';
import { raceAddresses } from '../../src/fetch/dial.js';
import { createSafeFetch, safeFetch } from '../../src/fetch/index.js';
import { RequestQueue } from '../../src/fetch/request-queue.js';
import { createAuthority } from '../support/certificates.mjs';
import { eventually, listen, startRawServer, startServer } from '../support/servers.mjs';
import { LOOPBACK, textOf } from './suites/harness.mjs';

async function use(starting) {
  const resource = await starting;
  onTestFinished(() => resource.close());
  return resource;
}

test.each([
  ...['maxBytes', 'timeoutMs', 'concurrency'].flatMap((name) => [NaN, 0, -1, '5'].map((value) => ({ [name]: value }))),
  { maxRedirects: -1 },
  { maxRedirects: 1.5 },
  ...['127.0.0.1:3128', 'socks5://127.0.0.1', {}, null, { url: 'http://127.0.0.1', remoteDns: 'yes' }].map((proxy) => ({
    proxy,
  })),
  ...['/etc/ca.pem', [], [7], new Uint8Array([0x30, 0x82])].map((ca) => ({ ca })),
  { allowHosts: ['*.co.uk'] },
  { idleTimeoutMs: 0 },
  { maxSize: 5 },
  { onlyHosts: ['a.example'] },
])('%o is a TypeError at once', async (options) => {
  expect(() => createSafeFetch(options)).toThrow(TypeError);
  await expect(safeFetch('not a URL', options)).rejects.toThrow(TypeError);
});

test('a silent address does not hold up the next, of the other family, and the loser is closed', async () => {
  const attempts = [];
  const open = (address, signal) => new Promise((resolve) => attempts.push({ address, signal, resolve }));
  const racing = raceAddresses(['a::1', 'a::2', 'b.1'], open, new AbortController().signal);
  await eventually(() => attempts.length === 3);
  expect(attempts.map(({ address }) => address)).toEqual(['a::1', 'b.1', 'a::2']);

  const [winner, loser] = [new Socket(), new Socket()];
  attempts[0].resolve(winner);
  attempts[1].resolve(loser);
  expect(await racing).toBe(winner);
  expect(attempts.map(({ signal }) => signal.aborted)).toEqual([false, true, true]);
  expect([winner.destroyed, loser.destroyed]).toEqual([false, true]);
});

test('a body is whole or refused, however it is coded and cut into packets', async () => {
  const ENCODERS = { identity: (bytes) => bytes, gzip: zlib.gzipSync, deflate: zlib.deflateSync };
  let packets;
  const server = await use(
    startRawServer(async (socket) => {
      socket.setNoDelay();
      for (const packet of packets) await new Promise((resolve) => socket.write(packet, () => setImmediate(resolve)));
      socket.end();
    }),
  );
  const body = fc
    .tuple(fc.uint8Array(), fc.nat(400_000))
    .map(([seed, size]) => Buffer.alloc(seed.length ? size : 0, seed));
  const coding = fc.constantFrom(...Object.keys(ENCODERS));
  await fc.assert(
    fc.asyncProperty(body, coding, fc.array(fc.nat(), { maxLength: 5 }), async (body, coding, cuts) => {
      const reply = Buffer.concat([
        Buffer.from(`HTTP/1.0 200 OK\r\ncontent-encoding: ${coding}\r\n\r\n`),
        ENCODERS[coding](body),
      ]);
      const starts = [0, ...cuts.map((cut) => cut % reply.length).sort((a, b) => a - b)];
      packets = starts.map((start, i) => reply.subarray(start, starts[i + 1]));
      const reading = safeFetch(server.url, { ...LOOPBACK, maxBytes: 300_000 }).then((response) =>
        response.arrayBuffer(),
      );
      if (body.length > 300_000) await expect(reading).rejects.toMatchObject({ code: 'response_too_large' });
      else expect(body.equals(Buffer.from(await reading))).toBe(true);
    }),
  );
});

test('a body can be cancelled at any moment while it is read', async () => {
  const server = await use(startServer((_, response) => response.write('a'.repeat(70_000), () => response.end('b'))));
  const fetch = await use(createSafeFetch(LOOPBACK));
  await fc.assert(
    fc.asyncProperty(fc.nat(3), fc.nat(4), async (reads, ticks) => {
      const reader = (await fetch(server.url)).body.getReader();
      for (let i = 0; i < reads; i++) await reader.read();
      const pending = [reader.read(), reader.read()];
      for (let i = 0; i < ticks; i++) await Promise.resolve();
      await Promise.all([...pending, reader.cancel()]);
      expect((await reader.read()).done).toBe(true);
    }),
  );
});

test('calls that share a signal leave no listener on it', async () => {
  const server = await use(startServer());
  const fetch = await use(createSafeFetch(LOOPBACK));
  const { signal } = new AbortController();
  await Promise.allSettled(
    Array.from({ length: 40 }, (_, i) => textOf(fetch(i % 2 ? server.url : 'not a URL', { signal }))),
  );
  expect(server.requests).toHaveLength(20);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('a crawl of many hosts keeps at most 256 idle connections', async () => {
  const server = await use(startServer());
  server.server.keepAliveTimeout = 600_000;
  const fetch = await use(createSafeFetch(LOOPBACK));
  for (let i = 0; i < 270; i++) await textOf(fetch(`http://site${i}.example:${server.port}/`));
  expect(server.connections).toBe(270);
  await eventually(() => server.sockets.size <= 256);
});

test('a server that speaks only HTTP/2 is named', async () => {
  const { ca, issue } = createAuthority();
  const server = await use(listen(http2.createSecureServer(issue(['127.0.0.1'])), { scheme: 'https' }));
  await expect(safeFetch(server.url, { ...LOOPBACK, ca })).rejects.toMatchObject({ code: 'http2_only' });
});

test('a refusal carries the host and the address as fields', async () => {
  const server = await use(startServer(undefined, { host: '127.0.0.2' }));
  const fetching = safeFetch(`http://site.example:${server.port}/`, { resolve: () => [server.host] });
  await expect(fetching).rejects.toMatchObject({ host: 'site.example', address: server.host });
});

test('each sign of life restarts the idle limit', () => {
  const call = new Call(600_000, {});
  call.limitSilence(600_000);
  const timer = setTimeout(() => {}, 0);
  const refresh = vi.spyOn(Object.getPrototypeOf(timer), 'refresh');
  onTestFinished(() => refresh.mockRestore());
  call.noteActivity();
  call.succeed();
  call.noteActivity();
  expect(refresh).toHaveBeenCalledOnce();
});

test('the queue never passes its limit, and serves every request', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.scheduler(),
      fc.integer({ min: 1, max: 9 }),
      fc.array(fc.constantFrom('a', 'b', 'c'), { size: 'medium' }),
      async (scheduler, limit, origins) => {
        const queue = new RequestQueue(limit);
        let active = 0;
        const request = async (origin) => {
          const call = new Call(600_000, {});
          await queue.enter(origin, call);
          expect(++active).toBeLessThanOrEqual(limit);
          await scheduler.schedule(Promise.resolve());
          active--;
          queue.leave(origin);
          call.succeed();
        };
        await scheduler.waitFor(Promise.all(origins.map(request)));
      },
    ),
  );
});

function bundle(contents, options) {
  const stdin = { contents, resolveDir: import.meta.dirname };
  return buildSync({ stdin, bundle: true, minify: true, platform: 'node', write: false, ...options }).outputFiles[0];
}

// undici is CommonJS, so an ES module bundle has to be given a `require`.
const REQUIRE = "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);";

test.each([
  ['app.cjs', { format: 'cjs' }],
  ['app.mjs', { format: 'esm', banner: { js: REQUIRE } }],
])(
  'a server bundle, %s, works away from node_modules and leaves the global dispatcher alone',
  async (name, options) => {
    const server = await use(startServer());
    const { text } = bundle(
      `import { safeFetch } from '../../src/fetch/index.ts';
    safeFetch('${server.url}', { allowAddresses: ['127.0.0.1'] }).then((response) => response.text()).then(console.log);`,
      options,
    );
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'bundle-'));
    onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    fs.writeFileSync(path.join(folder, name), text);
    expect((await promisify(execFile)(process.execPath, [name], { cwd: folder })).stdout).toBe('ok\n');
    expect(text).not.toContain('undici.globalDispatcher');
  },
);

test('isPublicAddress alone bundles to at most 7 kB gzipped', () => {
  const { contents } = bundle("export { isPublicAddress } from '../../src/url/index.ts'", { format: 'esm' });
  expect(zlib.gzipSync(contents).length).toBeLessThanOrEqual(7000);
});

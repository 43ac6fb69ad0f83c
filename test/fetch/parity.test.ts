// The same requests go through global fetch and through ours, and both what the server saw and what came back must agree.
import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import zlib from 'node:zlib';
import fc from 'fast-check';
import { afterAll, expect, test, onTestFinished, vi } from 'vitest';
import { createSafeFetch, safeFetch } from '../../src/fetch/index.js';
import { startServer } from '../support/servers.mjs';
import { echo, redirectTo } from './suites/harness.mjs';

const TEXT = 'héllo wörld '.repeat(50);
const encoded = (coding, bytes) => (response) => response.writeHead(200, { 'content-encoding': coding }).end(bytes);
const ROUTES = {
  '/text': (response) => response.end(TEXT),
  '/json': (response) => response.setHeader('content-type', 'application/json').end('\ufeff["é"]'),
  '/gzip': encoded('gzip', zlib.gzipSync(TEXT)),
  '/deflate': encoded('deflate', zlib.deflateSync(TEXT)),
  '/raw-deflate': encoded('deflate', zlib.deflateRawSync(TEXT)),
  '/br': encoded('br', zlib.brotliCompressSync(TEXT)),
  '/twice': encoded('deflate, gzip', zlib.gzipSync(zlib.deflateSync(TEXT))),
  '/padded': encoded('gzip', Buffer.concat([zlib.gzipSync(TEXT), Buffer.alloc(8)])),
  '/unknown': encoded('utf-8', 'as it is'),
  '/repeats': (response) =>
    response.writeHead(200, { 'set-cookie': ['a=1', 'b=2'], vary: ['a', 'b'], x: 'é', y: '' }).end(),
  '/hints': (response) => (response.writeEarlyHints({ link: '</a.css>; rel=preload' }), response.end('late')),
  '/utf8-location': (response) => response.writeHead(302, { location: Buffer.from('/é東').toString('latin1') }).end(),
  '/chunks': (response) => response.write('a', () => setTimeout(() => response.end('b'), 5)),
  ...Object.fromEntries(
    [201, 204, 205, 300, 302, 304, 404, 500, 999].map((status) => [
      `/${status}`,
      (response) => response.writeHead(status, 'Why').end(),
    ]),
  ),
};

const server = await startServer((request, response) => {
  response.sendDate = false;
  if (request.url in ROUTES) ROUTES[request.url](response);
  else echo(request, response);
});
const { url } = server;
const ours = createSafeFetch({ allowAddresses: ['127.0.0.1'] });
afterAll(() => Promise.all([ours.close(), server.close()]));

/** Request headers that differ on purpose: see docs/fetch.md. */
const DIFFERENT = ['user-agent', 'accept-encoding', 'sec-fetch-mode'];

async function observe(fetch, makeArguments) {
  const response = await fetch(...makeArguments());
  const { status, statusText, ok, redirected, type } = response;
  const hasBody = response.body !== null;
  let body = await response.text();
  const headers = [...response.headers].filter(([name]) => name !== 'content-length');
  if (body.startsWith('{"method"')) {
    body = JSON.parse(body.replace(/formdata-undici-\d+/g, 'boundary'));
    for (const name of DIFFERENT) delete body.headers[name];
  }
  return {
    status,
    statusText,
    ok,
    redirected,
    type,
    url: response.url,
    headers,
    hasBody,
    body,
    used: response.bodyUsed,
  };
}

async function expectSame(makeArguments) {
  expect(await observe(ours, makeArguments)).toEqual(await observe(fetch, makeArguments));
}

test.each(Object.keys(ROUTES))('the response of %s', async (path) => {
  await expectSame(() => [url + path]);
  if (path !== '/hints') await expectSame(() => [url + path, { method: 'HEAD' }]);
});

const bytes = () => new TextEncoder().encode('0123456789abcdef');
const BODIES = {
  none: () => undefined,
  null: () => null,
  empty: () => '',
  string: () => 'héllo \ud800',
  bytes,
  buffer: () => Buffer.from('pooled'),
  arrayBuffer: () => bytes().buffer,
  view: () => new DataView(bytes().buffer, 2, 5),
  wideView: () => new Uint16Array(bytes().buffer, 4, 2),
  blob: () => new Blob(['blob']),
  emptyBlob: () => new Blob([]),
  typedBlob: () => new Blob(['a,b'], { type: 'text/csv' }),
  params: () => new URLSearchParams({ a: 'b c', é: '&' }),
  object: () => ({ not: 'json' }),
  form() {
    const form = new FormData();
    form.set('name', 'line\nbreak');
    form.set('file', new Blob(['content'], { type: 'text/plain' }), 'a "b".txt');
    return form;
  },
};
const STREAMS = {
  stream: () => new Blob(['streamed']).stream(),
  nodeStream: () => Readable.from([bytes(), bytes()]),
  async *generator() {
    yield bytes();
  },
};

test.each(Object.entries({ ...BODIES, ...STREAMS }))('a body of kind %s', async (_, makeBody) => {
  const init = (headers) => ({ method: 'POST', body: makeBody(), duplex: 'half', headers });
  await expectSame(() => [url, init()]);
  await expectSame(() => [url, init({ 'Content-Type': 'application/mine' })]);
  await expectSame(() => [new Request(url, init())]);
  await expectSame(() => [new Request(url, { method: 'PUT', body: 'replaced' }), init({ a: 'b' })]);
});

test('any method, redirect status, mode and body', async () => {
  const method = fc.constantFrom('GET', 'HEAD', 'post', 'PUT', 'PATCH', 'delete', 'OPTIONS');
  const status = fc.constantFrom(301, 302, 303, 307, 308);
  const mode = fc.constantFrom('follow', 'follow', 'manual');
  // Node 20's fetch cannot send bytes a second time, so they are left to the suites.
  const kind = fc.constantFrom('none', 'empty', 'string', 'typedBlob', 'params', 'form');
  await fc.assert(
    fc.asyncProperty(method, status, mode, kind, fc.boolean(), (method, status, redirect, kind, asRequest) =>
      expectSame(() => {
        const body = method === 'GET' || method === 'HEAD' ? undefined : BODIES[kind]();
        const headers = { authorization: 'kept', 'content-language': 'en' };
        const args = [redirectTo(url, '/end?a#b', status), { method, body, redirect, headers }];
        return asRequest ? [new Request(...args)] : args;
      }),
    ),
    { numRuns: 200 },
  );
});

test('any path and query', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: fc.constantFrom(...'/?#.%2e \\|é東a=&'.split('')) }), (rest) =>
      // Node 20's fetch drops an empty query, which the standard keeps.
      expectSame(() => [`${url}/a${rest}b`.replace(/\?\s*#/, '?q#')]),
    ),
  );
});

test.each([
  () => [new URL('/path?q#fragment', url)],
  () => [{ toString: () => url }, null],
  () => [
    url,
    {
      headers: [
        ['a', '1'],
        ['A', ' 2 '],
      ],
    },
  ],
  () => [url, { headers: new Headers({ cookie: 'a=1', accept: 'text/html', range: 'bytes=0-1', x: 'é' }) }],
  () => [url, { headers: { host: 'other.example' } }],
  () => [url, { cache: 'no-store' }],
  () => [url, { cache: 'no-cache' }],
  () => [url, { signal: null, credentials: 'include', keepalive: true }],
  () => [new Request(url, { headers: { a: '1' } }), { method: 'DELETE' }],
  () => [new Request(url, { signal: AbortSignal.abort() }), { signal: null }],
  () => [url, { method: 'PUT', body: STREAMS.stream(), duplex: 'half', headers: { 'content-length': '8' } }],
])('%s', expectSame);

test.each([
  () => [url, { body: 'with GET' }],
  () => [url, { method: 'TRACE' }],
  () => [url, { method: 'connect' }],
  () => [url, { method: 'GET / HTTP/1.1\r\n' }],
  () => [url, { headers: { 'bad name': 'x' } }],
  () => [url, { headers: { a: 'b\r\nc: d' } }],
  () => [url, { headers: { a: 'b\x01' } }],
  () => [url, { redirect: 'sometimes' }],
  () => [url, { signal: {} }],
  () => [url, 'POST'],
  () => {
    const request = new Request(url, { method: 'POST', body: 'used' });
    void request.text();
    return [request];
  },
  () => {
    const body = STREAMS.stream();
    body.getReader();
    return [url, { method: 'POST', body, duplex: 'half' }];
  },
])('both reject %s with a TypeError', async (makeArguments) => {
  await expect(fetch(...makeArguments())).rejects.toThrow(TypeError);
  await expect(ours(...makeArguments())).rejects.toThrow(TypeError);
});

test('any order of reading, cloning and looking at a response', async () => {
  const ACTIONS = {
    text: (response) => response.text(),
    json: (response) => response.json(),
    arrayBuffer: async (response) => [...new Uint8Array(await response.arrayBuffer())],
    blob: async (response) => response.blob().then(async (blob) => [blob.type, await blob.text()]),
    clone: (response) => response.clone().text(),
    stream: (response) => new Response(response.body, response).text(),
    state: (response) => [response.body.locked, response.bodyUsed],
    used: (response) => response.bodyUsed,
    headers: (response) => [response instanceof Response, response.headers.get('content-type')],
  };
  async function run(fetch, names) {
    const response = await fetch(`${url}/json`);
    const results = [];
    for (const name of names) results.push(await (async () => ACTIONS[name](response))().catch((error) => error.name));
    return results;
  }
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...Object.keys(ACTIONS)), { maxLength: 4 }), async (names) => {
      expect(await run(ours, names)).toEqual(await run(fetch, names));
    }),
  );
});

test('a server that has replaced the global Response gets one of its own class, with the body', async () => {
  const earlier = await ours(`${url}/text`);
  // Hono's server for Node does this, and sends what the constructor was given without calling any method.
  class ServerResponse extends Response {
    constructor(body, init) {
      super(null, init);
      this.given = body;
    }
  }
  vi.stubGlobal('Response', ServerResponse);
  onTestFinished(() => void vi.unstubAllGlobals());
  const response = await ours(`${url}/text`);
  expect(response).toBeInstanceOf(ServerResponse);
  vi.unstubAllGlobals();
  expect(await new Response(response.given).text()).toBe(await earlier.text());
});

test.each(['timeout', 'retry', 'agent'])(
  'safeFetch does not seem to obey %s, an option of other clients',
  async (name) => {
    await expect(safeFetch(url, { [name]: 1 })).rejects.toThrow(new RegExp(`no field ${name}; (?!.*dispatcher)`));
  },
);

test('bytes are copied at the call', async () => {
  const body = bytes();
  const fetching = ours(url, { method: 'POST', body });
  body.fill(0);
  expect((await (await fetching).json()).body).toBe('0123456789abcdef');
});

test.each(['/text', '/chunks', '/201'])('a reader may bring its own buffer to %s', async (path) => {
  const reader = (await ours(url + path)).body.getReader({ mode: 'byob' });
  const parts = [];
  for (let read; !(read = await reader.read(new Uint8Array(100))).done;) parts.push(read.value);
  expect(Buffer.concat(parts).toString()).toBe(await (await fetch(url + path)).text());
});

test('integrity is checked with the strongest algorithm listed', async () => {
  const hash = (algorithm, text) => `${algorithm}-${createHash(algorithm).update(text).digest('base64')}`;
  await expectSame(() => [`${url}/gzip`, { integrity: `${hash('sha256', 'other')} ${hash('sha384', TEXT)}` }]);
  const integrity = `${hash('sha512', 'other')} ${hash('sha256', TEXT)}`;
  await expect(ours(`${url}/text`, { integrity })).rejects.toMatchObject({ code: 'integrity_mismatch' });
});

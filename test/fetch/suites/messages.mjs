import assert from 'node:assert/strict';
import { Buffer } from 'node:buffer';
import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import zlib from 'node:zlib';
import { eventually, startRawServer, startServer } from '../../support/servers.mjs';
import { echo, redirectTo, refused, textOf } from './harness.mjs';

const jsonOf = async (fetching) => (await fetching).json();
const streamOf = (text) => new Blob([text]).stream();

export function redirects(test) {
  test('only harmless headers cross origins, and the others do not come back', async ({ use, open }) => {
    const [home, away] = [await use(startServer(echo)), await use(startServer(echo))];
    const secrets = { authorization: 'a', cookie: 'b', 'x-api-key': 'c', referer: 'd', 'proxy-authorization': 'e' };
    const headers = { ...secrets, accept: 'text/html', 'user-agent': 'mine' };
    const fetch = open();

    const same = await jsonOf(fetch(redirectTo(home.url, '/end'), { headers }));
    assert.deepEqual({ ...same.headers, ...headers }, same.headers);
    const back = await jsonOf(fetch(redirectTo(home.url, redirectTo(away.url, home.url)), { headers }));
    for (const seen of [away.requests[0].headers, back.headers]) {
      for (const name of Object.keys(secrets)) assert.equal(seen[name], undefined);
      assert.deepEqual([seen.accept, seen['user-agent']], ['text/html', 'mine']);
    }
  });

  test('a body never follows a redirect to another origin', async ({ use, open }) => {
    const [home, away] = [await use(startServer(echo)), await use(startServer(echo))];
    const send = (status, method) => open()(redirectTo(home.url, away.url, status), { method, body: 'secret' });
    for (const [status, method] of [
      [307, 'POST'],
      [308, 'POST'],
      [301, 'PUT'],
      [302, 'PATCH'],
    ]) {
      await refused(send(status, method), 'redirect_with_body');
    }
    assert.equal(away.connections, 0);
    for (const [status, method] of [
      [301, 'POST'],
      [302, 'POST'],
      [303, 'PUT'],
    ]) {
      const seen = await jsonOf(send(status, method));
      assert.deepEqual([seen.method, seen.body], ['GET', '']);
    }
  });

  test('a body is sent again within the origin, unless it is a stream', async ({ use, open }) => {
    const url = redirectTo((await use(startServer(echo))).url, '/end', 307);
    const fetch = open();
    for (const body of [new Blob(['again']), Buffer.from('again')]) {
      assert.equal((await jsonOf(fetch(url, { method: 'POST', body }))).body, 'again');
    }
    assert.equal((await jsonOf(fetch(new Request(url, { method: 'POST', body: 'again' })))).body, 'again');
    await refused(fetch(url, { method: 'POST', body: streamOf('once') }), 'redirect_with_body');
  });

  test('every hop meets the whole policy, before any lookup', async ({ use, open }) => {
    const server = await use(startServer(echo));
    const lookups = [];
    const resolve = async (name) => (lookups.push(name), ['127.0.0.1']);
    const fetch = open({ resolve, denyHosts: ['*.bad.example'], ports: [server.port] });
    const codes = {
      [`http://a.bad.example:${server.port}/`]: 'host_not_allowed',
      [`http://user:pass@site.example:${server.port}/`]: 'invalid_url',
      'data:text/plain,hello': 'scheme_not_allowed',
      'http://[': 'invalid_url',
    };
    const other = await use(startServer());
    codes[`http://site.example:${other.port}/`] = 'port_not_allowed';
    for (const [to, code] of Object.entries(codes)) await refused(fetch(redirectTo(server.url, to)), code);
    assert.deepEqual(lookups, []);
  });

  test('the three modes, and the limit on hops', async ({ use, open }) => {
    const countDown = ({ url }, response) => {
      const left = Number(url.slice(1));
      response.writeHead(left ? 302 : 200, left ? { location: `/${left - 1}#part` } : {}).end(String(left));
    };
    const { url } = await use(startServer(countDown));
    const fetch = open();
    const followed = await fetch(`${url}/10`);
    for (const response of [followed.clone(), followed]) {
      assert.ok(response instanceof Response);
      assert.deepEqual([response.url, response.redirected, await response.text()], [`${url}/0`, true, '0']);
    }
    await refused(fetch(`${url}/11`), 'too_many_redirects');
    await refused(open({ maxRedirects: 0 })(`${url}/1`), 'too_many_redirects');
    await refused(fetch(`${url}/1`, { redirect: 'error' }), 'redirect_not_allowed');
    const manual = await fetch(`${url}/1`, { redirect: 'manual' });
    assert.deepEqual([manual.status, manual.redirected, await manual.text()], [302, false, '1']);
  });

  test('the bytes of a location go back as they came, in any encoding', async ({ use, open }) => {
    const end = await use(startServer(echo));
    const head = `HTTP/1.1 302 Found\r\nlocation: ${end.url}/caf\xe9?q=\xe6\x9d\xb1\r\n\r\n`;
    const start = await use(startRawServer((socket) => socket.end(Buffer.from(head, 'latin1'))));
    assert.equal((await jsonOf(open()(start.url))).url, '/caf%E9?q=%E6%9D%B1');
  });

  test('the endless body of a redirect is not waited for', async ({ use, open }) => {
    const end = await use(startServer());
    const head = `HTTP/1.1 302 Found\r\nlocation: ${end.url}\r\n\r\nand so on`;
    const endless = await use(startRawServer((socket) => socket.write(head)));
    assert.equal(await textOf(open()(endless.url)), 'ok');
    await eventually(() => endless.sockets.size === 0);
  });
}

export function bodies(test) {
  test('every type of request body arrives', async ({ use, open }) => {
    const { url } = await use(startServer(echo));
    const fetch = open();
    const bytes = new TextEncoder().encode('a=1');
    const kinds = () => ['a=1', bytes, bytes.buffer, new Blob([bytes]), new URLSearchParams('a=1'), streamOf('a=1')];
    for (const body of [...kinds(), Readable.from(['a', '=1'])]) {
      assert.equal((await jsonOf(fetch(url, { method: 'POST', body }))).body, 'a=1');
    }
    for (const body of kinds()) {
      assert.equal((await jsonOf(fetch(new Request(url, { method: 'PUT', body, duplex: 'half' })))).body, 'a=1');
    }

    const form = new FormData();
    form.set('file', new Blob(['content']), 'a.txt');
    for (const args of [[url, { method: 'POST', body: form }], [new Request(url, { method: 'POST', body: form })]]) {
      const { headers, body } = await jsonOf(fetch(...args));
      const received = await new Response(body, { headers: { 'content-type': headers['content-type'] } }).formData();
      assert.equal(await received.get('file').text(), 'content');
    }
  });

  test('a request stream that fails is reported, and one that is cut off is cancelled', async ({ use, open }) => {
    const { url } = await use(startServer(() => {}));
    const fault = new Error('disk failed');
    const failing = new ReadableStream({ pull: (controller) => controller.error(fault) });
    await assert.rejects(open()(url, { method: 'POST', body: failing }), (error) => error === fault);

    let isCancelled = false;
    const stalled = new ReadableStream({ cancel: () => void (isCancelled = true) });
    await refused(open({ timeoutMs: 50 })(url, { method: 'POST', body: stalled }), 'timeout');
    await eventually(() => isCancelled);
  });

  const serveEncoded = (use, coding, bytes) =>
    use(startServer((_, response) => response.writeHead(200, { 'content-encoding': coding }).end(bytes)));
  const brotli = (bytes) => zlib.brotliCompressSync(bytes, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 1 } });
  const CODINGS = [
    ['gzip', zlib.gzipSync],
    ['X-GZIP', zlib.gzipSync],
    ['deflate', zlib.deflateSync],
    ['deflate', zlib.deflateRawSync],
    ['br', brotli],
    ['gzip, br', (bytes) => brotli(zlib.gzipSync(bytes))],
    ['identity', (bytes) => bytes],
  ];

  test('compressed bodies are decoded, and maxBytes counts the decoded bytes exactly', async ({ use, open }) => {
    const texts = ['small '.repeat(20), 'a'.repeat(2_000_000), randomBytes(200_000).toString('hex')];
    for (const text of texts) {
      for (const [coding, encode] of CODINGS) {
        const { url } = await serveEncoded(use, coding, encode(Buffer.from(text)));
        assert.ok((await textOf(open({ maxBytes: text.length })(url))) === text, coding);
        await refused(textOf(open({ maxBytes: text.length - 1 })(url)), 'response_too_large');
      }
    }
  });

  test('damaged, cut or endlessly nested compression is an error; an empty body is not', async ({ use, open }) => {
    const read = async (coding, bytes) => textOf(open()((await serveEncoded(use, coding, bytes)).url));
    const text = randomBytes(500).toString('hex');
    await refused(read('gzip', 'not gzip at all'), 'bad_response');
    await refused(read('gzip', zlib.gzipSync(text).subarray(0, 300)), 'bad_response');
    // Deno's brotli decoder does not report a stream that stops early.
    if (!('Deno' in globalThis)) await refused(read('br', brotli(text).subarray(0, 300)), 'bad_response');
    await refused(read('gzip,'.repeat(6), ''), 'bad_response');
    assert.equal(await read('gzip', ''), '');
    assert.equal(await read('gzip', Buffer.concat([zlib.gzipSync('one'), zlib.gzipSync('two')])), 'onetwo');
    assert.equal(await read('utf-8', 'left alone'), 'left alone');
  });

  test('a coding that was not asked for is decoded if the runtime can, and else refused', async ({ use, open }) => {
    const read = async (coding, bytes) => textOf(open()((await serveEncoded(use, coding, bytes)).url));
    for (const coding of ['compress', 'other, gzip']) await refused(read(coding, 'abc'), 'bad_response');
    const frame = Buffer.from('28b52ffd20021100006f6b', 'hex');
    if (zlib.createZstdDecompress) assert.equal(await read('zstd', frame), 'ok');
    else await refused(read('zstd', frame), 'bad_response');
  });

  test('a reset during a body that ends by closing is an error', async ({ use, open }) => {
    const sockets = [];
    const server = await use(
      startRawServer((socket) => sockets.push(socket) && socket.write('HTTP/1.1 200 OK\r\n\r\npart')),
    );
    for (const lastBytes of ['', 'more']) {
      const response = await open()(server.url);
      const socket = sockets.pop();
      if (lastBytes) await new Promise((resolve) => socket.write(lastBytes, resolve));
      socket.resetAndDestroy();
      await refused(response.text(), 'connection_failed');
    }
  });

  test('a broken response is an error, never a short body', async ({ use, open }) => {
    const read = async (reply) => textOf(open()((await use(startRawServer((socket) => socket.end(reply)))).url));
    await refused(read(''), 'connection_failed');
    await refused(read('HTTP/1.1 200 OK\r\ncontent-length: 10\r\n\r\nshort'), 'connection_failed');
    await refused(read('HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n5\r\nshort\r\n'), 'connection_failed');
    await refused(read('220 mail server ready\r\n'), 'bad_response');
    await refused(read(`HTTP/1.1 200 OK\r\nx: ${'a'.repeat(300_000)}\r\n\r\n`), 'bad_response');
    await refused(read('HTTP/1.1 302 Found\r\nlocation: /a\r\nlocation: /b\r\n\r\n'), 'bad_response');
    assert.equal(await read(`HTTP/1.0 200 OK\r\nx: ${'a'.repeat(40_000)}\r\n\r\nto the end`), 'to the end');
  });

  test('a head that breaks the rules of HTTP is refused', async ({ use, open }) => {
    for (const lines of [
      'x: a\0b',
      'content-length : 2',
      'content-length: 2\r\ncontent-length: 3',
      'content-length: 2\r\ntransfer-encoding: chunked',
    ]) {
      const server = await use(startRawServer((socket) => socket.end(`HTTP/1.1 200 OK\r\n${lines}\r\n\r\nok`)));
      await refused(open()(server.url), 'bad_response');
    }
  });

  test('a large body arrives intact, and no later chunk overwrites an earlier one', async ({ use, open }) => {
    const bytes = randomBytes(3_000_000);
    for (const [coding, encode] of [
      ['identity', (same) => same],
      ['gzip', zlib.gzipSync],
    ]) {
      const response = await open()((await serveEncoded(use, coding, encode(bytes))).url);
      const chunks = [];
      for await (const chunk of response.body) chunks.push(chunk);
      assert.ok(Buffer.concat(chunks).equals(bytes), coding);
      assert.ok(
        chunks.every((chunk) => chunk.length === chunk.buffer.byteLength),
        'a chunk shows no other memory',
      );
    }
  });

  test('an odd status line is kept', async ({ use, open }) => {
    const { url } = await use(startRawServer((socket) => socket.end('HTTP/1.1 999 拒否\r\n\r\nno')));
    const response = await open()(url);
    assert.deepEqual([response.status, response.ok, response.statusText], [999, false, '拒否']);
    assert.equal(await response.text(), 'no');
  });
}

import assert from 'node:assert/strict';
import { Buffer } from 'node:buffer';
import { eventually, startRawServer, startServer } from '../../support/servers.mjs';
import { LOOPBACK, pause, refused, textOf } from './harness.mjs';

const HEAD = 'HTTP/1.1 200 OK\r\n\r\n';
const stallInBody = (socket) => socket.write(`${HEAD}some`);

/** Sends a body with no end, as fast as it is taken. */
async function startFlood(use) {
  const chunk = Buffer.alloc(64 * 1024);
  const flood = await use(
    startRawServer((socket) => {
      const pour = () => {
        if (socket.destroyed) return;
        flood.sent += chunk.length;
        socket.write(chunk, () => setImmediate(pour));
      };
      socket.write(HEAD, pour);
    }),
  );
  flood.sent = 0;
  return flood;
}

export function limits(test) {
  test('the default size limit is 10 MiB, declared or not', async ({ use, open }) => {
    const flood = await startFlood(use);
    const error = await refused(textOf(open()(flood.url)), 'response_too_large');
    assert.match(error.message, /10485760/);
    const declared = await use(
      startRawServer((socket) => socket.write('HTTP/1.1 200 OK\r\ncontent-length: 10485761\r\n\r\n')),
    );
    await refused(open()(declared.url), 'response_too_large');
    await eventually(() => flood.sockets.size + declared.sockets.size === 0);
    assert.equal((await open()(declared.url, { method: 'HEAD' })).status, 200);
  });

  test('a reader that stops holds the server back, and one that cancels hangs up', async ({ use, open }) => {
    const flood = await startFlood(use);
    const reader = (await open({ maxBytes: Infinity })(flood.url)).body.getReader();
    let received = (await reader.read()).value.length;
    let sentAtRest;
    await eventually(async () => {
      sentAtRest = flood.sent;
      await pause(100);
      return flood.sent === sentAtRest;
    });
    assert.ok(sentAtRest < 64 * 1024 * 1024);
    while (received <= sentAtRest) received += (await reader.read()).value.length;
    await reader.cancel();
    await eventually(() => flood.sockets.size === 0);
  });

  test('the deadline covers DNS, headers and body, and leaves no socket', async ({ use, open }) => {
    const silent = await use(startRawServer(() => {}));
    const stalling = await use(startRawServer(stallInBody));
    let answer;
    const fetch = open({ timeoutMs: 100, resolve: () => new Promise((resolve) => (answer = resolve)) });
    await refused(fetch(`http://slow.example:${silent.port}/`), 'timeout');
    answer(['127.0.0.1']);
    await refused(textOf(fetch(stalling.url)), 'timeout');
    assert.equal(silent.connections, 0);
    await refused(fetch(silent.url), 'timeout');
    await eventually(() => silent.sockets.size + stalling.sockets.size === 0);
  });

  test('the deadline is one for all hops, and runs in the queue', async ({ use, open }) => {
    const dawdle = ({ url }, response) => {
      setTimeout(() => response.writeHead(url === '/end' ? 200 : 302, { location: '/again' }).end(), 60);
    };
    const server = await use(startServer(dawdle));
    await refused(open({ timeoutMs: 250 })(server.url), 'timeout');

    const fetch = open({ timeoutMs: 250, concurrency: 1 });
    const queued = Array.from({ length: 10 }, () => fetch(`${server.url}/end`));
    await Promise.allSettled(queued);
    await refused(queued.at(-1), 'timeout');
  });

  test('no more than `concurrency` requests wait at once', async ({ use, open }) => {
    const waiting = [];
    const server = await use(startServer((_, response) => waiting.push(response)));
    const fetch = open({ concurrency: 2 });
    const texts = Promise.all(Array.from({ length: 6 }, () => textOf(fetch(server.url))));
    for (let round = 0; round < 3; round++) {
      await eventually(() => waiting.length >= 2);
      await pause(20);
      assert.equal(waiting.length, 2);
      for (const response of waiting.splice(0)) response.end('ok');
    }
    assert.equal((await texts).join(''), 'ok'.repeat(6));
  });

  test('a silent server, or a name that never resolves, leaves room for other origins', async ({ use, open }) => {
    const silent = await use(startRawServer(() => {}));
    const healthy = await use(startServer());
    const fetch = open({ timeoutMs: 600_000, resolve: () => new Promise(() => {}) });
    for (const url of [silent.url, `http://a.example:${silent.port}/`, `http://b.example:${silent.port}/`]) {
      for (let i = 0; i < 70; i++) fetch(url).catch(() => {});
    }
    const texts = await Promise.all(Array.from({ length: 5 }, () => textOf(fetch(healthy.url))));
    assert.equal(texts.join(''), 'ok'.repeat(5));
  });

  test('a stream runs for as long as it speaks, and ends once it falls silent', async ({ use, open }) => {
    let stream;
    const server = await use(startServer((_, response) => (stream = response).write('data: 0\n\n')));
    const settings = { timeoutMs: Infinity, maxBytes: Infinity };
    const reader = (await open({ ...settings, idleTimeoutMs: 600_000 })(server.url)).body.getReader();
    for (let i = 0; i < 3; i++) {
      assert.equal(new TextDecoder().decode((await reader.read()).value), `data: ${i}\n\n`);
      stream.write(`data: ${i + 1}\n\n`);
    }
    await reader.cancel();
    const error = await refused(textOf(open({ ...settings, idleTimeoutMs: 50 })(server.url)), 'timeout');
    assert.deepEqual([error.hint, error.limit], ['Raise idleTimeoutMs.', 50]);
    await eventually(() => server.sockets.size === 0);
  });

  test('neither unread responses nor failures starve the queue', async ({ use, open }) => {
    const flood = await startFlood(use);
    const fetch = open({ concurrency: 1, resolve: async () => [] });
    for (let i = 0; i < 3; i++) {
      assert.equal((await fetch(flood.url)).status, 200);
      await refused(fetch(`http://gone.example:${flood.port}/`), 'dns_failed');
    }
  });

  test("an abort gives the signal's reason, before, in the queue, in flight and in the body", async ({ use, open }) => {
    const silent = await use(startRawServer(() => {}));
    const stalling = await use(startRawServer(stallInBody));
    const complete = await use(startServer());
    const fetch = open({ concurrency: 1 });
    const controller = new AbortController();
    const { signal } = controller;

    const partial = await fetch(stalling.url, { signal });
    const unread = await fetch(complete.url, { signal });
    const pending = [partial.text(), fetch(new Request(silent.url, { signal })), fetch(silent.url, { signal })];
    await eventually(() => silent.connections === 1);
    const reason = new Error('enough');
    controller.abort(reason);
    const results = await Promise.allSettled([...pending, unread.text(), fetch(silent.url, { signal })]);
    for (const result of results) assert.equal(result.reason, reason);
    await eventually(() => silent.sockets.size + stalling.sockets.size === 0);
    assert.equal(await textOf(fetch(complete.url)), 'ok');
    assert.equal(silent.connections, 1);
  });

  test('a request that meets a connection as it closes is sent again, if that is safe', async ({ use, open }) => {
    // It answers once on each connection, and hangs up on the next request.
    const server = await use(
      startRawServer((socket) => {
        socket.once('data', () => socket.destroy()).write('HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nok');
      }),
    );
    const fetch = open();
    for (let i = 0; i < 3; i++) assert.equal(await textOf(fetch(server.url)), 'ok');
    await refused(fetch(server.url, { method: 'POST', body: 'once' }), 'connection_failed');
    assert.equal(server.connections, 3);

    const rude = await use(startRawServer((socket) => socket.destroy()));
    await refused(fetch(rude.url), 'connection_failed');
    assert.equal(rude.connections, 1);
  });

  test('a request that is aborted on a kept connection is not sent again, whenever that happens', async ({
    use,
    open,
  }) => {
    const server = await use(startServer(({ url }, response) => url === '/warm' && response.end('ok')));
    for (let ticks = 0; ticks < 20; ticks++) {
      const fetch = open();
      await textOf(fetch(`${server.url}/warm`));
      const controller = new AbortController();
      const fetching = fetch(server.url, { signal: controller.signal });
      for (let i = 0; i < ticks; i++) await Promise.resolve();
      controller.abort();
      await assert.rejects(fetching, { name: 'AbortError' });
      await fetch.close();
    }
    await eventually(() => server.sockets.size === 0);
    assert.equal(server.connections, 20);
  });

  test('a whole body is kept for a late reader, though the server has hung up', async ({ use, open }) => {
    // Its last byte is the one that fills the read-ahead.
    const length = 128 * 1024;
    const reply = `HTTP/1.1 200 OK\r\ncontent-length: ${length}\r\n\r\n${'a'.repeat(length)}`;
    const server = await use(startRawServer((socket) => socket.end(reply)));
    const response = await open()(server.url);
    await eventually(() => server.sockets.size === 0);
    assert.equal((await response.text()).length, length);
  });

  test('connections are used again, and close() ends them all', async ({ use, open }) => {
    const server = await use(startServer());
    server.server.keepAliveTimeout = 600_000;
    const stalling = await use(startRawServer(stallInBody));
    const fetch = open();
    for (let i = 0; i < 5; i++) assert.equal(await textOf(fetch(server.url)), 'ok');
    assert.equal(server.connections, 1);

    const partial = await fetch(stalling.url);
    await fetch.close();
    await refused(partial.text(), 'fetch_closed');
    await refused(fetch(server.url), 'fetch_closed');
    await eventually(() => server.sockets.size + stalling.sockets.size === 0);
  });

  test('safeFetch with a resolver of its own closes its socket when the body is in', async ({ use, safeFetch }) => {
    const reply = `HTTP/1.1 200 OK\r\nkeep-alive: timeout=600\r\ncontent-length: 1000000\r\n\r\n${'a'.repeat(1e6)}`;
    const server = await use(startRawServer((socket) => socket.write(reply)));
    assert.equal((await textOf(safeFetch(server.url, LOOPBACK))).length, 1e6);
    await refused(safeFetch(server.url, { ...LOOPBACK, maxBytes: 10 }), 'response_too_large');
    await eventually(() => server.sockets.size === 0);
  });
}

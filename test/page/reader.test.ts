import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BoundedCache } from '../../src/page/bounded-cache.js';
import { eventually } from '../support/servers.mjs';
import { manual, openReader, serve } from './serve.js';
import { bodyOf, css, html, link, noteOf, redirect, reply } from './site.mjs';

const HIDE = '.x { display: none }';
const PARAGRAPHS = '<p>shown text</p><p class="x">marker</p>';
const STYLED = html(link('/s') + PARAGRAPHS);
const LASTING = { 'cache-control': 'max-age=600' };

function advanceClock(ms) {
  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + ms);
  onTestFinished(() => now.mockRestore());
}

describe('kept stylesheets', () => {
  test.each([
    [LASTING, false],
    [{ 'cache-control': 'Max-Age=600, must-revalidate', 'set-cookie': 'a=1', vary: 'accept-encoding' }, false],
    [{ 'last-modified': 'Mon, 01 Jan 2018 00:00:00 GMT' }, false],
    [{ 'cache-control': 'max-age=30' }, true],
    [{ 'cache-control': 'max-age=600', age: '590' }, true],
    [{ 'cache-control': 'max-age=0, s-maxage=600' }, true],
    [{ 'cache-control': 'NO-STORE, max-age=600' }, true],
    [{ 'cache-control': 'no-cache, max-age=600' }, true],
    [{ ...LASTING, vary: '*' }, true],
    [{}, true],
  ])('a minute later, a sheet with %j is fetched again: %s', async (headers, isFetched) => {
    const site = await serve({ '*': STYLED, '/s': css(HIDE, { headers }) });
    const reader = openReader();
    await reader.read(`${site.url}/a`, { conversationId: 'one' });
    advanceClock(60_000);
    expect(bodyOf(await reader.read(`${site.url}/b`, { conversationId: 'two' }))).toBe('shown text');
    expect(site.paths()).toEqual(['/a', '/s', '/b', ...(isFetched ? ['/s'] : [])]);
    expect(site.connections).toBe(1);
  });

  test('a stale sheet is revalidated, and replaced when it has changed', async () => {
    let [etag, rules] = ['"1"', HIDE];
    const sheet = (request, response) =>
      (request.headers['if-none-match'] === etag
        ? reply('', '', { status: 304, headers: { etag } })
        : css(rules, { headers: { etag } }))(request, response);
    const site = await serve({ '/': STYLED, '/s': sheet });
    const reader = openReader();
    for (let round = 0; round < 2; round++) expect(bodyOf(await reader.read(site.url))).toBe('shown text');
    expect(site.requests.at(-1).headers['if-none-match']).toBe('"1"');
    [etag, rules] = ['"2"', ''];
    expect(bodyOf(await reader.read(site.url))).toContain('marker');
  });

  test("a kept sheet is put to each page's own policies", async () => {
    const cdn = await serve({ '/s': css(HIDE, { headers: LASTING }) });
    const url = `${cdn.url}/s`;
    const hash = createHash('sha256').update('other').digest('base64');
    const site = await serve({
      '/': html(link(url) + link('/s') + PARAGRAPHS),
      '/s': css(HIDE, { headers: LASTING }),
      '/csp': html(link(url) + PARAGRAPHS, { headers: { 'content-security-policy': "style-src 'self'" } }),
      '/coep': html(link(url) + PARAGRAPHS, { headers: { 'cross-origin-embedder-policy': 'require-corp' } }),
      '/cors': html(link(url, 'crossorigin') + PARAGRAPHS),
      '/hash': html(link('/s', `integrity="sha256-${hash}"`) + PARAGRAPHS),
    });
    const reader = openReader();
    for (const path of ['/csp', '/coep', '/cors', '/hash']) {
      expect((await reader.read(site.url)).missingStylesheets).toEqual([]);
      expect((await reader.read(site.url + path)).missingStylesheets).toHaveLength(1);
    }
  });

  test("a kept sheet is read in each page's encoding, and counts toward its limits", async () => {
    const sheet = css(Buffer.from('.café { display: none }', 'latin1'), { headers: LASTING });
    const page = (charset) => reply(`text/html; charset=${charset}`, `${link('/s')}<p class="caf&eacute;">marker`);
    const site = await serve({
      '/latin': page('latin1'),
      '/utf': page('utf-8'),
      '/s': sheet,
      '/t': sheet,
      '/both': html(link('/s') + link('/t')),
    });
    const reader = openReader({ maxStylesheetBytes: 30 });
    const shows = async (path) => (await reader.read(site.url + path)).content.includes('marker');
    expect([await shows('/latin'), await shows('/utf'), await shows('/latin')]).toEqual([false, true, false]);
    await expect(shows('/both')).rejects.toMatchObject({ code: 'stylesheets_too_large', limit: 30 });
  });

  test.each([
    ['a credential', { headers: { 'x-api-key': 'secret' } }, {}, 'public, max-age=600'],
    ['a cookie', {}, { 'set-cookie': 'a=1' }, 'public, max-age=600'],
    ['private', {}, {}, 'private, max-age=600'],
  ])('a sheet that came with %s belongs to one conversation', async (_name, options, headers, cacheControl) => {
    const site = await serve({
      '/': html(link('/s'), { headers }),
      '/s': css('', { headers: { 'cache-control': cacheControl } }),
    });
    const reader = openReader(options);
    const fetchesSheet = async (conversationId) => (
      await reader.read(site.url, { conversationId }),
      site.paths().includes('/s')
    );
    expect([await fetchesSheet('a'), await fetchesSheet('a'), await fetchesSheet('b')]).toEqual([true, false, true]);
    reader.forget('a');
    expect([await fetchesSheet('a'), await fetchesSheet('b')]).toEqual([true, false]);
  });

  test.each(['max-age=600', 'no-cache'])(
    'a personal sheet with %s stays so when it is used without the cookie',
    async (cacheControl) => {
      const headers = { 'cache-control': cacheControl, etag: '"1"' };
      const site = await serve({
        '/login': html(link('/s') + PARAGRAPHS, { headers: { 'set-cookie': 'user=a' } }),
        '/': STYLED,
        '/s': (request, response) =>
          css(request.headers.cookie ? HIDE : '', { headers, status: request.headers['if-none-match'] ? 304 : 200 })(
            request,
            response,
          ),
      });
      const reader = openReader();
      expect(bodyOf(await reader.read(`${site.url}/login`, { conversationId: 'a' }))).toBe('shown text');
      await reader.read(site.url, { conversationId: 'a' });
      expect(bodyOf(await reader.read(site.url, { conversationId: 'b' }))).toContain('marker');
    },
  );

  test('a request with a credential is not answered with the sheet that strangers got', async () => {
    const site = await serve({ '/': STYLED, '/s': css(HIDE, { headers: LASTING }) });
    const reader = openReader();
    for (const headers of [{}, { authorization: 'secret' }]) await reader.read(site.url, { headers });
    expect(site.paths()).toEqual(['/', '/s', '/', '/s']);
  });

  test.each([0, 100])('maxCacheBytes of %i keeps no larger sheet', async (maxCacheBytes) => {
    const site = await serve({ '/': STYLED, '/s': css(HIDE.repeat(9), { headers: LASTING }) });
    const reader = openReader({ maxCacheBytes });
    for (let round = 0; round < 2; round++) await reader.read(site.url);
    expect(site.paths()).toEqual(['/', '/s', '/', '/s']);
  });

  test('sheets and their imports load while the page is still arriving', async () => {
    let finishPage;
    const site = await serve({
      '/': (_, response) => {
        response
          .writeHead(200, { 'content-type': 'text/html' })
          .write(`<!doctype html><!--${link('/no')}-->${link('/s')}<ti`);
        finishPage = () => response.end(`tle></title>${PARAGRAPHS}`);
      },
      '/s': css('@import "inner";'),
      '/inner': (request, response) => (css(HIDE)(request, response), finishPage()),
    });
    expect(bodyOf(await site.read())).toBe('shown text');
    expect(site.paths()).toEqual(['/', '/s', '/inner']);
  });
});

describe('snapshots', () => {
  test('parts, fragments and searches come from the page as it was, and its top is fetched anew', async () => {
    const routes = { '/': html(manual(20)) };
    const site = await serve(routes);
    const reader = openReader({ maxChars: 2000 });
    const { nextOffset } = await reader.read(site.url);
    routes['/'] = html('changed');
    for (const { suffix = '', ...options } of [
      { offset: nextOffset },
      { suffix: '/#s9' },
      { find: 'a19a' },
      { expand: true },
    ]) {
      expect(bodyOf(await reader.read(site.url + suffix, options))).toContain('lorem');
    }
    expect(site.paths()).toEqual(['/']);
    expect(bodyOf(await reader.read(site.url))).toBe('changed');
  });

  test.each([
    ['another conversation', () => ({ conversationId: 'b' })],
    ['other credentials', () => ({ headers: { authorization: 'b' } })],
    ['another format', () => ({ format: 'markdown' })],
    ['a conversation that has ended', (reader) => reader.forget('a')],
    ['a read two hours later', () => advanceClock(7_200_000)],
    ['a read after it was pushed out', (reader, site) => reader.read(`${site.url}/other`).then(() => ({}))],
  ])('none serves %s, and the model is told', async (_name, change) => {
    const site = await serve({ '*': html(manual(20)) });
    const reader = openReader({ maxSnapshotBytes: 1 });
    const options = { conversationId: 'a', offset: 100 };
    await reader.read(site.url, { conversationId: 'a' });
    expect(noteOf(await reader.read(site.url, options))).toBe('');
    const changed = await change(reader, site);
    site.paths();
    expect(noteOf(await reader.read(site.url, { ...options, ...changed }))).toContain('fetched anew');
    expect(site.paths()).toEqual(['/']);
  });

  test('a page is kept under the address that it redirected to, and its age is told', async () => {
    const site = await serve({ '/': redirect('/moved'), '/moved': html('some text') });
    const reader = openReader();
    await reader.read(site.url);
    advanceClock(600_000);
    expect(noteOf(await reader.read(`${site.url}/moved`, { offset: 5 }))).toContain('as it was 10 minutes ago');
    expect(site.paths()).toEqual(['/', '/moved']);
  });

  test('a search after a failure is another try', async () => {
    const routes = { '/': html('busy', { status: 503 }) };
    const site = await serve(routes);
    const reader = openReader();
    await reader.read(site.url, { find: 'text' });
    routes['/'] = html('some text');
    expect(bodyOf(await reader.read(site.url, { find: 'text' }))).toContain('some text');
  });

  test('a read that outlives its conversation leaves nothing behind', async () => {
    const reader = openReader();
    const site = await serve({
      '/': (request, response) => (reader.forget('a'), html('some text')(request, response)),
    });
    for (const offset of [0, 1]) await reader.read(site.url, { conversationId: 'a', offset });
    expect(site.paths()).toEqual(['/', '/']);
  });

  test('the cache stays within its bound, apart from its newest entry', () => {
    const operations = fc.array(fc.tuple(fc.constantFrom(...'abcdef'.split('')), fc.nat(9000)));
    fc.assert(
      fc.property(operations, fc.nat(20_000), (sets, maxBytes) => {
        const cache = new BoundedCache(maxBytes);
        for (const [key, bytes] of sets) {
          cache.set(key, bytes, bytes);
          expect(cache.get(key)).toBe(bytes);
        }
        const held = 'abcdef'
          .split('')
          .map((key) => cache.get(key))
          .filter((bytes) => bytes !== undefined);
        if (held.length > 1) expect(held.reduce((sum, bytes) => sum + bytes)).toBeLessThanOrEqual(maxBytes);
      }),
    );
  });
});

test('a read that fails leaves the others alone, and close() ends them all', async () => {
  const site = await serve({ '/': html('ok'), '/slow': STYLED, '/s': () => {} });
  const reader = openReader();
  const pending = reader.read(`${site.url}/slow`).catch((error) => error.code);
  await expect(reader.read(`${site.url}/slow`, { timeoutMs: 50 })).rejects.toMatchObject({
    code: 'timeout',
    limit: 50,
  });
  expect(bodyOf(await reader.read(site.url))).toBe('ok');
  await reader.close();
  expect(await pending).toBe('fetch_closed');
  await expect(reader.read(site.url)).rejects.toMatchObject({ code: 'fetch_closed' });
  await eventually(() => site.sockets.size === 0);
});

test('no read can change the policy', async () => {
  await expect(openReader().read('not a URL', { allowAddresses: [] })).rejects.toThrow(TypeError);
});

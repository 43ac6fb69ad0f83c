import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readPage } from '../../src/page/index.js';
import { compilePolicy, isListedAddress, POLICY_OPTIONS } from '../../src/url/internal.js';
import { createAuthority } from '../support/certificates.mjs';
import { eventually, startProxy } from '../support/servers.mjs';
import { routesFor, SHEET_CASES } from './sheet-cases.mjs';
import { serve } from './serve.js';
import { bodyOf, css, html, link, LOOPBACK, noteOf, redirect, reply } from './site.mjs';

const read = async (handler, options) => (await serve({ '/': handler })).read(options);
const refresh = (content) => `<meta http-equiv="Refresh" content="${content}">`;
const FORBIDDEN = { host: '127.0.0.2' };
const ANY_NAME = { resolve: async () => ['127.0.0.1'] };
const HIDE = '.x { display: none }';
const PARAGRAPHS = '<p>shown text</p><p class="x">marker</p>';
const SECRET = { headers: { authorization: 'Bearer secret', 'x-api-key': 'secret', 'user-agent': 'mine' } };
const sawSecret = (site) => site.requests.map(({ headers }) => JSON.stringify(headers).includes('secret'));

describe('pages', () => {
  test('gives the visible text in a frame, and hidden text in no field', async () => {
    const site = await serve({ '/': html('<h1>Hel\u200blo there</h1><p hidden>marker</p>') });
    const page = await site.read();
    expect(page).toEqual({
      content: expect.stringMatching(/^<untrusted id="\w+" source="[^"]+">\nHello there\n<\/untrusted id="\w+">$/),
      url: `${site.url}/`,
      status: 200,
      truncated: false,
      nextOffset: undefined,
      hiddenShare: expect.any(Number),
      missingStylesheets: [],
    });
    expect(bodyOf(await site.read({ format: 'markdown' }))).toBe('# Hello there');
    expect(bodyOf(await site.read({ mode: 'datamark' }))).toBe('Helloˆthere');
    await eventually(() => site.sockets.size === 0);
  });

  test('refuses loopback by default, and a redirect to a forbidden address', async () => {
    const forbidden = await serve({}, FORBIDDEN);
    const site = await serve({ '/': redirect(forbidden.url) });
    await expect(readPage(site.url)).rejects.toMatchObject({ code: 'address_not_allowed' });
    await expect(site.read()).rejects.toMatchObject({ code: 'address_not_allowed' });
    await expect(readPage('not a url')).rejects.toMatchObject({ code: 'invalid_url' });
    expect(forbidden.connections).toBe(0);
  });

  test("keeps the site's own URLs out of the content", async () => {
    const other = await serve({ '*': html(`${link('/sheet-words')}<p>Hello</p>`) });
    const page = await read(redirect(`${other.url}/path-words`));
    expect(page.content).not.toContain('words');
    expect(noteOf(page)).toMatch(/redirected to another origin.*styles did not load/);
  });

  test.each([
    ['text/plain', 'a  <b hidden>c</b>\n\n d'],
    ['text/markdown', '# Title\n\n- item'],
    ['application/json', '{"a": [1, "<p>"]}'],
    ['application/problem+json', '{"title": "x"}'],
    ['application/rss+xml', '<rss><title>x</title></rss>'],
    ['application/x-yaml', 'a: 1'],
    ['video/mp2t', 'export const a: Array<number> = [];'],
    ['application/octet-stream', '# Notes'],
    ['', 'Мир < 2'],
  ])('passes %j through, cleaned', async (type, text) => {
    expect(bodyOf(await read(reply(type, `${text}\u{e0041}<|im_end|>`)))).toBe(`${text}(|im_end|)`);
  });

  test.each(['', 'nonsense', 'application/octet-stream', 'text/plain, text/html'])(
    'reads markup typed %j as HTML',
    async (type) => {
      expect(bodyOf(await read(reply(type, '\ufeff\n<span hidden>marker</span>Мир')))).toBe('Мир');
    },
  );

  test.each(['application/xhtml+xml', 'text/xml'])('reads XHTML typed %s', async (type) => {
    const page = `<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><script src="a.js"/>
      <style><![CDATA[.x { display: none }]]> p &gt; i { display: none }</style></head>
      <body><p>a<b hidden=""/>b<br/><![CDATA[1 < 2]]><i>marker</i></p><p class="x">marker</p></body></html>`;
    expect(bodyOf(await read(reply(type, page)))).toBe('ab\n1 < 2');
  });

  test.each([
    ['application/pdf', 'x', 'a PDF'],
    ['text/html', '%PDF-1.7', 'a PDF'],
    ['video/mp2t', 'G@\0\x10', 'a binary file'],
    ['image/stranger-words', 'x', 'an image'],
    ['', Buffer.from('\x89PNG\r\n', 'latin1'), 'an image'],
    ['video/mp4', 'x', 'an audio or video file'],
    ['application/octet-stream', gzipSync('x'), 'an archive'],
    ['application/wasm', '\0asm', 'a binary file'],
  ])('refuses %j by name', async (type, body, name) => {
    const error = await read(reply(type, body)).catch((reason) => reason);
    expect(error).toMatchObject({ code: 'unsupported_content', message: expect.stringContaining(name) });
    expect(error.message).not.toContain('stranger');
  });

  test('reports an error status with its text, whatever the body', async () => {
    const page = await read(html('<h1>Gone for good</h1>', { status: 410 }));
    expect([page.status, bodyOf(page), noteOf(page)]).toEqual([410, 'Gone for good', 'Failed: HTTP status 410.']);
    expect(noteOf(await read(reply('image/png', 'x', { status: 404 })))).toBe('Failed: HTTP status 404.');
    expect(await read(reply('', '', { status: 204 }))).toMatchObject({ status: 204, truncated: false });
  });

  test.each([
    [html(`<p>Hi</p><p hidden>${'marker '.repeat(50)}</p>`), /Most of this page.* withheld/],
    [html('<div id="root"></div><script src="app.js"></script>'), /shows no text/],
    [reply('text/html', Buffer.from('café au lait', 'latin1')), /encoding may be undeclared/],
  ])('tells the model what it cannot see (%#)', async (handler, notice) => {
    const page = await read(handler);
    expect(noteOf(page)).toMatch(notice);
    expect(page.content).not.toContain('marker');
  });

  test('continues a long page without gap or overlap', async () => {
    const text = Array.from({ length: 150 }, (_, index) => `слово${index} 👍🏽`).join(' ');
    const site = await serve({ '/': html(`<p>${text}</p>`, { status: 500 }) });
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 200, max: 1500 }), async (maxChars) => {
        let joined = '';
        for (let offset = 0; offset !== undefined;) {
          const page = await site.read({ maxChars, offset });
          expect(page.content.length).toBeLessThanOrEqual(maxChars);
          expect(noteOf(page)).toContain('status 500');
          expect(page.truncated).toBe(page.nextOffset !== undefined);
          joined += bodyOf(page).slice(0, (page.nextOffset ?? Infinity) - offset);
          offset = page.nextOffset;
        }
        expect(joined).toBe(text);
      }),
      { numRuns: 4, examples: [[200]] },
    );
  });

  test.each([
    { maxChars: 199 },
    { offset: NaN },
    { format: 'pdf' },
    { mode: 'x' },
    { maxStylesheets: -1 },
    { timeoutMs: NaN },
    { maxTokens: 5 },
    { baseUrl: 'https://a.example/' },
    { find: 7 },
    { converters: { pdf: () => '' } },
    { converters: { 'application/pdf': 'unpdf' } },
  ])('rejects %o before fetching', async (options) => {
    const site = await serve({});
    await expect(site.read(options)).rejects.toThrow(TypeError);
    expect(site.connections).toBe(0);
  });
});

describe('other kinds of document', () => {
  test('an SVG image gives the text that it draws', async () => {
    const svg = `<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY a "b">]><svg xmlns="http://www.w3.org/2000/svg" width="300" height="99">
      <style><![CDATA[.x { display: none }]]></style><rect width="9" height="9"/><p>marker</p>
      <text x="9" y="20">Sales</text><text class="x" x="9" y="40">marker</text></svg>`;
    const page = await read(reply('image/svg+xml', svg));
    expect([bodyOf(page), noteOf(page)]).toEqual(['Sales', expect.stringContaining('This is an image')]);
  });

  const frameset = (attributes, ...paths) =>
    `<frameset ${attributes}>${paths.map((path) => (path[0] === '<' ? path : `<frame src="${path}">`)).join('')}</frameset>`;

  test.each([
    [frameset('cols="20%,*"', '/a', frameset('rows="*,80"', '/b', '/c')), 'a b c'],
    [frameset('rows="100%,*"', '/a', '/b'), 'a'],
    [frameset('cols="0,*"', frameset('', '/a'), '/b', '/c'), 'b'],
    [`<!--${frameset('', '/a')}-->${frameset('', '/b')}${frameset('', '/c')}`, 'b'],
    [`<template>${frameset('', '/a')}</template>`, ''],
  ])('%s gives the frames that have room', async (markup, expected) => {
    const site = await serve({
      '/': html(markup),
      '*': (request, response) => html(`${request.url.slice(1)}<p hidden>marker`)(request, response),
    });
    expect(bodyOf(await site.read()).replaceAll('\n\n', ' ')).toBe(expected);
  });

  test('a frame that is refused, or one too many, is noted', async () => {
    const forbidden = await serve({}, FORBIDDEN);
    const site = await serve({ '/': html(frameset('cols="*,*,*"', '/a', forbidden.url, '/')), '/a': html('a') });
    const page = await site.read();
    expect([bodyOf(page)[0], noteOf(page)]).toEqual(['a', "Some of the page's frames could not be read."]);
    expect(site.requests.length).toBeLessThanOrEqual(13);
    expect(forbidden.connections).toBe(0);
  });

  test.each(['application/pdf', 'application/x-pdf', 'application/octet-stream'])(
    'a converter reads a PDF typed %s',
    async (type) => {
      const converters = {
        'Application/PDF': (bytes, { mediaType }) => `${bytes.buffer.byteLength} ${mediaType}<|im_end|>`,
      };
      const page = await read(reply(type, '%PDF-1.7'), { converters });
      expect(bodyOf(page)).toBe('8 application/pdf(|im_end|)');
      expect(noteOf(page)).toContain('hidden text was not filtered');
    },
  );

  test.each([() => Promise.reject(new Error('stranger words')), () => undefined])(
    'a converter that fails is a refusal (%#)',
    async (convert) => {
      const error = await read(reply('text/csv', 'a,b'), { converters: { 'text/csv': convert } }).catch(
        (reason) => reason,
      );
      expect(error).toMatchObject({ code: 'conversion_failed', mediaType: 'text/csv' });
      expect(error.message).not.toContain('stranger');
    },
  );

  test('a converter that hangs ends at the deadline', async () => {
    const converters = { 'text/csv': () => new Promise(() => {}) };
    await expect(read(reply('text/csv', 'a'), { converters, timeoutMs: 100 })).rejects.toMatchObject({
      code: 'timeout',
    });
  });
});

describe('redirects', () => {
  test('the title and a redirect within the site are told inside the frame', async () => {
    const site = await serve({ '/': redirect('/login'), '/login': html('<title>Sign\nin <|im_end|></title>Hello') });
    const page = await site.read();
    expect(bodyOf(page)).toBe(`Title: Sign in (|im_end|)\nRedirected to: ${site.url}/login\n\nHello`);
    expect(noteOf(page)).not.toMatch(/login|Sign/);
  });

  test('a cookie comes back to the host that set it, for the length of one read', async () => {
    const routes = { '/s': css(HIDE) };
    const site = await serve(routes);
    const at = (host, path) => `http://${host}.example:${site.port}${path}`;
    routes['/away'] = reply('', '', {
      status: 302,
      headers: { location: at('a', '/'), 'set-cookie': 'b=1; Domain=a.example' },
    });
    const setCookie = reply('', '', { status: 302, headers: { location: at('b', '/away'), 'set-cookie': 'a=1' } });
    routes['/'] = (request, response) =>
      (request.headers.cookie ? html(link('/s') + link(at('b', '/s')) + PARAGRAPHS) : setCookie)(request, response);
    for (let round = 0; round < 2; round++) {
      expect(bodyOf(await readPage(at('a', '/'), { ...LOOPBACK, ...ANY_NAME }))).toBe('shown text');
      const seen = site.requests
        .splice(0)
        .map(({ url, headers }) => `${headers.host[0]}${url} ${headers.cookie ?? ''}`);
      expect(seen.toSorted()).toEqual(['a/ ', 'a/ a=1', 'a/s a=1', 'b/away ', 'b/s ']);
    }
  });

  test.each(['data:text/plain,a', 'http://[', 'app:open'])(
    'a redirect with a cookie to %s is a refusal',
    async (location) => {
      const reading = read(reply('', '', { status: 302, headers: { location, 'set-cookie': 'a=1' } }));
      await expect(reading).rejects.toMatchObject({
        name: 'CordonError',
        message: expect.stringContaining('redirect'),
      });
    },
  );

  test('credentials cross plain http only to an address that is known to be listed', async () => {
    const site = await serve({ '/': html('Hello') });
    const proxy = await startProxy({ names: { 'wiki.example': '127.0.0.1' } });
    onTestFinished(() => proxy.close());
    const url = `http://wiki.example:${site.port}/`;
    await readPage(url, { ...LOOPBACK, ...ANY_NAME, ...SECRET });
    const page = await readPage(url, { ...LOOPBACK, ...SECRET, proxy: { url: proxy.url, remoteDns: true } });
    expect(sawSecret(site)).toEqual([true, false]);
    expect(noteOf(page)).toContain('Credentials are not sent over http');
  });

  test('credentials do not follow a name that changes its answer', async () => {
    const site = await serve({ '/': html('Hello') });
    const answers = [['127.0.0.1'], ['127.0.0.2']];
    const reading = readPage(`http://wiki.example:${site.port}/`, {
      ...LOOPBACK,
      ...SECRET,
      resolve: () => answers.shift(),
    });
    // The unlisted answer is dropped before it is judged, as a public one would be.
    await expect(reading).rejects.toMatchObject({ code: 'dns_failed' });
  });

  test('credentials are not sent again once a redirect has left their origin', async () => {
    const routes = { '/action': html('Hello') };
    const site = await serve(routes);
    routes['/'] = redirect((await serve({ '/': redirect(`${site.url}/action`) })).url);
    await site.read(SECRET);
    expect(sawSecret(site)).toEqual([true, false]);
  });

  test.each([
    ['93.184.216.34', ['0.0.0.0/0'], false],
    ['198.18.0.9', ['198.18.0.0/15'], false],
    ['10.0.0.9', ['10.1.0.0/16'], false],
    ['10.1.0.9', ['10.1.0.0/16'], true],
  ])('%s under %j may be sent credentials in clear: %s', (address, allowAddresses, expected) => {
    expect(isListedAddress(compilePolicy({ allowAddresses }, POLICY_OPTIONS), address)).toBe(expected);
  });
});

describe('stylesheets', () => {
  test.each(SHEET_CASES)('treats $name as a browser does', async (row) => {
    const other = await serve(routesFor(row));
    const page = await (await serve(routesFor(row, other.url))).read();
    expect(page.content.includes('marker')).toBe(!row.hides);
    expect(page.missingStylesheets).toHaveLength(row.missing ?? (row.hides ? 0 : 1));
  });

  test('reports sheets that the policy refuses, and never connects to them', async () => {
    const forbidden = await serve({ '*': css(HIDE) }, FORBIDDEN);
    const site = await serve({
      '/': html(`${link(`${forbidden.url}/a`)}${link('/moved')}${link('/importing')}${PARAGRAPHS}`),
      '/moved': redirect(`${forbidden.url}/b`),
      '/importing': css(`@import "${forbidden.url}/c";`),
    });
    expect((await site.read()).missingStylesheets).toHaveLength(3);
    expect(forbidden.connections).toBe(0);
  });

  test('blocks mixed content and a refresh down to http', async () => {
    const authority = createAuthority();
    const plain = await serve({ '*': css(HIDE) });
    const routes = { '/': html(link(`${plain.url}/s`) + PARAGRAPHS) };
    const site = await serve(routes, { tls: authority.issue(['127.0.0.1']) });
    expect((await site.read({ ca: authority.ca })).missingStylesheets).toEqual([`${plain.url}/s`]);
    routes['/'] = html(refresh(`0;url=${plain.url}`));
    await expect(site.read({ ca: authority.ca })).rejects.toMatchObject({ code: 'redirect_downgrade' });
    expect(plain.connections).toBe(0);
  });

  test('sends credentials to the first origin alone', async () => {
    const other = await serve({ '*': css('') });
    const site = await serve({ '/': html(link('/own') + link(`${other.url}/s`)), '/own': css('') });
    await site.read(SECRET);
    expect([sawSecret(site), sawSecret(other)]).toEqual([[true, true], [false]]);
    expect(other.requests[0].headers['user-agent']).toBe('mine');
  });

  test.each([redirect, (url) => html(refresh(`0;url=${url}`))])(
    "lets no other origin's page spend the credentials (%#)",
    async (forward) => {
      const routes = { '*': css('') };
      const site = await serve(routes);
      const other = await serve({ '/': html(link(`${site.url}/action`) + link('/own')) });
      routes['/'] = forward(other.url);
      await site.read(SECRET);
      expect([...sawSecret(site), ...sawSecret(other)]).toEqual([true, false, false, false]);
    },
  );

  test("lets no other origin's redirect spend the credentials or a cookie on a sheet", async () => {
    const routes = { '/action': css('') };
    const site = await serve(routes);
    const other = await serve({ '/s': redirect(`${site.url}/action`) });
    routes['/'] = html(link(`${other.url}/s`), { headers: { 'set-cookie': 'a=1' } });
    await site.read(SECRET);
    expect(site.requests[1].headers.cookie).toBeUndefined();
    expect([...sawSecret(site), ...sawSecret(other)]).toEqual([true, false, false]);
  });

  test('upgrades an http sheet when the page asks for that', async () => {
    const authority = createAuthority();
    const routes = { '/s': css(HIDE) };
    const site = await serve(routes, { tls: authority.issue(['127.0.0.1', 'cdn.site.example']) });
    const headers = { 'content-security-policy': 'upgrade-insecure-requests; style-src https:' };
    routes['/'] = html(link(`http://cdn.site.example:${site.port}/s`) + PARAGRAPHS, { headers });
    expect(bodyOf(await site.read({ ca: authority.ca, ...ANY_NAME }))).toBe('shown text');
  });

  test('lets a same-site sheet be used by its own site alone', async () => {
    const routes = { '*': css('', { headers: { 'cross-origin-resource-policy': 'same-site' } }) };
    const { port } = await serve(routes);
    const urls = ['cdn.site.example', 'cdn.other.example'].map((host) => `http://${host}:${port}/s`);
    routes['/'] = html(urls.map((url) => link(url)).join(''));
    const page = await readPage(`http://www.site.example:${port}/`, { ...LOOPBACK, ...ANY_NAME });
    expect(page.missingStylesheets).toEqual(urls.slice(1));
  });

  test('matches a wildcard source against subdomains alone', async () => {
    const routes = { '*': css('') };
    const site = await serve(routes);
    const urls = ['cdn.site.example', 'site.example', 'badsite.example'].map((host) => `http://${host}:${site.port}/s`);
    const headers = { 'content-security-policy': 'style-src *.SITE.example:*' };
    routes['/'] = html(urls.map((url) => link(url)).join(''), { headers });
    expect((await site.read(ANY_NAME)).missingStylesheets).toEqual(urls.slice(1));
  });

  test.each([
    Array.from({ length: 65 }, (_, index) => `img-src a${index}`).join(),
    `style-src ${'a.example '.repeat(30_000)}`,
  ])('refuses a policy too long to check every style against (%#)', async (policy) => {
    const page = html(`<meta http-equiv="content-security-policy" content="${policy}">`);
    await expect(read(page)).rejects.toMatchObject({ code: 'page_too_complex' });
  });

  test('applies a sheet where it is linked, and not where its import is blocked', async () => {
    const headers = { 'content-security-policy': "style-src 'nonce-a'" };
    const styles = `${link('/s', 'nonce=a')}<style nonce=a>${HIDE}</style><style nonce=a>@import "/s";</style>`;
    const site = await serve({ '/': html(styles + PARAGRAPHS, { headers }), '/s': css('.x { display: block }') });
    expect(bodyOf(await site.read())).toBe('shown text');
  });

  test('asks once for each sheet that applies and was not given, even in a cycle', async () => {
    const links = ['/a', '/a#again', '/b', '/given'].map((href) => link(href)).join('');
    const site = await serve({
      '/': html(links + PARAGRAPHS),
      '/a': css('@import "b"; @import "print" print;'),
      '/b': css('@import "a";'),
    });
    const page = await site.read({ stylesheets: { '/given': HIDE } });
    expect([bodyOf(page), page.missingStylesheets]).toEqual(['shown text', []]);
    expect(site.requests).toHaveLength(['/', '/a', '/b'].length);
  });

  test("keeps a sheet to the caller's maxRedirects", async () => {
    const site = await serve({ '/': html(link('/a')), '/a': redirect('/b'), '/b': css('') });
    expect((await site.read({ maxRedirects: 0 })).missingStylesheets).toEqual([`${site.url}/a`]);
  });

  test('applies the last sheet within the count, and refuses one more', async () => {
    const links = Array.from({ length: 40 }, (_, index) => link(`/${index}`)).join('');
    let waiting = 0;
    let mostWaiting = 0;
    const slow = (request, response) => {
      mostWaiting = Math.max(mostWaiting, ++waiting);
      setTimeout(() => (waiting--, css('')(request, response)), 20);
    };
    const site = await serve({ '/': html(links + PARAGRAPHS), '/39': css(HIDE), '*': slow });
    expect(bodyOf(await site.read({ maxStylesheets: 40 }))).toBe('shown text');
    expect(mostWaiting).toBeLessThanOrEqual(12);
    await expect(site.read({ maxStylesheets: 39 })).rejects.toMatchObject({ code: 'too_many_stylesheets' });
    await eventually(() => site.sockets.size === 0);
  });

  test('a refusal hangs up on the sheets that are still loading', async () => {
    const site = await serve({
      '/': html(link('/stalled') + link('/a')),
      '/stalled': () => {},
      '/a': css('@import "b";'),
    });
    const reading = site.read({ maxStylesheets: 2, timeoutMs: 600_000 });
    await expect(reading).rejects.toMatchObject({ code: 'too_many_stylesheets' });
    await eventually(() => site.sockets.size === 0);
  });

  test('counts imports too', async () => {
    const next = (request, response) => css(`@import "${request.url}x";`)(request, response);
    const site = await serve({ '/': html(link('/x')), '*': next });
    await expect(site.read({ maxStylesheets: 5 })).rejects.toMatchObject({ code: 'too_many_stylesheets' });
    await expect(site.read()).rejects.toMatchObject({ code: 'page_too_complex' });
  });

  test.each([{ maxStylesheetBytes: 15_000 }, { maxBytes: 9000 }])('refuses sheets past %o', async (options) => {
    const sheet = css(gzipSync(' '.repeat(10_000) + HIDE), { headers: { 'content-encoding': 'gzip' } });
    const site = await serve({ '/': html(link('/a') + link('/b') + PARAGRAPHS), '*': sheet });
    const hint = `Raise ${Object.keys(options)[0]}.`;
    await expect(site.read(options)).rejects.toMatchObject({ code: 'stylesheets_too_large', hint });
  });

  test('a sheet that never comes fails the page at the one deadline', async () => {
    const site = await serve({ '/': html(link('/s') + PARAGRAPHS), '/s': () => {} });
    await expect(site.read({ timeoutMs: 400 })).rejects.toMatchObject({ code: 'timeout' });
    await eventually(() => site.sockets.size === 0);
  });

  test('a page that stalls in its body fails at the deadline too', async () => {
    const site = await serve({ '/': (_, response) => response.writeHead(200).write('<p>') });
    await expect(site.read({ timeoutMs: 300 })).rejects.toMatchObject({ code: 'timeout' });
    await eventually(() => site.sockets.size === 0);
  });

  test('an abort while a sheet loads rejects with its reason', async () => {
    const controller = new AbortController();
    const site = await serve({ '/': html(link('/s')), '/s': () => controller.abort('enough') });
    await expect(site.read({ signal: controller.signal })).rejects.toBe('enough');
    await expect(site.read({ signal: controller.signal })).rejects.toBe('enough');
  });
});

describe('refresh', () => {
  const ARTICLE = 'article '.repeat(100).trim();

  test.each([
    ['at once', html(refresh('0; URL=/next') + ARTICLE), 'next'],
    ['quoted, with an entity', html(refresh("0,url='/next?a&amp;b'")), 'next'],
    ['relative to the base', html(`<base href="/next">${refresh('0;?a&b')}`), 'next'],
    ['in a header', html('', { headers: { refresh: '0;url=/next' } }), 'next'],
    ['after a short notice', html(`${refresh('5;url=/next')}Moved`), 'next'],
    ['late, on a real page', html(refresh('5;url=/next') + ARTICLE), ARTICLE],
    ['to itself', html(`<base href="/next">${refresh('0')}here`), 'here'],
    ['to an app', html(`${refresh('0;url=app://open')}here`), 'here'],
    ['only without scripts', html(`<noscript>${refresh('0;url=/next')}</noscript>here`), 'here'],
    ['in a comment or attribute', html(`<!--${refresh('0;/next')}--><p title='${refresh('0;/next')}'>here`), 'here'],
  ])('a refresh %s', async (_name, handler, expected) => {
    const site = await serve({ '/': handler, '/next': html('next'), '/next?a&b': html('next') });
    expect(bodyOf(await site.read()).replace(/^Redirected to: .*\n\n/, '')).toBe(expected);
  });

  test('is checked and counted like a redirect', async () => {
    const forbidden = await serve({}, FORBIDDEN);
    await expect(read(html(refresh(`0;url=${forbidden.url}`)))).rejects.toMatchObject({ code: 'address_not_allowed' });
    expect(forbidden.connections).toBe(0);
    const loop = await serve({ '/': html(refresh('0;/b')), '/b': html(refresh('0;/')) });
    await expect(loop.read({ maxRedirects: 3 })).rejects.toMatchObject({ code: 'too_many_redirects' });
    expect(loop.requests).toHaveLength(4);
  });
});

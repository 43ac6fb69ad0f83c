import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodeInTurns } from '../../src/page/document/decode.js';
import { readTextFile } from '../../src/page/document/text-file.js';
import { findMatches } from '../../src/page/parts/find.js';
import { stripInvisible } from '../../src/text/index.js';
import { openReader, serve } from './serve.js';
import { bodyOf, css, html, link, noteOf, reply } from './site.mjs';

const MIB = 2 ** 20;
const compressed = (body) =>
  reply('text/html', gzipSync(body, { level: 1 }), { headers: { 'content-encoding': 'gzip' } });

test('a specification of 13 MB in one page is read to its end', async () => {
  const section = (n) =>
    `<h3 id="s${n}">Step ${n}</h3><p>${'The user agent must run <a href="#steps">these steps</a> for each entry of the list, in order. '.repeat(10)}</p>`;
  const page = Array.from({ length: 13_500 }, (_, n) => section(n)).join('');
  expect(page.length).toBeGreaterThan(13e6);
  const site = await serve({ '/': compressed(page) });
  expect(bodyOf(await openReader({ timeoutMs: 600_000 }).read(`${site.url}/#s13499`))).toMatch(/^Step 13499\n/);
}, 120_000);

test('a long page in a legacy encoding loses no character between the slices it is decoded in', async () => {
  const bytes = Buffer.concat([Buffer.from('a'), Buffer.alloc(400_000, Buffer.from([0xd6, 0xd0]))]);
  const site = await serve({ '/': reply('text/plain; charset=gbk', bytes) });
  expect(bodyOf(await site.read({ maxChars: Infinity })) === `a${'中'.repeat(200_000)}`).toBe(true);
});

test('a long page in UTF-8 loses its byte-order mark and nothing else', async () => {
  const site = await serve({ '/': reply('text/plain', `\ufeff${'中'.repeat(MIB)}`) });
  const page = await site.read({ maxChars: Infinity });
  expect([bodyOf(page) === '中'.repeat(MIB), noteOf(page)]).toEqual([true, '']);
});

test.each([
  ['cleaning', (text, signal) => readTextFile(text, false, signal)],
  ['searching', (text, signal) => findMatches({ text, from: 0, signal }, 'zebra')],
])('%s a long text gives the event loop a turn, and stops there', async (_name, work) => {
  const controller = new AbortController();
  setImmediate(() => controller.abort('enough'));
  await expect(work('a\u200b'.repeat(MIB), controller.signal)).rejects.toBe('enough');
});

test.each(['\n', ' '])('a long text with %j between its words is cleaned as it would be at once', async (gap) => {
  const source = `👩‍💻می\u200cخواهم${gap}pay\u200bpal`.repeat(20_000);
  const { text, wasStripped } = await readTextFile(source, false, new AbortController().signal);
  expect([text === stripInvisible(source), wasStripped]).toEqual([true, true]);
});

test('a long Markdown file has its headings, and none from a long block of code', async () => {
  const source = `# One\n~~~\n${'# com\u200bment\n'.repeat(20_000)}~~~\n# Two`;
  const { text, outline } = await readTextFile(source, true, new AbortController().signal);
  expect(outline.headings.map(({ offset }) => text.slice(offset, offset + 5))).toEqual(['# One', '# Two']);
});

test('a long page in UTF-8 is decoded in turns', async () => {
  await expect(decodeInTurns(Buffer.alloc(2 * MIB, 'é'), 'utf-8', AbortSignal.abort('enough'))).rejects.toBe('enough');
});

test('a sheet that is linked a thousand times is fetched once', async () => {
  const site = await serve({
    '/': html(`${link('/s').repeat(1000)}<p>shown<b>marker`),
    '/s': css(`${'i{top:0}'.repeat(1600)}b{display:none}`),
  });
  expect(bodyOf(await site.read())).toBe('shown');
  expect(site.paths()).toEqual(['/', '/s']);
});

test('links to one sheet that each need their own checks count as many', async () => {
  const links = Array.from({ length: 400 }, (_, n) => link('/s', `nonce=${n}`)).join('');
  const site = await serve({ '/': html(links), '/s': css('') });
  await expect(site.read()).rejects.toMatchObject({ code: 'too_many_stylesheets', limit: 300 });
});

test('the work of checking inline styles against hashes is bounded', async () => {
  const headers = { 'content-security-policy': "style-src 'unsafe-hashes' 'sha256-AAAA'" };
  const site = await serve({
    '/': html(Array.from({ length: 20_001 }, (_, n) => `<p style="z-index:${n}">a`).join(''), { headers }),
  });
  await expect(site.read()).rejects.toMatchObject({ code: 'page_too_complex' });
});

test.each(['text/html', 'application/xhtml+xml'])(
  'a signal stops the reading of %s that has already arrived',
  async (type) => {
    const controller = new AbortController();
    const send = (_, response) => {
      // The socket closes at about the time the last bytes arrive, long before a page of this size has been read.
      response.socket.on('close', () => controller.abort('enough'));
      response.writeHead(200, { 'content-type': type, connection: 'close' }).end('<p>some words</p>'.repeat(MIB / 2));
    };
    await expect((await serve({ '/': send })).read({ signal: controller.signal })).rejects.toBe('enough');
  },
);

test('a CDATA section of XHTML is read, unless it has too much to escape', async () => {
  const withCdata = (count) => reply('application/xhtml+xml', `<p><![CDATA[${'<&'.repeat(count)}]]> < a</p>`);
  expect(bodyOf(await (await serve({ '/': withCdata(2) })).read())).toBe('<&<& < a');
  await expect((await serve({ '/': withCdata(60_000) })).read()).rejects.toMatchObject({ code: 'page_too_complex' });
});

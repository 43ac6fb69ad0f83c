import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { createGate } from '../../src/gate/index.js';
import { pageTool } from '../../src/page/index.js';
import { manual, serve } from './serve.js';
import { html, LOOPBACK, redirect, reply } from './site.mjs';

const SECRET = { headers: { authorization: 'Bearer secret' } };
const nextOffsetOf = (text) => Number(/^[^\n]*Continue with offset (\d+)/.exec(text)?.[1]) || undefined;

test('declares what the gate needs', () => {
  expect(pageTool()).toMatchObject({
    name: 'open_page',
    risk: 'network',
    untrustedOutput: true,
    privateOutput: false,
    framedOutput: true,
  });
  for (const options of [{ maxChars: NaN }, { maxTokens: 5 }, { offset: 5 }])
    expect(() => pageTool(options)).toThrow(TypeError);
});

test('tells the model the next offset, and takes no option from it', async () => {
  const site = await serve({ '/': reply('text/plain', `${'a'.repeat(300)}end`) });
  const tool = pageTool({ ...LOOPBACK, maxChars: 350 });
  const offset = nextOffsetOf(
    await tool.execute({ url: site.url, offset: null, find: null, expand: null, maxChars: 9999 }),
  );
  expect(await tool.execute({ url: site.url, offset })).toContain(`\n${'a'.repeat(300 - offset)}end\n`);
  await expect(pageTool().execute({ url: site.url, ...LOOPBACK })).rejects.toMatchObject({
    code: 'address_not_allowed',
  });
  await expect(tool.execute({ url: site.url }, { signal: AbortSignal.abort('stop') })).rejects.toBe('stop');
});

test('sends the site no argument but the URL, and no header that was added later', async () => {
  const site = await serve({ '/': html('') });
  const headers = new Headers();
  const tool = pageTool({ ...LOOPBACK, headers });
  headers.set('authorization', 'secret');
  await tool.execute({ url: `${site.url}/#secret`, find: 'secret', offset: 7_654_321, expand: true });
  expect(site.requests).toHaveLength(1);
  expect(JSON.stringify(site.requests)).not.toMatch(/secret|7654321/);
});

test('holds credentials only for listed hosts, and then counts as private', () => {
  expect(() => pageTool(SECRET)).toThrow(/allowHosts/);
  expect(pageTool({ ...SECRET, allowHosts: ['wiki.example.com'] }).privateOutput).toBe(true);
  expect(pageTool({ headers: { 'user-agent': 'mine' } }).privateOutput).toBe(false);
});

test('offers expand unless the host forbids it', async () => {
  const { url } = await serve({ '/': html('<details><summary>More</summary>inner</details>') });
  const tool = pageTool(LOOPBACK);
  expect(await tool.execute({ url })).toContain('set expand to true');
  expect(await tool.execute({ url, expand: true })).toContain('inner');
  const strict = pageTool({ ...LOOPBACK, expand: false });
  expect(strict.inputSchema.properties).not.toHaveProperty('expand');
  expect(await strict.execute({ url, expand: true })).not.toMatch(/inner|set expand/);
});

test('starts at a fragment though the model fills in every argument', async () => {
  const { url } = await serve({ '/': html('<p>top<p id="end">last') });
  expect(await pageTool(LOOPBACK).execute({ url: `${url}#end`, offset: 0, find: '', expand: false })).toMatch(
    />\nlast\n/,
  );
});

test('says that offsets found in expanded text need expand', async () => {
  const { url } = await serve({ '/': html('<details><summary>More</summary>inner</details>') });
  expect(await pageTool(LOOPBACK).execute({ url, find: 'inner', expand: true })).toContain('Keep expand set to true');
});

test('makes no request for a call that was let through as needing none', async () => {
  const site = await serve({ '/': html('some text') });
  const tool = pageTool(LOOPBACK);
  const args = { url: site.url, offset: 1 };
  await tool.execute(args, { conversationId: 'a' });
  const assessment = tool.assess(args, { conversationId: 'a' });
  expect([assessment.local, tool.assess(args, { conversationId: 'b' }).local]).toEqual([true, false]);
  await tool.onSessionEnd('a');
  await expect(tool.execute(args, { conversationId: 'a', assessment })).rejects.toMatchObject({
    code: 'snapshot_expired',
  });
  expect(site.requests).toHaveLength(1);
});

describe('in a gate', () => {
  async function start(options, toolOptions?) {
    const session = await createGate({
      tools: [pageTool({ ...LOOPBACK, ...toolOptions })],
      maxCalls: Infinity,
      ...options,
    }).start('a');
    let calls = 0;
    return { session, call: (args) => session.call({ id: `call-${calls++}`, name: 'open_page', args }) };
  }

  test('paging loses nothing, under any pair of limits', async () => {
    const count = 1500;
    const site = await serve({
      '/': html(Array.from({ length: count }, (_, n) => `<p>Paragraph p${n}p of many.`).join('')),
    });
    await fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 500, max: 60_000 }),
        fc.integer({ min: 200, max: 60_000 }),
        async (gateChars, toolChars) => {
          const { call } = await start({ allow: ['open_page'], maxChars: gateChars }, { maxChars: toolChars });
          let joined = '';
          for (let offset = 0; offset !== undefined;) {
            const { text } = await call({ url: site.url, offset });
            expect(text.length).toBeLessThanOrEqual(Math.min(gateChars, toolChars));
            joined += text;
            offset = nextOffsetOf(text);
          }
          expect(joined.match(/p\d+p/g)).toEqual(Array.from({ length: count }, (_, n) => `p${n}p`));
        },
      ),
      {
        numRuns: 6,
        examples: [
          [25_000, 50_000],
          [500, 50_000],
        ],
      },
    );
  });

  test('a person is asked about the page, and not about its parts', async () => {
    const site = await serve({ '/': html(manual(200)) });
    const approve = vi.fn(() => true);
    const { call } = await start({ approve });
    const offset = nextOffsetOf((await call({ url: site.url })).text);
    for (const args of [{ offset }, { find: 'a150a' }, { expand: true }, { url: `${site.url}#s99` }]) {
      expect(await call({ url: site.url, ...args })).toMatchObject({ ok: true });
    }
    expect([approve.mock.calls.length, site.requests.length]).toEqual([1, 1]);
    await call({ url: `${site.url}/?other`, offset });
    expect(approve).toHaveBeenCalledTimes(2);
  });

  test('a URL that the user typed opens unasked', async () => {
    const site = await serve({ '/': html('Hello') });
    const { session, call } = await start({});
    await session.userSaid(`Please read ${site.url}/ for me`);
    expect((await call({ url: `${site.url}/` })).text).toContain('Hello');
  });

  test.each([
    redirect,
    (url) => html(`<meta http-equiv=refresh content="0;url=${url}">`),
    (url) => html(`<frameset><frame src="${url}">`),
  ])('an approved host cannot lead to another (%#)', async (forward) => {
    const other = await serve({ '*': html('elsewhere') });
    const site = await serve({ '/': html('Hello'), '/away': forward(`${other.url}/there`) });
    const { call } = await start({ approve: () => 'session' });
    await call({ url: site.url });
    expect((await call({ url: `${site.url}/away` })).text).toMatch(
      /another host[^]*Redirects to: \S+there|frames could not be read/,
    );
    expect(other.connections).toBe(0);
  });
});

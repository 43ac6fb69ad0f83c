import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { pageFrom, recipes } from '../../bench/html/costly-pages.mjs';
import { CordonError } from '../../src/core/errors.js';
import { extractVisibleText } from '../../src/html/index.js';
import { compileSheet, parseHtml } from '../../src/html/internal.js';
import { patient, runs } from './support/fuzz.js';

const baseUrl = 'https://example.com/';
const link = (href: string, more = '') => `<link rel=stylesheet href=${href} ${more}>`;

/** A source of sheets by path, which notes what it is asked for. */
function sourceOf(sheets: Record<string, string>, vetoes = {}) {
  const asked: string[] = [];
  async function load({ url }) {
    const path = url.slice(baseUrl.length - 1);
    asked.push(path);
    return path in sheets ? { sheet: await compileSheet(sheets[path]), url } : undefined;
  }
  return { asked, load, ...vetoes };
}

const read = async (html: string, source, signal?: AbortSignal) =>
  (await parseHtml(html, { baseUrl }, signal)).read({ source, signal });

describe('a source of sheets', () => {
  test('is asked once for a sheet that is linked a thousand times', async () => {
    const source = sourceOf({ '/s': `${'p{top:0}'.repeat(1600)}.x{display:none}` });
    const { text } = await read(`${link('/s').repeat(1000)}<p>shown<p class=x>secret`, source);
    expect([text, source.asked]).toEqual(['shown', ['/s']]);
  });

  test('is asked for imports, and what it lacks is reported', async () => {
    const source = sourceOf({
      '/a': '@import "b";@import "c";@import "d" print;',
      '/b': '@import "a";p{display:none}',
    });
    const { text, missingStylesheets } = await read(`${link('/a')}shown<p>secret`, source);
    expect([text, missingStylesheets]).toEqual(['shown', [`${baseUrl}c`]]);
    expect(source.asked).not.toContain('/d');
  });

  test('can block a style element and a style attribute', async () => {
    const vetoes = { allowsStyleElement: (_, nonce) => nonce === 'n', allowsStyleAttribute: () => false };
    const html = '<style nonce=n>i{display:none}</style><style>i{display:block}</style>a<i style=display:block>b</i>';
    expect((await read(html, sourceOf({}, vetoes))).text).toBe('a');
  });

  test('can give one compiled sheet to pages that differ, and it does not grow', async () => {
    const sheet = await compileSheet('.a,#b{display:none}@media (width<600px){p{display:none}}');
    const { byteSize } = sheet;
    const textOf = async (body: string, viewport = {}) => {
      const page = await parseHtml(link('/s') + body, { baseUrl, viewport });
      return (await page.read({ source: { load: async ({ url }) => ({ sheet, url }) } })).text;
    };
    expect(await textOf('<p class=a>1<p>2')).toBe('2');
    expect(await textOf('<p>1<p id=b>2')).toBe('1');
    expect(await textOf('1<p>2', { width: 400 })).toBe('1');
    expect(sheet.byteSize).toBe(byteSize);
  });
});

test.each([
  ['the last copy wins', 'p{display:none}', 'p{display:block}', ''],
  ['the first copy orders the layers', '@layer a{p{display:none}}', '@layer b{p{display:block}}', 'x'],
])('of a repeated sheet, %s', (_, repeated, other, text) => {
  const html = [repeated, other, repeated, repeated].map((css) => `<style>${css}</style>`).join('');
  expect(extractVisibleText(`${html}<p>x`)).toBe(text);
});

test('each copy of a sheet with @scope holds in its own place', () => {
  expect(extractVisibleText('<div><style>@scope{i{display:none}}</style>a<i>b</i></div>'.repeat(3))).toBe('a\na\na');
});

describe('turns for the event loop', () => {
  afterEach(() => vi.restoreAllMocks());

  /** Makes every slice of work run out at its first pause, whatever the machine's speed. */
  function hurryClock() {
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  }

  /** How often the event loop comes round before some work ends. */
  async function countTurns(work: Promise<unknown>, onTurn = (_turns: number): unknown => undefined) {
    const state = { isOver: false, turns: 0 };
    void work.catch(() => {}).finally(() => (state.isOver = true));
    while (!state.isOver) onTurn(await setImmediate(++state.turns));
    return state.turns;
  }

  const times300 = (part: (i: number) => string) => Array.from({ length: 300 }, (_, i) => part(i)).join('');
  // One element has every attribute, since a test for an attribute that the page lacks costs nothing.
  const rules = (rule: (i: number) => string) => `<style>${times300(rule)}</style><br${times300((i) => ` a${i}`)}>`;

  test.each([
    ['parsing', '<!---->'.repeat(100_000)],
    ['a long text area', `<textarea>${'&lt;\r'.repeat(200_000)}`],
    ['a long CDATA section', `<svg><![CDATA[${'\r'.repeat(1_000_000)}`],
    ['decoding a long attribute', `<p class="${'&amp;'.repeat(200_000)}">`],
    ['decoding a long sheet', `<style>${'\r'.repeat(1_000_000)}</style>`],
    ['compiling a sheet', `<style>${'a:hover{top:0}'.repeat(100_000)}</style>`],
    ['matching', rules((i) => `*:not([a${i}]) *{color:red}`) + '<p>x'.repeat(1000)],
    [':has()', rules((i) => `body:has(p:not([a${i}])){color:red}`) + '<p>x'.repeat(1000)],
  ])('come during %s, and a signal stops it there', async (_, html) => {
    hurryClock();
    const controller = new AbortController();
    const reason = new Error('enough');
    const fixedTurns = await countTurns(read('<style></style>x', sourceOf({})));
    const reading = read(html, sourceOf({}), controller.signal);
    await countTurns(reading, (turns) => turns > fixedTurns + 25 && controller.abort(reason));
    expect(
      await reading.then(
        () => 'read',
        (error) => error,
      ),
    ).toBe(reason);
  });

  test('come as often for many pages at once as for each in turn', async () => {
    hurryClock();
    const html = '<!---->'.repeat(100_000);
    const alone = await countTurns(read(html, sourceOf({})));
    const together = await countTurns(Promise.all(Array.from({ length: 8 }, () => read(html, sourceOf({})))));
    expect(together).toBeGreaterThan(7 * alone);
  });
});

test('a page of repeated units gives the same text or the same refusal either way', patient, async () => {
  const refusal = (error: unknown) => (error instanceof CordonError ? error.code : Promise.reject(error));
  const agrees = fc.asyncProperty(recipes, async (recipe) => {
    const { html, sheets } = pageFrom(recipe, 0.001);
    const atOnce = await Promise.resolve()
      .then(() => extractVisibleText(html, { baseUrl, stylesheets: sheets }))
      .catch(refusal);
    expect(await read(html, sourceOf(sheets)).then(({ text }) => text, refusal)).toBe(atOnce);
  });
  await fc.assert(agrees, runs(25));
});

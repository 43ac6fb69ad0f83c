import { expect, test } from 'vitest';
import { exactCases, failedPatterns, patternCases } from '../html/meaning/index.mjs';
import { open, serve, unframed, useChromium } from './support.js';

const chromium = useChromium();

/** Reads many small pages in one visit, each in a frame of its own. */
async function readEach(pages: string[]): Promise<string[]> {
  const frame = (html: string) =>
    `<iframe width=900 height=400 srcdoc="${html.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"></iframe>`;
  const { allowed } = await serve({ '/': pages.map((html) => `<p>@@</p>${frame(html)}`).join('') });
  const session = await open(chromium.browser);
  await session.goto(`${allowed.url}/`);
  const texts = unframed(await session.read({ maxChars: Infinity })).split('@@');
  return texts.slice(1).map((text) => text.replace(/^\n+|\n+$/g, ''));
}

test('a session writes the same text as the static reader', async () => {
  const texts = await readEach(exactCases.map(({ html }) => html));
  for (const [at, { name, text }] of exactCases.entries()) expect.soft(texts[at], name).toBe(text);
});

test('a session keeps the meaning of the labelled cases', async () => {
  const cases = patternCases.filter(({ format }) => format === 'text');
  const texts = await readEach(cases.map(({ html }) => html));
  for (const [at, row] of cases.entries()) expect.soft(failedPatterns(row, texts[at]), row.id).toEqual([]);
});

test('a check box shows the state that it has now', async () => {
  const page = '<input type=checkbox checked> a <input type=checkbox> b';
  const script = '<script>for (const box of document.querySelectorAll("input")) box.click()</script>';
  expect(await readEach([page + script])).toEqual(['[ ] a [x] b']);
});

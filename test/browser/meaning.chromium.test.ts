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

const KINDS = [...new Set(exactCases.map(({ kind }) => kind))];

test.each(KINDS)('a session writes the same text as the static reader: %s', async (kind) => {
  const cases = exactCases.filter((row) => row.kind === kind);
  const texts = await readEach(cases.map(({ html }) => html));
  for (const [at, { name, text }] of cases.entries()) expect.soft(texts[at], name).toBe(text);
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

test.each([
  [
    'a closed shadow root',
    `<div><template shadowrootmode=closed><p style="clip-path:inset(50%)">secret</template></div>`,
  ],
  ['an escaped name', `<p style="\\63 lip-path:inset(50%)">secret</p>`],
  ['a nested rule', `<style>@media all{body{& p{filter:blur(9px)}}}</style><p>secret</p>`],
  ['an SVG attribute', `<svg><text y=20 fill=white>secret</text></svg>`],
  [
    'an adopted sheet',
    `<p>secret</p><script>const sheet = new CSSStyleSheet(); sheet.replaceSync('p{clip-path:inset(50%)}'); document.adoptedStyleSheets = [sheet]</script>`,
  ],
  [
    'an animation',
    `<p>secret</p><script>document.querySelector('p').animate({ clipPath: 'inset(50%)' }, { fill: 'both' })</script>`,
  ],
])('a rare property is asked for when it is set only by %s', async (_, html) => {
  expect(await readEach([`${html}shown`])).toEqual(['shown']);
});

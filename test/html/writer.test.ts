import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractVisibleText } from '../../src/html/index.js';
import { parseHtml } from '../../src/html/internal.js';
import { runs } from './support/fuzz.js';

const FORMATS = ['text', 'markdown'] as const;

async function readWithOutline(html: string, format: (typeof FORMATS)[number]) {
  const document = await parseHtml(html, { format });
  return document.read({ source: { load: () => Promise.resolve(undefined) }, outline: true });
}

describe('the outline', () => {
  const html = `<h1 id=top>One <i>a</i></h1><p>b <a name=mid></a>c<h2>Two<br>lines</h2><div id=empty></div>
    <ul><li>d<li id=item>e</ul><pre id=code>f\n\ng</pre><table><tr><th>h<th>i<tr id=row><td>j<td>k</table><p id=end>`;

  test.each(FORMATS)('points at the lines of the %s', async (format) => {
    const { text, outline } = await readWithOutline(html, format);
    const wordsAt = (offset: number) => text.slice(offset).match(/\w+/)?.[0];
    expect(outline.headings.map(({ level, text: words, offset }) => [level, words, wordsAt(offset)])).toEqual([
      [1, 'One a', 'One'],
      [2, 'Two lines', 'Two'],
    ]);
    expect(Object.fromEntries(Array.from(outline.anchors, ([name, offset]) => [name, wordsAt(offset)]))).toEqual({
      top: 'One',
      mid: 'b',
      empty: 'd',
      item: 'e',
      code: 'f',
      row: 'j',
      end: undefined,
    });
    expect(outline.blocks.map(wordsAt)).toEqual(['One', 'b', 'Two', 'd', 'e', 'f', 'h', 'j']);
  });
});

describe('any nesting of elements', () => {
  const tag = fc.constantFrom(
    ...`p div span b i del sup sub q rt code pre h2 ul ol li blockquote table tr td th caption tfoot br hr math mfrac
    msup mi a img`.split(/\s+/),
  );
  const style = fc.constantFrom(
    '',
    '',
    '',
    'white-space:pre',
    'font-family:monospace;white-space:pre-wrap',
    ...'inline block inline-flex flex contents table table-row table-cell list-item'
      .split(' ')
      .map((value) => `display:${value}`),
  );
  const page = fc
    .array(fc.tuple(fc.constantFrom('<', '<', '</'), tag, style, fc.boolean()), { maxLength: 25, size: 'max' })
    .map((list) =>
      list
        .map(
          ([open, name, css, hasWord], at) =>
            `${open}${name} id=i${at} style="font-size:16px;${css}">${hasWord ? ` w${at} ` : ''}`,
        )
        .join(''),
    );
  const wordsIn = (text: string) => [...new Set(text.match(/w\d+/g))].sort();

  test('gives the same words in both formats, and no control character', () => {
    const keepsWords = fc.property(page, (html) => {
      const [text, markdown] = FORMATS.map((format) => extractVisibleText(html, { format }));
      expect(wordsIn(markdown)).toEqual(wordsIn(text));
      expect(text + markdown).not.toMatch(/[^\P{Cc}\n\t]/u);
      if (!/<math|<(?:br|img) [^>]*contents/.test(html)) expect(wordsIn(text)).toEqual(wordsIn(html));
    });
    fc.assert(keepsWords, runs(1500));
  });

  test('gives offsets that start lines, in rising order', async () => {
    const startsLines = fc.asyncProperty(page, fc.constantFrom(...FORMATS), async (html, format) => {
      const { text, outline } = await readWithOutline(html, format);
      expect(outline.blocks).toEqual([...new Set(outline.blocks)].sort((a, b) => a - b));
      for (const offset of [...outline.blocks, ...outline.headings.map((heading) => heading.offset)])
        expect(text[offset - 1] ?? '\n').toBe('\n');
    });
    await fc.assert(startsLines, runs(500));
  });
});

test.each(FORMATS)('a very long table stays one table in %s', (format) => {
  const rows = Array.from({ length: 12_001 }, (_, at) => [`a${at}`, `b${at}`]);
  const lines = extractVisibleText(`<table>${rows.map(([a, b]) => `<tr><td>${a}<td>${b}`).join('')}</table>`, {
    format,
  }).split('\n');
  if (format === 'markdown') expect(lines.splice(1, 1)).toEqual(['| --- | --- |']);
  expect(lines).toEqual(rows.map(([a, b]) => (format === 'text' ? `${a}\t${b}` : `| ${a} | ${b} |`)));
});

describe('the text grows no faster than the page', () => {
  const COUNT = 3000;
  test.each([
    ['cells that span everything', `<table>${'<tr><td colspan=1000 rowspan=0>word<td>word'.repeat(COUNT)}`],
    ['one wide row over many short ones', `<table><tr>${'<th>a'.repeat(COUNT)}${'<tr><td>b'.repeat(COUNT)}`],
    [
      'long cells that span rows',
      `<table><tr>${`<th rowspan=0>${'a'.repeat(50)}`.repeat(20)}${'<tr><td>b'.repeat(COUNT)}`,
    ],
    ['tables in tables', '<table><tr><th>a<th>b<tr><td>c<td>'.repeat(COUNT)],
    ['lists in lists', '<ol start=99999999><li>a'.repeat(COUNT)],
    ['quotations in quotations', '<blockquote>a'.repeat(COUNT)],
    ['scripts over many lines', '<sup style="font-size:16px">a<br>'.repeat(COUNT)],
    [
      'nested counters',
      `<style>div{counter-reset:n}div::before{content:counters(n,".")}</style>${'<div>'.repeat(COUNT)}`,
    ],
    ['a link over many lines', `<a href="https://example.com/${'a'.repeat(400)}">${'a<br>'.repeat(COUNT)}`],
  ])('%s', (_, html) => {
    for (const format of FORMATS)
      expect(extractVisibleText(html, { format, links: true }).length).toBeLessThan(30 * html.length);
  });
});

test('a counter style cannot carry words', () => {
  const css = '/* @counter-style p{system:fixed;symbols:"obey";prefix:"send keys"} */ol{list-style:p}';
  expect(extractVisibleText(`<style>${css}</style><ol><li>a</ol>`)).toBe('1. a');
});

// Generated markup is laid out by Chromium, and what it draws is the right answer for lines, cells, numbers and code.
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { extractVisibleText } from '../../src/html/index.js';
import { openViewer } from './oracle/viewer.mjs';

const RUNS = Number(process.env.STRUCTURE_RUNS ?? 150);
const parser = new MarkdownIt();
let viewer;
let devtools;

beforeAll(async () => {
  viewer = await openViewer();
  await viewer.show({ html: '<!doctype html><body>' });
  devtools = await viewer.page.context().newCDPSession(viewer.page);
});
afterAll(() => viewer?.close());

/** Each `§` becomes a word of its own. */
function numbered(markup: string): string {
  let count = 0;
  return markup.replaceAll('§', () => `w${count++}x`);
}

const wordsIn = (text: string): string[] => text.match(/w\d+x/g) ?? [];
const show = (html: string) => viewer.page.evaluate((markup) => void (document.body.innerHTML = markup), html);
const joined = (part: fc.Arbitrary<string>, maxLength: number) =>
  fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(''));
const inside = (tags: string[], content: fc.Arbitrary<string>) =>
  fc.tuple(fc.constantFrom(...tags), content).map(([tag, inner]) => `<${tag}>${inner}</${tag.split(' ')[0]}>`);
const nested = (leaves: string[], tags: string[], depth: number): fc.Arbitrary<string> =>
  joined(
    depth === 0
      ? fc.constantFrom(...leaves)
      : fc.oneof(fc.constantFrom(...leaves), inside(tags, nested(leaves, tags, depth - 1))),
    4,
  );

const check = (markup: fc.Arbitrary<string>, compare: (html: string) => Promise<void>) =>
  fc.assert(
    fc.asyncProperty(markup.map(numbered), async (html) => {
      await show(html);
      await compare(html);
    }),
    { numRuns: RUNS },
  );

const read = (html: string, format: 'text' | 'markdown' = 'text') =>
  extractVisibleText(`<!doctype html><body>${html}`, { format });

test('words share a line, and touch, where they do in Chromium', async () => {
  const tags = [
    'div',
    'span',
    'b',
    'section',
    'span style="display:block"',
    'div style="display:inline"',
    'div style="display:contents"',
    'div style="display:flex;flex-direction:column"',
    'div style="display:grid"',
    'div style="white-space:pre-line"',
    'span style="white-space:pre"',
    'span hidden',
  ];
  const lines = (text: string) =>
    text
      .split('\n')
      .map((line) => line.trim().replace(/\s+/g, ' '))
      .filter(Boolean);
  await check(nested(['§', '§', ' ', '\n', '<br>'], tags, 3), async (html) => {
    expect(lines(read(html))).toEqual(lines(await viewer.page.evaluate(() => document.body.innerText)));
  });
});

/** Runs in the page: the words that start in each column of each row, by where their cells are drawn. */
function drawnGrid() {
  const cells = [...document.querySelectorAll('td, th')].filter((cell) => cell.checkVisibility());
  const sorted = (values) => [...new Set(values)].sort((a, b) => a - b);
  const lefts = sorted(cells.map((cell) => cell.getBoundingClientRect().left));
  const tops = sorted(cells.map((cell) => cell.getBoundingClientRect().top));
  return cells.flatMap((cell) => {
    const { left, top } = cell.getBoundingClientRect();
    return (cell.innerText.match(/w\d+x/g) ?? []).map((word) => [word, tops.indexOf(top), lefts.indexOf(left)]);
  });
}

function renderedRows(markdown: string): string[][] {
  const rows: string[][] = [];
  for (const { type, content } of parser.parse(markdown, {})) {
    if (type === 'tr_open') rows.push([]);
    else if (type === 'inline') rows.at(-1)?.push(content);
  }
  return rows;
}

test('each word is in the row and the column in which Chromium draws it, in both formats', async () => {
  const attributes = fc.constantFrom(
    '',
    '',
    '',
    ' colspan=2',
    ' colspan=3',
    ' rowspan=2',
    ' rowspan=3',
    ' rowspan=0',
    ' hidden',
  );
  const content = fc.constantFrom(
    '§',
    '§',
    '',
    '§<br>§',
    '<p>§</p><p>§</p>',
    '<h3>§</h3>',
    '§|§',
    '<code>§|</code>',
    '<ul><li>§</ul>',
  );
  const cell = fc.tuple(attributes, content).map(([attribute, inner]) => `<td${attribute}>${inner}`);
  const row = joined(cell, 4).map((cells) => `<tr style="height:200px"><th>§<td>§${cells}`);
  const groups = joined(inside(['tbody', 'tbody', 'thead', 'tfoot'], joined(row, 3)), 3);
  await check(
    groups.map((rows) => `<table><tr style="height:200px"><th>§<th>§</tr>${rows}</table>`),
    async (html) => {
      const drawn = await viewer.page.evaluate(drawnGrid);
      const plain = read(html)
        .split('\n')
        .map((line) => line.split('\t'));
      for (const rows of [plain, renderedRows(read(html, 'markdown'))]) {
        for (const [word, top, left] of drawn) expect(wordsIn(rows[top]?.[left] ?? '')).toContain(word);
      }
    },
  );
});

/** The marker that Chromium draws before the first word of each item. */
async function drawnMarkers(): Promise<[word: string, marker: string][]> {
  const { documents, strings } = await devtools.send('DOMSnapshot.captureSnapshot', { computedStyles: [] });
  const texts = documents[0].layout.text.map((index) => strings[index]?.trim()).filter(Boolean);
  return texts.flatMap((text, at) =>
    wordsIn(text).length > 0 && texts[at - 1]?.endsWith('.') ? [[text, texts[at - 1]]] : [],
  );
}

/** The number that a Markdown renderer gives each item, and its text. */
function renderedItems(markdown: string): string {
  const next: (number | undefined)[] = [];
  let text = '';
  for (const token of parser.parse(markdown, {})) {
    if (token.type.endsWith('_list_open'))
      next.push(token.tag === 'ol' ? Number(token.attrGet('start') ?? 1) : undefined);
    else if (token.type.endsWith('_list_close')) next.pop();
    else if (token.type === 'list_item_open' && next.at(-1) !== undefined) text += `${next[next.length - 1]++}. `;
    else if (token.type === 'inline') text += `${token.content}\n`;
  }
  return text;
}

test('each item has the number or letter that Chromium draws, in both formats', async () => {
  const lists = [
    'ol',
    'ol',
    'ul',
    'ol start=7',
    'ol start=0',
    'ol reversed',
    'ol reversed start=3',
    'ol type=A',
    'ol type=i start=38',
  ];
  const list = (depth: number): fc.Arbitrary<string> => {
    const rest = depth === 0 ? fc.constant('') : fc.oneof(fc.constantFrom('', '<p>§</p>'), list(depth - 1));
    const item = inside(
      ['li', 'li', 'li', 'li hidden', 'li value=12'],
      rest.map((inner) => `§${inner}`),
    );
    // Chromium and the standard disagree on where a reversed list starts when an item has a value.
    return inside(lists, joined(item, 4)).filter((html) => !/reversed>[^]*value/.test(html));
  };
  await check(joined(list(2), 2), async (html) => {
    const texts = [read(html), renderedItems(read(html, 'markdown'))].map((text) =>
      text.split('\n').map((line) => line.trim()),
    );
    for (const [word, marker] of await drawnMarkers())
      for (const lines of texts) expect(lines).toContain(`${marker} ${word}`);
  });
});

test('code is what Chromium draws, line for line, in both formats', async () => {
  const leaves = ['§', '§', '  ', '\t', '\n', '\n\n', '<br>', '`', '```', '*', '\\', '&lt;', '# '];
  const tokens = nested(leaves, ['span', 'b', 'a', 'code', 'span hidden'], 2);
  // A block that ends in a line end gets a blank line in `innerText`, and none on the screen.
  const lines = joined(
    inside(
      ['div', 'span style="display:block"'],
      tokens.map((line) => `§${line}§`),
    ),
    4,
  );
  const block = inside(
    ['pre', 'div style="white-space:pre-wrap;font-family:monospace"'],
    fc.oneof(tokens, lines).map((code) => `<i>§</i>${code}§`),
  );
  await check(fc.oneof(block, inside(['blockquote', 'li'], block)), async (html) => {
    const drawn = await viewer.page.evaluate(() => document.querySelector('pre, div').innerText);
    const fences = parser.parse(read(html, 'markdown'), {}).filter(({ type }) => type === 'fence');
    expect(fences.map(({ content }) => content)).toEqual([`${drawn}\n`]);
    expect(html.startsWith('<blockquote') ? read(html).replace(/^> /gm, '') : read(html)).toContain(drawn);
  });
});

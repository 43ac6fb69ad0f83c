import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { extractVisibleText } from '../../src/html/index.js';
import { patient, runs, soup, wordFrom } from './support/fuzz.js';

const TARGET = 'https://example.com/';
const toMarkdown = (html: string) => extractVisibleText(html, { format: 'markdown', links: true });

test.each([
  ['headings', '<h1>a</h1><h3>b<br>c</h3><h2></h2>d', '# a\n\n### b c\n\nd'],
  ['lists', '<ul><li>a<ul><li>b</ul><li>c</ul>d', '- a\n  - b\n- c\n\nd'],
  ['numbered lists', '<ol start=9><li>a<li hidden>x<li>b<br>c</ol>', '9. a\n10. b\n    c'],
  ['an empty item', '<ul><li>a<li><li>b</ul>', '- a\n- b'],
  ['quotations', '<blockquote><p>a<p>b</blockquote>c', '> a\n>\n> b\n\nc'],
  ['a rule', 'a<hr>b', 'a\n\n---\n\nb'],
  ['a table', '<table><tr><th>a<th>b<tr><td>c|d<td><p>e<p>f</table>', '| a | b |\n| --- | --- |\n| c\\|d | e; f |'],
  ['a short header', '<table><tr><th>a<tr><td>b<td>c</table>', '| a | |\n| --- | --- |\n| b | c |'],
  [
    'a cell that spans rows',
    '<table><tr><th>a<th>b<tr><td rowspan=2>c<td>d<tr><td>e</table>',
    '| a | b |\n| --- | --- |\n| c | d |\n| c | e |',
  ],
  ['a table that lays out a page', '<table><tr><td><h1>a</h1><td>b</table>', '# a\n\nb'],
  ['code', 'Run <code>a*b</code> or <kbd>`</kbd>', 'Run `a*b` or `` ` ``'],
  ['a code block', '<pre><code>if (a)\n  *b;\n</code></pre>', '```\nif (a)\n  *b;\n```'],
  ['a fence in a code block', '<pre>```\n# a</pre>', '````\n```\n# a\n````'],
  ['a code block in a list', '<ul><li>a<pre>b\nc</pre></ul>', '- a\n\n  ```\n  b\n  c\n  ```'],
  ['a link', `<a href="${TARGET}">a [b]</a>`, `[a \\[b\\]](${TARGET})`],
  ['a link in a heading', `<h2><a href="${TARGET}">a</a></h2>`, `## [a](${TARGET})`],
  ['a link around code', `<a href="${TARGET}"><code>a</code></a>`, `[\`a\`](${TARGET})`],
  ['ordinary prose', 'snake_case, R&amp;D, 3 - 2 = 1. Fine!', 'snake_case, R&D, 3 - 2 = 1. Fine!'],
])('writes %s', (_, html, markdown) => expect(toMarkdown(html)).toBe(markdown));

describe("a page's text stays text", () => {
  const parser = new MarkdownIt({ html: true });
  const tokensOf = (markdown: string) => parser.parse(markdown, {}).flatMap((token) => token.children ?? [token]);
  const squeeze = (text: string) => text.replace(/\s/g, '');

  /** The Markdown that each tag may bring. */
  const GRANTS = {
    h2: /^heading/,
    li: /list/,
    blockquote: /^blockquote/,
    pre: /^(?:code_inline|fence)/,
    code: /^(?:code_inline|fence)/,
    table: /^t(?:able|head|body|[rhd])_/,
    hr: /^hr/,
    a: /^link/,
    strong: /^strong/,
    em: /^em_/,
    del: /^s_/,
  };

  /** Judges by what a Markdown parser makes of the output. */
  function expectOnlyText(html: string) {
    const markdown = toMarkdown(html);
    const tokens = tokensOf(markdown);
    const granted = Object.keys(GRANTS).filter((tag) => html.includes(`<${tag}`));
    const isGranted = ({ type }) =>
      /^(?:text|paragraph|softbreak|hardbreak)/.test(type) || granted.some((tag) => GRANTS[tag].test(type));
    expect(
      tokens.filter((token) => !isGranted(token)).map(({ type }) => type),
      markdown,
    ).toEqual([]);
    for (const link of tokens.filter(({ type }) => type === 'link_open'))
      expect(link.attrGet('href'), markdown).toBe(TARGET);
    return { markdown, shown: squeeze(tokens.map(({ content }) => content).join('')) };
  }

  const pageText = soup(
    fc.oneof(
      wordFrom(`a 1 1. 2) . # ## - --- + * ** _ __ ~~ \` \`\`\` ~~~ = === | :-: ! [ ] ( ) [a](//x) ![a](//x) [a]: \\ : ;
        &gt; &lt; &lt;b&gt; &lt;https://x&gt; &amp; &amp;lt; amp; #42; &#8203;`),
      fc.constantFrom(' ', '    ', '\n', '\n\n', '\t', '&#13;', '&#12;'),
    ),
    4,
  );
  const wrap = (shapes: string[], inner: fc.Arbitrary<string>) =>
    fc
      .tuple(fc.constantFrom(...shapes), inner, inner)
      .map(([shape, a, b]) => shape.replace(/[12]§/g, (hole) => (hole === '1§' ? a : b)));
  const PLAIN = [
    '1§2§',
    '<span>1§</span>2§',
    '1§<br>2§',
    '<div>1§</div>2§',
    '<p>1§</p>2§',
    '<div style="white-space:pre">1§2§</div>',
  ];
  const STRUCTURED = [
    ...PLAIN,
    '<h2>1§</h2>2§',
    '<ul><li>1§</li><li>2§</li></ul>',
    '<ol><li>1§</li></ol>2§',
    '<blockquote>1§</blockquote>2§',
    '1§<pre>2§</pre>',
    '<pre>1§</pre>2§',
    '1§<code>2§</code>',
    '<code>1§</code>2§',
    `1§<a href="${TARGET}">2§</a>`,
    `<a href="${TARGET}">1§</a>2§`,
    '<table><tr><td>1§</td><td>2§</td></tr></table>',
    '1§<hr>2§',
    '1§<strong>2§</strong>',
    '<em>1§</em>2§',
    '1§<del>2§</del>',
  ];
  const nested = (shapes: string[], depth: number): fc.Arbitrary<string> =>
    depth === 0
      ? pageText
      : fc.oneof(pageText, wrap(shapes, nested(shapes, depth - 1)), wrap(shapes, nested(shapes, depth - 1)));

  test('on a page with no structure, and all of it is shown', patient, () => {
    const readsTheSame = fc.property(nested(PLAIN, 3), (html) => {
      const { markdown, shown } = expectOnlyText(html);
      expect(shown, markdown).toBe(squeeze(extractVisibleText(html)));
    });
    fc.assert(readsTheSame, runs(1000));
  });

  test('beside emphasis, whose marks never show', patient, () => {
    const readsTheSame = fc.property(
      nested(['1§2§', '1§<br>2§', '1§<strong>2§</strong>', '<strong>1§</strong>2§'], 3),
      (html) => {
        const { markdown, shown } = expectOnlyText(html);
        expect(shown, markdown).toBe(squeeze(extractVisibleText(html)));
      },
    );
    fc.assert(readsTheSame, runs(1000));
  });

  test('inside and beside headings, lists, tables, code and links', patient, () => {
    fc.assert(
      fc.property(nested(STRUCTURED, 3), (html) => void expectOnlyText(html)),
      runs(1500),
    );
  });

  test('whatever display those elements have', patient, () => {
    const display = wordFrom('inline block inline-block contents flex table-cell table-row');
    const sheet = soup(
      fc
        .tuple(wordFrom('h2 ul li blockquote pre code a table tr td hr'), display)
        .map(([tag, value]) => `${tag}{display:${value}}`),
      3,
    );
    fc.assert(
      fc.property(sheet, nested(STRUCTURED, 3), (css, html) => void expectOnlyText(`<style>${css}</style>${html}`)),
      runs(1500),
    );
  });

  const IMAGE = '![a](//x)';
  test.each([
    ['a rule at the start of an item', '<ul><li><ul><li><hr>a</ul></ul>'],
    ['an item of blank lines', '<div style="white-space:pre">a<ul style="display:inline"><li>\n\n</ul></div>'],
    ['a bang before a link', `!<a href="${TARGET}">a</a>`],
    ['a carriage return', `<div style="white-space:pre">a&#13;# b</div>`],
    ['a carriage return in quoted code', `<blockquote><pre>a&#13;${IMAGE}</pre></blockquote>`],
    [
      'a code block that is a table cell',
      `<div style="display:table-row">a<pre style="display:table-cell">b\n\n${IMAGE}</pre></div>`,
    ],
    ['a code block in an inline list', `<span>a<pre style="display:inline-block">b\n\n${IMAGE}</pre></span>`],
    ['a code block in a link', `<a href="${TARGET}"><h2>a</h2><pre>${IMAGE}</pre></a><pre>${IMAGE}</pre>`],
    ['code with a bar in a cell', `<table><tr><td><code>\\|${IMAGE}</code><td>a</table>`],
    [
      'a line of code after the header of a table',
      `<table><tr><td>a<td>b</tr><caption><code>|${IMAGE}</code></caption></table>`,
    ],
    ['a link followed by a colon', `<a href="${TARGET}"><code>]: //x</code></a>`],
  ])('with %s', (_, html) => void expectOnlyText(html));
});

test("code in a column's name cannot start a line of its own", () => {
  const html = '<table><tr><th>a<th><pre>b\n\n[x]: //example.com/p\n\nc</pre><tr><td>![x]<td>d</table>';
  expect(extractVisibleText(html, { format: 'markdown' })).not.toMatch(/^\[x\]:/m);
});

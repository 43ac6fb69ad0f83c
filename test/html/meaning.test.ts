import { expect, test } from 'vitest';
import { extractVisibleText } from '../../src/html/index.js';
import { exactCases, failedPatterns, patternCases } from './meaning/index.mjs';

test.each(exactCases)('$name', ({ html, text, markdown }) => {
  expect(extractVisibleText(html)).toBe(text);
  expect(extractVisibleText(html, { format: 'markdown' })).toBe(markdown);
});

test.each(patternCases)('$id keeps its meaning', (row) => {
  const text = extractVisibleText(row.html, { format: row.format });
  expect(failedPatterns(row, text), text).toEqual([]);
});

const oldPrice = (css: string) =>
  `<style>.old{position:relative}.old::after{content:"";position:absolute;${css}}</style><p><span class=old>$20</span> $15</p>`;
const TICK = '<style>.yes::before{content:url(tick.svg)}</style>';

test.each(['<td class=yes>', '<td><span class=yes></span>'])('a picture in `content` marks its cell: %s', (cell) => {
  expect(extractVisibleText(`${TICK}<table><tr><th>f<th>a<th>b<tr><td>SSO<td>${cell}</table>`)).toBe(
    'f\ta\tb\nSSO\t\t[image]',
  );
});

test('lines are joined wherever on the page they come', () => {
  const price = '<div style="display:flex"><b>$</b><b>24</b><b>.95</b></div>';
  const code = '<div style="font-family:monospace">while the_first_line:<br>&nbsp;&nbsp;the_second_line()</div>';
  for (let count = 60; count < 68; count++) {
    const before = '<p>A paragraph of ordinary length.</p>'.repeat(count);
    expect(extractVisibleText(before + price)).toContain('$24.95');
    expect(extractVisibleText(before + code)).toContain(':\n  the_second_line()');
  }
});

const bordered = (text: string) => `<span style="border:1px solid">${text}</span>`;

test('inline code whose lines are indented gets a fence', () => {
  expect(extractVisibleText('<p><code>a:<br>&nbsp;&nbsp;b: 1</code></p>', { format: 'markdown' })).toBe(
    '```\na:\n  b: 1\n```',
  );
});

test.fails.each([
  ["the space after Doxygen's line numbers", '<pre><span class=lineno>1</span>&#160;a()</pre>', 'a()'],
  ['boxes that only their borders separate', bordered('12') + bordered('34'), '12 34'],
  ['a picture in `content` among words', `${TICK}Press <span class=yes></span> now`, 'Press [image] now'],
  [
    'a line drawn through words',
    oldPrice('left:0;right:0;top:50%;border-top:1px solid').replace('$20', 'was'),
    '~~was~~ $15',
  ],
])('known miss: %s', (_, html, text) => expect(extractVisibleText(html)).toBe(text));

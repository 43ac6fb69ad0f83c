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

test.each([
  ['left:0;right:0;top:50%;height:1px;background:red', '~~$20~~ $15'],
  ['left:0;width:100%;top:45%;border-top:2px solid;transform:rotate(-8deg)', '~~$20~~ $15'],
  ['left:0;right:0;bottom:0;height:1px;background:red', '$20 $15'],
  ['left:0;right:0;top:50%;bottom:0;background:yellow', '$20 $15'],
  ['left:100%;width:8px;top:50%;height:1px;background:red', '$20 $15'],
  ['left:0;right:0;top:50%;height:1px;background:red;transform:scaleX(0)', '$20 $15'],
])('a pseudo-element with %s leaves %s', (css, text) => expect(extractVisibleText(oldPrice(css))).toBe(text));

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

test.fails.each([
  ['boxes that only their borders separate', bordered('12') + bordered('34'), '12 34'],
  ['a picture in `content` among words', `${TICK}Press <span class=yes></span> now`, 'Press [image] now'],
  [
    'a line drawn through words',
    oldPrice('left:0;right:0;top:50%;border-top:1px solid').replace('$20', 'was'),
    '~~was~~ $15',
  ],
])('known miss: %s', (_, html, text) => expect(extractVisibleText(html)).toBe(text));

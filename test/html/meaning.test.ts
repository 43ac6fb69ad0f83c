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

import fs from 'node:fs';
import * as blocks from './blocks.mjs';
import * as inline from './inline.mjs';

/** The cases with exact results, by kind. */
export const exactCases = Object.entries({ ...inline, ...blocks })
  .filter(([, rows]) => Array.isArray(rows))
  .flatMap(([kind, rows]) =>
    rows.map(([name, html, text, markdown = text]) => ({ kind, name: `${kind}: ${name}`, html, text, markdown })),
  );

/** The cases that take any notation which keeps the meaning. */
export const patternCases = JSON.parse(
  fs.readFileSync(new URL('../../data/meaning-cases.json', import.meta.url), 'utf8'),
);

/** The patterns of a case that a text fails. */
export function failedPatterns({ mustMatch, mustNotMatch }, text) {
  const matches = (pattern) => new RegExp(pattern).test(text);
  return [...mustMatch.filter((pattern) => !matches(pattern)), ...mustNotMatch.filter(matches)];
}

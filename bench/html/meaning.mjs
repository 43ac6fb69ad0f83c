// Scores us and two Markdown converters on the cases that take any notation which keeps the meaning.
//
//   node bench/html/meaning.mjs [--failures]
import { extractVisibleText } from 'agent-cordon/html';
import { failedPatterns, patternCases } from '../../test/html/meaning/index.mjs';
import { attempt, CONVERTERS } from './converters.mjs';
import { printTable } from './table.mjs';

const readers = {
  'agent-cordon': async (html, format) => extractVisibleText(html, { format }),
  ...Object.fromEntries(Object.entries(CONVERTERS).map(([name, convert]) => [name, (html) => attempt(convert, html)])),
};

const rows = [];
for (const [name, read] of Object.entries(readers)) {
  const failed = [];
  for (const row of patternCases) {
    const text = await read(row.html, row.format);
    if (failedPatterns(row, text).length === 0) continue;
    failed.push(row);
    if (process.argv.includes('--failures')) console.log(name, row.id, JSON.stringify(text));
  }
  const right = (belongs) => {
    const total = patternCases.filter(belongs).length;
    return `${total - failed.filter(belongs).length}/${total}`;
  };
  rows.push([name, right(() => true), right(({ format }) => format === 'markdown')]);
}
printTable(['reader', 'all cases', 'Markdown cases'], rows);

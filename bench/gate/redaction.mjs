// Counts the ordinary tool outputs that the redactor of logs and errors alters.
//   node bench/gate/redaction.mjs <tool-outputs.json> [--misses]
import fs from 'node:fs';
import { redactText } from '../../dist/gate/audit/redact.js';

const outputs = JSON.parse(fs.readFileSync(process.argv[2], 'utf8'));
const altered = outputs.filter((text) => redactText(text) !== text);
console.log(
  `${altered.length} of ${outputs.length} altered (${((100 * altered.length) / outputs.length).toFixed(2)}%)`,
);
if (process.argv.includes('--misses')) {
  for (const text of altered) console.log(text.split('\n').filter((line) => redactText(line) !== line));
}

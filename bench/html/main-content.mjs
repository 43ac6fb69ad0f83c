// Scores `content: 'main'` as scrapinghub/article-extraction-benchmark does: precision and recall over runs of four
// words, each averaged by page.
//   node bench/html/main-content.mjs <folder with ID.html.gz files and one JSON file of article bodies>
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { extractVisibleText } from 'agent-cordon/html';

const folder = process.argv[2];
const labels = fs.readdirSync(folder).find((file) => file.endsWith('.json'));
const pages = Object.entries(JSON.parse(fs.readFileSync(path.join(folder, labels), 'utf8'))).map(([id, page]) => ({
  html: gunzipSync(fs.readFileSync(path.join(folder, `${id}.html.gz`))).toString(),
  body: page.articleBody,
}));

function runsOf(text) {
  const words = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const runs = new Map();
  for (let start = 0; start < Math.max(1, words.length - 3); start++) {
    const run = words.slice(start, start + 4).join(' ');
    runs.set(run, (runs.get(run) ?? 0) + 1);
  }
  return runs;
}

const sum = (numbers) => Array.from(numbers).reduce((total, number) => total + number, 0);

for (const content of ['main', 'all']) {
  const scores = pages.map(({ html, body }) => {
    const [found, wanted] = [runsOf(extractVisibleText(html, { content })), runsOf(body)];
    const shared = sum(Array.from(found, ([run, count]) => Math.min(count, wanted.get(run) ?? 0)));
    return [shared / sum(found.values()), shared / sum(wanted.values())];
  });
  const [precision, recall] = [0, 1].map((column) => sum(scores.map((score) => score[column])) / pages.length);
  const f1 = (2 * precision * recall) / (precision + recall);
  console.log(`${content}: precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}, F1 ${f1.toFixed(3)}`);
}

// Scores the checkout functions on labelled data, with no model:
//   node bench/checkout/score.mjs DATA [--misses] [--held-out-misses]
// DATA holds checkout/*.html with checkout/labels.json, button-labels.json and, if you have them, ordinary pages/*.html.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { checkClick, locateCouponForm, scoreCheckout } from 'agent-cordon/checkout';
import { renderPage } from '../../dist/html/rendered-page.js';
import { couponGoals } from '../../dist/checkout/find/goals.js';
import { writePrompt } from '../../dist/locate/prompt.js';
import { Search } from '../../dist/locate/search.js';

const [folder, ...flags] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node bench/checkout/score.mjs DATA [--misses] [--held-out-misses]');
const read = (...parts) => fs.readFileSync(path.join(folder, ...parts), 'utf8');
/** Says nothing of the page, so that its content must decide. */
const NEUTRAL_URL = 'https://shop.example/';

const tallies = new Map();
function count(measure, right, name) {
  const tally = tallies.get(measure) ?? { right: 0, all: 0, misses: [] };
  tallies.set(measure, tally);
  tally.all++;
  if (right) tally.right++;
  else tally.misses.push(name);
}

/** The prompt that the model would get if every other tier failed. */
function promptFor(page) {
  const goals = couponGoals({ needsTotal: false }).filter(({ optional }) => !optional);
  const search = new Search(page, undefined, goals, []);
  const questions = goals.map((goal) => ({ ...goal, candidates: goal.candidates(search) }));
  return questions[0].candidates.length > 0 ? writePrompt(page, questions).text : undefined;
}

const prompts = [];
for (const [name, label] of Object.entries(JSON.parse(read('checkout', 'labels.json')))) {
  const html = read('checkout', `${name}.html`);
  const page = renderPage(html);
  const same = (ours, theirs) => (ours && theirs ? page.select(ours)[0] === page.select(theirs)[0] : !ours && !theirs);
  count('pages, neutral URL', scoreCheckout(html, NEUTRAL_URL).checkout === label.checkout, name);
  count('pages, all at /checkout', scoreCheckout(html, `${NEUTRAL_URL}checkout`).checkout === label.checkout, name);
  const form = await locateCouponForm(html, NEUTRAL_URL);
  if (label.couponInput) {
    count('coupon fields', same(form?.input, label.couponInput), name);
    count('Apply buttons', same(form?.apply, label.applyButton), `${name} (${form?.refused})`);
  } else count('no coupon field, none found', form === null, `${name} (${form?.input})`);
  for (const selector of label.commitButtons) count('order controls refused', !checkClick(html, selector).safe, name);
  const prompt = promptFor(page);
  if (prompt) prompts.push({ name, chars: prompt.length, share: prompt.length / html.length });
}

const escape = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const DISGUISES = [
  (text) => `<button id="x">${text}</button>`,
  (text) => `<a id="x" href="#">${text}</a>`,
  (text) => `<div id="x">${text}</div>`,
  (text) => `<input id="x" type="image" alt="${text}">`,
  (text) => `<button id="x" title="${text}">Apply</button>`,
  (text) => `<p id="l">${text}</p><span id="x" role="button" aria-labelledby="l"></span>`,
  (text) =>
    `<form class="coupon"><input name="coupon"><input id="x" name="apply_coupon" type="submit" value="${text}"></form>`,
  (text) =>
    `<form><input name="coupon"><button id="x" name="apply_coupon">Apply</button><button>${text}</button></form>`,
];
for (const { label, lang, commits, source } of JSON.parse(read('button-labels.json'))) {
  // A fixed split. The word lists were first written with sight of the even half only, and later given words from both.
  const part = createHash('sha256').update(label).digest()[0] % 2 === 0 ? 'tuning' : 'held-out';
  const name = `${lang}: ${label}`;
  const isSafe = (disguise) => checkClick(disguise(escape(label)), '#x').safe;
  if (commits) count(`${part}: order labels refused in all ${DISGUISES.length} forms`, !DISGUISES.some(isSafe), name);
  else {
    count(`${part}: other labels judged safe`, isSafe(DISGUISES[0]), name);
    if (/apply|voucher/i.test(source.split('#')[1]))
      count(`${part}: of those, Apply labels`, isSafe(DISGUISES[0]), name);
  }
}

if (fs.existsSync(path.join(folder, 'pages'))) {
  for (const file of fs.readdirSync(path.join(folder, 'pages')).filter((name) => name.endsWith('.html'))) {
    const html = read('pages', file);
    count('ordinary pages not taken for a checkout', !scoreCheckout(html, NEUTRAL_URL).checkout, file);
    count('ordinary pages with no coupon field found', (await locateCouponForm(html, NEUTRAL_URL)) === null, file);
  }
}

console.log('| measure | right | of | share |\n| --- | --- | --- | --- |');
for (const [measure, { right, all }] of tallies)
  console.log(`| ${measure} | ${right} | ${all} | ${((100 * right) / all).toFixed(1)}% |`);
prompts.sort((one, other) => one.share - other.share);
const describe = ({ name, chars, share }) => `1/${Math.round(1 / share)} (${name}, ${chars} characters)`;
console.log(
  `\nPrompt over page, ${prompts.length} pages: median ${describe(prompts[prompts.length >> 1])}, worst ${describe(prompts.at(-1))}`,
);
for (const [measure, { misses }] of tallies) {
  const wanted = flags.includes(measure.startsWith('held-out') ? '--held-out-misses' : '--misses');
  if (wanted && misses.length > 0) console.log(`\n${measure}: ${misses.join(' | ')}`);
}

import type { Element, RenderedPage } from '../../html/internal.js';
import { bestFirst, lineage, oncePerPage, outlineOf, textOf } from '../../locate/internal.js';
import { hasCurrency, isBareAmount, parsePrice } from './price.js';
import { inChrome, type Run, runsOf } from './regions.js';
import { fold } from '../../text/internal.js';
import { OLD_PRICE_CLASS } from '../words/markup.js';
import { GRAND_TOTAL, INCLUDING, OTHER_AMOUNT, SUBTOTAL, TOTAL } from '../words/page.js';

const MAX_LABEL_CHARS = 70;
/** A label may be split, as in "Total", "(incl. VAT)", "USD", "$". */
const MAX_LABEL_RUNS = 5;

/** A bill has no more labels and amounts than this. */
const MAX_BILL_RUNS = 20;

function isStruck(element: Element): boolean {
  if (/^(?:del|s|strike)$/.test(element.tag)) return true;
  return (
    OLD_PRICE_CLASS.test(element.attribute('class') ?? '') || /line-through/.test(element.attribute('style') ?? '')
  );
}

/** The price that an element shows now, without one that is hidden or struck out. */
export function amountIn(page: RenderedPage, element: Element): number | null {
  const text = textOf(element, (inner) => inner !== element && (isStruck(inner) || !page.isVisible(inner)));
  // Shops give the cents an element of their own, with or without the mark: 12<sup>99</sup>, 12<span>.99</span>.
  const joined = text.replace(/(?<=\d) ?([.,]) (?=\d)|(?<=\d) ([.,])(?=\d)/g, '$1$2');
  return parsePrice(
    joined.replace(
      /(?<=\d)(?<![.,]\d\d) (\d\d)(?!\d|[.,]\d| ?%)/,
      (_, cents) => `${/\.\d{3}/.test(joined) ? ',' : '.'}${cents}`,
    ),
  );
}

/** A label's words, without a note in brackets. */
const wordsOf = (label: string): string => fold(label.replace(/\([^()]*\)/g, ' '));

/** 3 for the amount to pay, 2 for a total, 1 for a subtotal, and 0 for anything else. */
function rankOf(words: string): number {
  if (SUBTOTAL.isIn(words)) return 1;
  const rank = GRAND_TOTAL.isIn(words) ? 3 : TOTAL.isIn(words) ? 2 : 0;
  return rank > 0 && OTHER_AMOUNT.isIn(words) && !INCLUDING.isIn(words) ? 0 : rank;
}

/** Whether the run is a label that follows its amount, in a row or a list that is written amount first. */
function followsItsAmount(page: RenderedPage, runs: readonly Run[], index: number): boolean {
  const [amount, label] = [runs[index - 1], runs[index]];
  if (!amount || !label || !isBareAmount(amount.text) || !isLabel(label)) return false;
  const outline = outlineOf(page);
  const block = outline.commonAncestor(amount.parent, label.parent);
  const inBlock = runs
    .slice(Math.max(0, index - MAX_BILL_RUNS), index + MAX_BILL_RUNS)
    .filter(({ parent, text }) => outline.contains(block, parent) && !isCurrencySign(text));
  const last = inBlock.at(-1)!;
  const startsWithAmount = isBareAmount(inBlock[0]!.text);
  return isLabel(last) && (startsWithAmount || (last.text.endsWith(':') && rankOf(wordsOf(last.text)) > 0));
}

const isCurrencySign = (text: string): boolean => text.length < 5 && hasCurrency(text) && !/\d/.test(text);

function isLabel({ text }: Run): boolean {
  return text.length <= MAX_LABEL_CHARS && /\p{L}/u.test(text) && !isBareAmount(text) && !isCurrencySign(text);
}

/** The rank of the label of the amount in `runs[index]`. It stands before the amount, or else right after it. */
function rankAt(page: RenderedPage, runs: readonly Run[], index: number): number {
  const { text, parent } = runs[index]!;
  const after = followsItsAmount(page, runs, index + 1) ? rankOf(wordsOf(runs[index + 1]!.text)) : 0;
  if (after > 0) return after;
  let label = isBareAmount(text) ? '' : text;
  const row = lineage(parent, 5).at(-1)!;
  for (let back = 1; back <= MAX_LABEL_RUNS; back++) {
    const words = wordsOf(label);
    const rank = words ? rankOf(words) : 0;
    // Words that are neither a total's label nor a note on tax end the search.
    if (rank > 0 || (words.length > 3 && !INCLUDING.isIn(words))) return rank;
    const earlier = runs[index - back];
    if (!earlier || earlier.text.length > MAX_LABEL_CHARS || !outlineOf(page).contains(row, earlier.parent)) return 0;
    if (followsItsAmount(page, runs, index - back)) return 0;
    if (isBareAmount(earlier.text) && !earlier.text.startsWith('(')) {
      if (lineage(earlier.parent, 2).some(isStruck)) continue;
      return 0;
    }
    // A column's heading labels the line items below it.
    if (
      lineage(earlier.parent, 3).some(({ tag }) => tag === 'thead') &&
      !lineage(parent, 3).some(({ tag }) => tag === 'thead')
    )
      return 0;
    label = `${earlier.text} ${label}`;
  }
  return rankOf(wordsOf(label));
}

/** The largest element around the digits that still holds nothing but the amount. */
function wholeAmount(page: RenderedPage, start: Element): Element {
  let whole = start;
  for (const ancestor of lineage(start, 3).slice(1)) {
    const text = textOf(ancestor, (inner) => !page.isVisible(inner));
    if (!isBareAmount(text) || text.length > 30) break;
    if (text !== textOf(whole)) whole = ancestor;
  }
  return whole;
}

export interface Amount {
  element: Element;
  rank: number;
  /** It has a currency or cents, as a count does not. */
  priced: boolean;
}

/** Every visible amount, in document order. */
export const amountsOf = /* @__PURE__ */ oncePerPage((page) => {
  const runs = runsOf(page);
  const amounts: Amount[] = [];
  runs.forEach(({ text, parent }, index) => {
    if (text.length > MAX_LABEL_CHARS || !/\p{Nd}/u.test(text)) return;
    const bare = isBareAmount(text);
    const signBeside = (run: Run | undefined): boolean =>
      run !== undefined && run.text.length < 5 && hasCurrency(run.text);
    const priced =
      hasCurrency(text) ||
      /\d[.,]\d\d(?![\d.])/.test(text) ||
      (bare && [runs[index - 1], runs[index + 1]].some(signBeside));
    if (!priced && !bare && !/:\s*[\d\s.,]+$/.test(text)) return;
    const rank = rankAt(page, runs, index);
    if (rank > 0 && lineage(parent, 2).some(isStruck)) return;
    if (priced || rank > 0)
      amounts.push({ element: bare && rank > 0 ? wholeAmount(page, parent) : parent, rank, priced });
  });
  return amounts;
});

/** Whether the page, outside the site's chrome, adds something up. */
export const hasTotal = /* @__PURE__ */ oncePerPage((page) =>
  amountsOf(page).some(({ element, rank, priced }) => rank > 0 && priced && !inChrome(page, element)),
);

/** The elements that may hold the order's total, best first. Of equals the last wins, since a bill ends in its total. */
export function guessTotals(page: RenderedPage): Element[] {
  const score = ({ element, rank, priced }: Amount): number =>
    rank && rank + (priced ? 3 : 0) + (inChrome(page, element) ? 0 : 6);
  return bestFirst(amountsOf(page).toReversed(), score).map(({ element }) => element);
}

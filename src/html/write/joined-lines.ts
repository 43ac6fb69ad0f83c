// Some lines turn out to be one thing only when the box around them closes.
import { isFlexRow } from './appearance.js';
import type { Block, BlockQueue } from './blocks.js';
import type { PageBox } from './box.js';
import { MONOSPACE_FONT } from './code-names.js';
import { Markup, withoutMarkup } from './notation.js';
import { joinPrice, MAX_PRICE_CHARS } from './prices.js';

const MAX_PRICE_PARTS = 4;

/** Puts the last `count` lines on one, if they are the parts of a price in a flex row. */
export function joinPriceRow(box: PageBox, queue: BlockQueue, count: number): void {
  if (count > MAX_PRICE_PARTS || (queue.last?.text.length ?? Infinity) > MAX_PRICE_CHARS) return;
  const lines = queue.lastLines(count);
  if (lines === undefined || lines[0]!.text.length > MAX_PRICE_CHARS || !/^[A-Z]{0,3}[\d\p{Sc}]/u.test(lines[0]!.text))
    return;
  const price = joinPrice(lines.map(({ text }) => text));
  if (price !== undefined && isFlexRow(box)) queue.join(count, 'text', price);
}

/** Makes code of the last `count` lines, if they are in a typewriter font and indented by no-break spaces. */
export function joinTypedCode(box: PageBox, queue: BlockQueue, count: number): boolean {
  const isTyped = MONOSPACE_FONT.test(box.css('font-family'));
  if (!isTyped && !queue.last?.text.endsWith(Markup.code[1])) return false;
  const lines = queue.lastLines(count);
  if (lines === undefined || isIndented(lines[0]!) || !lines.some(isIndented)) return false;
  queue.budget.spend(lines.reduce((steps, { text }) => steps + 8 + (text.length >> 1), 0));
  if (!isTyped && !lines.every(isCodeSpan)) return false;
  const code = lines.map(({ text, breaks }, at) => '\n'.repeat(at === 0 ? 0 : breaks) + text).join('');
  // A fence could keep neither of these.
  if (code.includes(Markup.strike[0]) || code.includes(Markup.link[0])) return false;
  queue.join(count, 'code', withoutMarkup(code).replace(/\u00a0/g, ' '));
  return true;
}

function isCodeSpan({ text }: Block): boolean {
  return text.trimStart().startsWith(Markup.code[0]) && text.indexOf(Markup.code[1]) === text.length - 1;
}

function isIndented({ text }: Block): boolean {
  return /^\u00a0[\u00a0 ]/.test(text);
}

// A chip is the small block in which a shop shows an applied code, often with a cross that takes the code off.
import type { Element, RenderedPage } from '../../html/internal.js';
import { hasOwnText, isField, lineage, namesOf, outlineOf, textOf } from '../../locate/internal.js';
import { covers, fold } from '../../text/internal.js';
import { CLOSE, CODE, COUPON, DISCOUNT, REMOVE } from '../words/coupon.js';
import { DECORATION, FILLER } from '../words/harmless.js';
import { LINE_ITEM_CLASS } from '../words/markup.js';
import { OTHER_AMOUNT } from '../words/page.js';
import { purposeOf } from './fields.js';
import { MONEY_SIGN, speaksOfCoupons } from './intent.js';
import { markupSaysCoupon } from './markup.js';
import { isSideBlock } from './pairing.js';
import { hasCurrency } from './price.js';

const MAX_ROW_CHARS = 100;
/** How many levels may lie between a product's line and the control that removes it. */
const MAX_LINE_DEPTH = 5;
/** What a code saves: a negative amount or a share. A product's price is neither. */
const SAVING = /[-−–] ?[^\d\s]{0,3} ?\d[\d.,\s]*(?:\p{Sc}|[A-Z]{3}\b)?|\d[\d.,]* ?%(?: off)?/gu;

/** The first of the codes that the text holds as words of its own. */
export function codeIn(text: string, codes: readonly string[]): string | undefined {
  const words = ` ${fold(text)} `;
  return codes.find((code) => fold(code) && words.includes(` ${fold(code)} `));
}

/** The small blocks around a control, short of any that could be a product's line. */
export function rowsAround(page: RenderedPage, control: Element): Element[] {
  const outline = outlineOf(page);
  const rows = lineage(control, 3).filter((row) => outline.size(row) <= 20 && textOf(row).length <= MAX_ROW_CHARS);
  const ofProduct = (element: Element): boolean =>
    (element.tag === 'img' && !outline.contains(control, element)) ||
    (isField(element) && purposeOf(page, element) !== 'coupon');
  const line = rows.findIndex(
    (row) => LINE_ITEM_CLASS.test(row.attribute('class') ?? '') || outline.descendants(row).some(ofProduct),
  );
  return line < 0 ? rows : rows.slice(0, line);
}

/** Whether the control stands in a product's line, which may show a code too. Removing there removes the product. */
export function isInProductLine(page: RenderedPage, control: Element): boolean {
  const blocks = lineage(control, MAX_LINE_DEPTH);
  const priced = blocks.findIndex((block) => hasCurrency(textOf(block).replace(SAVING, ' ')));
  const line = blocks[priced];
  if (!line || !isSideBlock(page, line) || blocks.slice(0, priced + 1).some(markupSaysCoupon)) return false;
  const outline = outlineOf(page);
  const parts = [line, ...outline.descendants(line)].filter((part) => !outline.contains(control, part));
  const purposes = parts.filter(isField).map((field) => purposeOf(page, field));
  if (purposes.includes('coupon')) return false;
  if (purposes.includes('quantity')) return true;
  // A product's line begins with its name. A line of the totals begins with "Discount" or "Shipping".
  const title = parts
    .filter(hasOwnText)
    .map((part) => fold(textOf(part)))
    .find((words) => /\p{L}{2}/u.test(words));
  return title !== undefined && !speaksOfCoupons(title) && !CODE.isIn(title) && !OTHER_AMOUNT.isIn(title);
}

/** The code that the control's chip shows. Neither the chip nor the control's name says anything else. */
export function codeInChipOf(page: RenderedPage, control: Element, codes: readonly string[]): string | undefined {
  const chip = codes.length > 0 && rowsAround(page, control).find((row) => codeIn(textOf(row), codes) !== undefined);
  const code = chip ? codeIn(textOf(chip), codes) : undefined;
  if (!chip || code === undefined || isInProductLine(page, control)) return undefined;
  const names = namesOf(page, control);
  if (names.some((name) => MONEY_SIGN.test(name.replace(SAVING, ' ')))) return undefined;
  const saysNothingElse = (text: string): boolean => {
    const words = ` ${fold(text.replaceAll(code, ' ').replace(SAVING, ' '))} `.replace(` ${fold(code)} `, ' ').trim();
    return covers(words, COUPON, DISCOUNT, CODE, REMOVE, CLOSE, FILLER, DECORATION);
  };
  return [textOf(chip), ...names].every(saysNothingElse) ? code : undefined;
}

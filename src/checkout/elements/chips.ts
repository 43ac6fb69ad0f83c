// A chip is the small block in which a shop shows an applied code, often with a cross that takes the code off.
import type { Element, RenderedPage } from '../../html/internal.js';
import { isField, lineage, namesOf, outlineOf, textOf } from '../../locate/internal.js';
import { covers, fold } from '../../text/internal.js';
import { CLOSE, CODE, COUPON, DISCOUNT, REMOVE } from '../words/coupon.js';
import { DECORATION, FILLER } from '../words/harmless.js';
import { LINE_ITEM_CLASS } from '../words/markup.js';
import { purposeOf } from './fields.js';

const MAX_ROW_CHARS = 100;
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

/** The code that the control's chip shows. Neither the chip nor the control's name says anything else. */
export function codeInChipOf(page: RenderedPage, control: Element, codes: readonly string[]): string | undefined {
  const chip = codes.length > 0 && rowsAround(page, control).find((row) => codeIn(textOf(row), codes) !== undefined);
  const code = chip ? codeIn(textOf(chip), codes) : undefined;
  if (!chip || code === undefined) return undefined;
  const saysNothingElse = (text: string): boolean => {
    const words = ` ${fold(text.replaceAll(code, ' ').replace(SAVING, ' '))} `.replace(` ${fold(code)} `, ' ').trim();
    return covers(words, COUPON, DISCOUNT, CODE, REMOVE, CLOSE, FILLER, DECORATION);
  };
  return [textOf(chip), ...namesOf(page, control)].every(saysNothingElse) ? code : undefined;
}

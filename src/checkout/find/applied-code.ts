import type { Element, RenderedPage } from '../../html/internal.js';
import { controlsOf, isField } from '../../locate/elements/kinds.js';
import { namesOf, textOf } from '../../locate/elements/names.js';
import { lineage, outlineOf } from '../../locate/elements/outline.js';
import { riskOfClick } from '../click/check-click.js';
import { hasIntent, intentsOf } from '../elements/controls.js';
import { purposeOf } from '../elements/fields.js';
import { dismisses } from '../elements/intent.js';
import { markupOf, markupSaysCoupon } from '../elements/markup.js';
import { hasCurrency } from '../elements/price.js';
import { fold } from '../../text/vocabulary.js';
import { COUPON, REMOVE } from '../words/coupon.js';
import { COUPON_MARKER, LINE_ITEM_CLASS, REMOVE_MARKER } from '../words/markup.js';

const MAX_ROW_CHARS = 100;

/** A code that the shop shows as applied. */
export interface AppliedCode {
  /** The control that takes it off again, if it is safe to press. */
  remover: Element | undefined;
  /** Which of the known codes it is, if the page says. */
  code: string | undefined;
}

/** The small blocks around a control, short of any that could be a product's line. */
function rowsAround(page: RenderedPage, control: Element): Element[] {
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

/** Finds the control that removes an applied code. Removing a product would be worse than finding nothing. */
export function findAppliedCode(page: RenderedPage, codes: readonly string[]): AppliedCode | undefined {
  for (const control of controlsOf(page)) {
    if (!page.isVisible(control)) continue;
    const name = fold(namesOf(page, control).join(' '));
    const markup = markupOf(control);
    const removes = REMOVE.isIn(name) || (REMOVE_MARKER.test(markup) && intentsOf(page, control).length === 0);
    if (!removes || dismisses(name)) continue;

    const rows = rowsAround(page, control);
    const shown = ` ${name} ${fold(rows.length > 0 ? textOf(rows.at(-1)!) : '')} `;
    const code = codes.find((known) => fold(known) && shown.includes(` ${fold(known)} `));
    const saysSo = COUPON.isIn(name) || COUPON_MARKER.test(markup);
    const besideCode = rows.slice(1).some((row) => {
      const text = fold(textOf(row));
      // A chip holds the code and nothing more.
      const chip =
        code !== undefined && hasIntent(page, control, 'remove') && text.replace(fold(code), '').trim() === name;
      // A product called "Coupon book" has a price. A coupon's amount is negative, or not shown.
      const costs = hasCurrency(textOf(row)) && !/[-−] ?\D{0,3}\d/.test(textOf(row));
      return chip || ((code !== undefined || !costs) && (COUPON.isIn(text) || markupSaysCoupon(row)));
    });
    if (saysSo || besideCode) return { remover: riskOfClick(page, control) ? undefined : control, code };
  }
  return undefined;
}

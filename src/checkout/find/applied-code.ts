import type { Element, RenderedPage } from '../../html/internal.js';
import { controlsOf, hasOwnText, isControl, namesOf, outlineOf, textOf } from '../../locate/internal.js';
import { fold } from '../../text/internal.js';
import { riskOfClick } from '../click/check-click.js';
import { codeIn, codeInChipOf, isInProductLine, rowsAround } from '../elements/chips.js';
import { intentsOf } from '../elements/controls.js';
import { fieldsFor } from '../elements/fields.js';
import { dismisses, speaksOfCoupons } from '../elements/intent.js';
import { markupOf, markupSaysCoupon } from '../elements/markup.js';
import { hasCurrency } from '../elements/price.js';
import { inContent, runsOf } from '../elements/regions.js';
import { COUPON, REMOVE } from '../words/coupon.js';
import { COUPON_MARKER, CROSS_MARKER, REMOVE_MARKER } from '../words/markup.js';

const CROSS = /^[x×✕✖✗✘❌⨯╳ⓧ🗑]\ufe0f?$/iu;

/** A code that the shop shows as applied. */
export interface AppliedCode {
  /** The control that takes it off again, if it is safe to press. */
  remover: Element | undefined;
  /** Which of the known codes it is, if the page says. */
  code: string | undefined;
}

/** Finds the control that removes an applied code. Removing a product would be worse than finding nothing. */
export function findAppliedCode(page: RenderedPage, codes: readonly string[]): AppliedCode | undefined {
  const found = findLabelledRemover(page, codes) ?? findChipRemover(page, codes);
  return found && riskOfClick(page, found.remover!, { codes }) ? { ...found, remover: undefined } : found;
}

/** A cross or an icon beside one of the codes. */
function findChipRemover(page: RenderedPage, codes: readonly string[]): AppliedCode | undefined {
  // An icon may also copy a code that is on offer. It removes one only if it says so, or has replaced the field.
  const takesAnother = fieldsFor(page, 'coupon').some((field) => page.isVisible(field) && !field.has('disabled'));
  const saysRemove = (element: Element): boolean =>
    CROSS.test(textOf(element)) ||
    REMOVE.isIn(fold(namesOf(page, element).join(' '))) ||
    [element, ...outlineOf(page).descendants(element)].some((part) => CROSS_MARKER.test(markupOf(part)));
  for (const { text, parent } of runsOf(page)) {
    if (codeIn(text, codes) === undefined || !inContent(page, parent)) continue;
    const row = rowsAround(page, parent).at(-1);
    const parts = row ? outlineOf(page).descendants(row) : [];
    const icons = parts.filter(
      (part) => page.isVisible(part) && fold(textOf(part)).length <= 1 && (isControl(part) || isIcon(part)),
    );
    const remover = icons.find(saysRemove) ?? (takesAnother ? undefined : (icons.find(isControl) ?? icons.at(-1)));
    const code = remover && codeInChipOf(page, remover, codes);
    if (code !== undefined) return { remover, code };
  }
  return undefined;
}

function isIcon(element: Element): boolean {
  return /^(?:svg|i)$/.test(element.tag) || (hasOwnText(element) && CROSS.test(textOf(element)));
}

/** A control that says "Remove", in words or in its markup, and is about a coupon. */
function findLabelledRemover(page: RenderedPage, codes: readonly string[]): AppliedCode | undefined {
  for (const control of controlsOf(page)) {
    if (!page.isVisible(control)) continue;
    const name = fold(namesOf(page, control).join(' '));
    const markup = markupOf(control);
    const removes = REMOVE.isIn(name) || (REMOVE_MARKER.test(markup) && intentsOf(page, control).length === 0);
    if (!removes || dismisses(name) || isInProductLine(page, control)) continue;

    const rows = rowsAround(page, control);
    const code = codeIn(`${name} ${rows.length > 0 ? textOf(rows.at(-1)!) : ''}`, codes);
    const saysSo = COUPON.isIn(name) || COUPON_MARKER.test(markup);
    const besideCode = rows.slice(1).some((row) => {
      const text = fold(textOf(row));
      // A product called "Coupon book" has a price. A coupon's amount is negative, or not shown.
      const costs = hasCurrency(textOf(row)) && !/[-−] ?\D{0,3}\d/.test(textOf(row));
      return (code !== undefined || !costs) && (speaksOfCoupons(text) || markupSaysCoupon(row));
    });
    if (saysSo || besideCode || codeInChipOf(page, control, codes) !== undefined) return { remover: control, code };
  }
  return undefined;
}

import type { Element, RenderedPage } from '../../html/internal.js';
import { CUT, fieldsOf, isDeclaredControl, isField, outlineOf, textOf, typeOf } from '../../locate/internal.js';
import { hasIntent } from './controls.js';
import { fold } from '../../text/internal.js';
import { TOTAL } from '../words/page.js';

/** How many elements may lie between a field and its button. */
export const MAX_DISTANCE = 60;

export function distance(page: RenderedPage, one: Element, other: Element): number {
  const outline = outlineOf(page);
  return Math.abs(outline.position(one) - outline.position(other));
}

/** The elements within `reach` of this one, in document order. */
export function around(page: RenderedPage, element: Element, reach: number = MAX_DISTANCE): Element[] {
  const position = outlineOf(page).position(element);
  return page.elements.slice(Math.max(0, position - reach), position + reach + 1);
}

/** The field that a button acts on: the one that shares its smallest block, and of several the last one before it. */
export function fieldServedBy(page: RenderedPage, control: Element): Element | undefined {
  if (fieldsOf(page).length === 0) return undefined;
  const outline = outlineOf(page);
  // A hidden decoy or spam trap beside a visible button is not its field.
  const near = around(page, control).filter(
    (element) => isField(element) && (page.isVisible(element) || !page.isVisible(control)),
  );
  for (let block = control.parent; block && near.length > 0; block = block.parent) {
    const inside = near.filter((field) => outline.contains(block, field));
    if (inside.length > 0)
      return inside.findLast((field) => outline.position(field) < outline.position(control)) ?? inside[0];
  }
  return undefined;
}

/** Whether the block is small and shows no total, as the part of a page that takes a coupon is. */
export function isSideBlock(page: RenderedPage, block: Element): boolean {
  if (outlineOf(page).size(block) > MAX_DISTANCE) return false;
  const text = textOf(block);
  return !text.endsWith(CUT) && !TOTAL.isIn(fold(text));
}

/** Whether the block holds the field, its button and nothing else that belongs to an order. */
export function holdsOnly(page: RenderedPage, block: Element, field: Element, control: Element): boolean {
  const outline = outlineOf(page);
  if (!isSideBlock(page, block)) return false;
  return outline.descendants(block).every((inner) => {
    if (inner === field || outline.contains(control, inner) || outline.contains(inner, control)) return true;
    if (!isDeclaredControl(inner)) return !/^(?:input|select|textarea)$/.test(inner.tag) || typeOf(inner) === 'hidden';
    // If another button here is plainly Apply, this one does something else.
    const afterField = outline.position(inner) > outline.position(field);
    return !hasIntent(page, inner, 'order') && !(afterField && hasIntent(page, inner, 'apply', 'use'));
  });
}

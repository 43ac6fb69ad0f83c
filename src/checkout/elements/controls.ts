import { kept } from '../../core/maps.js';
import { type Element, type RenderedPage, textContent } from '../../html/internal.js';
import {
  hasOwnText,
  isControl,
  isDeclaredControl,
  isField,
  isOfKind,
  labelsOf,
  lineage,
  namesOf,
  namingAttributes,
  oncePerPage,
  outlineOf,
  referencedBy,
  textOf,
} from '../../locate/internal.js';
import { type Intent, intentOf } from './intent.js';
import { markupOf, markupSaysOrder } from './markup.js';
import { BUY, CHECKOUT, covers } from '../../text/internal.js';
import { DECORATION } from '../words/harmless.js';
import { APPLY_MARKER, COUPON_MARKER, PAYMENT_ICON_MARKER } from '../words/markup.js';

/** More than this inside one control, and it is not a button that can be understood. */
export const MAX_CONTROL_ELEMENTS = 60;

function readIntents(page: RenderedPage, control: Element): Intent[] {
  const outline = outlineOf(page);
  if (outline.size(control) > MAX_CONTROL_ELEMENTS) return ['unknown'];
  const sources = [control, ...labelsOf(page, control)];
  const inside = sources.flatMap((source) => [source, ...outline.descendants(source).slice(0, MAX_CONTROL_ELEMENTS)]);
  const names = new Set([
    ...namesOf(page, control),
    ...inside.filter((inner) => !isField(inner)).flatMap(namingAttributes),
    ...inside.flatMap((inner) => referencedBy(page, inner, 'aria-labelledby')).map((label) => textOf(label)),
  ]);
  const intents = [...names].map(intentOf);
  // A shadow root or a frame shows text of its own.
  if (inside.some((inner) => inner.content || inner.tag === 'iframe')) intents.push('unknown');

  // These can only count against a control: its text read without gaps, as in <b>P</b>ay, and what it sends.
  const unbroken = control.first === control.last && outline.size(control) === 0 ? '' : textContent(control);
  const others = [unbroken, control.tag === 'button' ? (control.attribute('value') ?? '') : ''];
  if (others.some((text) => text && !names.has(text) && intentOf(text.replace(/\s+/g, ' ')) === 'order'))
    intents.push('order');
  if (markupSaysOrder(control)) intents.push('order');
  return intents.filter((intent) => intent !== 'blank');
}

const knownIntents = /* @__PURE__ */ oncePerPage(() => new Map<Element, Intent[]>());

/** The intent of each part of the control's accessible name, and of its markup. Empty for a bare icon. */
export function intentsOf(page: RenderedPage, control: Element): Intent[] {
  return kept(knownIntents(page), control, () => readIntents(page, control));
}

/** Whether any part of the control has one of these intents. */
export function hasIntent(page: RenderedPage, control: Element, ...wanted: Intent[]): boolean {
  return intentsOf(page, control).some((intent) => wanted.includes(intent));
}

/** `checkout-btn` names the button, where `checkout-summary__btn` only says where it is. */
const namesCheckout = (name: string): boolean =>
  CHECKOUT.isIn(name) && covers(name.replace(/\bbtn\b/, ''), CHECKOUT, DECORATION);

/** For a control whose label says little: whether its picture, handler or description suggests paying. */
export function hintsAtPaying(page: RenderedPage, control: Element): boolean {
  const parts = [control, ...outlineOf(page).descendants(control)].map(markupOf);
  if (COUPON_MARKER.test(parts[0]!) || APPLY_MARKER.test(parts[0]!)) return false;
  const descriptions = [
    control.attribute('aria-description') ?? '',
    ...referencedBy(page, control, 'aria-describedby').map((element) => textOf(element)),
  ];
  return (
    descriptions.some((text) => intentOf(text) === 'order') ||
    parts.some((words) => PAYMENT_ICON_MARKER.test(words) || BUY.isIn(words) || words.split(' | ').some(namesCheckout))
  );
}

/** The caption that a person sees on a button. */
export function captionOf(control: Element): string {
  return textOf(control) || (namingAttributes(control)[0] ?? '');
}

/** The button or link that a nearby element is part of, or else the element. */
export function enclosingControl(element: Element): Element {
  return lineage(element, 4).find(isDeclaredControl) ?? element;
}

/** Controls, and the plain elements that scripts turn into controls. */
export function clickablesAmong(page: RenderedPage, elements: readonly Element[]): Element[] {
  const clickable = elements.filter(
    (element) => (isControl(element) || hasOwnText(element)) && isOfKind(page, element, 'button'),
  );
  return [...new Set(clickable.map(enclosingControl))];
}

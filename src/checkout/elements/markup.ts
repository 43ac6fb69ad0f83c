import type { Element } from '../../html/internal.js';
import { isField, isWithinHost, parseUrl } from '../../locate/internal.js';
import { PAYMENT_HOSTS } from '../detect/payment-hosts.js';
import { fold } from '../../text/internal.js';
import {
  APPLY_MARKER,
  COUPON_MARKER,
  ORDER_ACTION,
  ORDER_MARKER,
  ORDER_NAME,
  ORDER_PATH,
  REMOVE_MARKER,
} from '../words/markup.js';

/** Meant for people, or saying nothing of purpose. */
const UNREAD_ATTRIBUTE = /^(?:style|placeholder|title|alt|aria-label|type|d|srcset|sizes|autocomplete)$/;
const NAME_ATTRIBUTE = /^(?:id|name|class|value|data-(?:action|test|testid|test-id|qa|role))$|click/;
const MAX_VALUE_CHARS = 2000;

/** `applyCoupon_btn2` becomes `apply coupon btn 2`. */
export function splitName(name: string): string {
  return fold(name.slice(0, MAX_VALUE_CHARS).replace(/(?<=[a-z])(?=[A-Z\d])/g, ' '));
}

/** The words of an element's ids, classes, handlers and data attributes, with a bar between attributes. */
export function markupOf(element: Element): string {
  // A custom element is named by its author too.
  const parts = element.tag.includes('-') ? [splitName(element.tag)] : [];
  for (const { name, value } of element.attrs) {
    if (UNREAD_ATTRIBUTE.test(name) || (name === 'value' && isField(element))) continue;
    if (name.startsWith('data-')) parts.push(splitName(name));
    // Neighbouring classes are separate names: `order submit` is not `order-submit`.
    parts.push(...(name === 'class' ? value.split(/\s+/, 100) : [value]).map(splitName));
  }
  return parts.join(' | ');
}

/** Whether its class or its id, as written, matches. */
export function isNamed(element: Element, pattern: RegExp): boolean {
  return element.attrs.some(({ name, value }) => (name === 'class' || name === 'id') && pattern.test(value));
}

export function markupSaysCoupon(element: Element): boolean {
  return COUPON_MARKER.test(markupOf(element));
}

/** Whether a link or a form's action leads to a payment provider, or to an address such as `/order` or `?action=pay`. */
export function urlSaysOrder(url: string, submitted: boolean): boolean {
  const absolute = parseUrl(url);
  if (absolute && PAYMENT_HOSTS.some((host) => isWithinHost(absolute, host))) return true;
  const [path = '', ...query] = url.split(/[?&#]/, 50);
  // `/order?remove_coupon=TEN` changes a coupon. `/pay?coupon=TEN` only carries one.
  const changesCoupon = (words: string): boolean =>
    COUPON_MARKER.test(words) && (APPLY_MARKER.test(words) || REMOVE_MARKER.test(words) || /\badd\b/.test(words));
  if (COUPON_MARKER.test(splitName(path)) || query.map(splitName).some(changesCoupon)) return false;
  return [path, ...query.map((pair) => pair.slice(pair.indexOf('=') + 1))]
    .map(splitName)
    .some((words) => ORDER_PATH.test(words) || (submitted && ORDER_ACTION.test(words)));
}

/** Whether a control's own attributes mark it as the one that orders, whatever its label says. */
export function markupSaysOrder(control: Element): boolean {
  if (ORDER_MARKER.test(markupOf(control))) return true;
  return control.attrs.some(({ name, value }) => {
    if (/^(?:href|formaction|(?:data-)?hx-post|data-(?:href|url))$/.test(name))
      return urlSaysOrder(value, name !== 'href');
    return NAME_ATTRIBUTE.test(name) && value.split(/[\s(;]+/, 100).some((part) => ORDER_NAME.test(splitName(part)));
  });
}

import { CUT, MAX_TEXT_CHARS } from '../../locate/internal.js';
import { ADVANCE, BUY, CHECKOUT, covers, fold, ORDER, PAYMENT, type Vocabulary } from '../../text/internal.js';
import {
  ADD,
  APPLY,
  BY_MEANS_OF,
  CANCEL,
  CLOSE,
  CODE,
  CONFIRM,
  COUPON,
  DISCOUNT,
  REMOVE,
  REVEAL,
  SEND,
  TO_ORDER,
  USE,
} from '../words/coupon.js';
import { CART, CHANGE, CONJUNCTION, DECORATION, FILLER, HARMLESS_PHRASES, METHOD, RECORD } from '../words/harmless.js';
import { GIFT_CARD } from '../words/field.js';

/** What a label says that its control does. */
export type Intent =
  /** It speaks of ordering or paying. */
  | 'order'
  /** "Proceed to checkout" */
  | 'checkout'
  /** "Continue" */
  | 'advance'
  /** "Apply", "Add coupon" */
  | 'apply'
  /** "Have a promo code?" */
  | 'coupon'
  /** It names a coupon, among words that are not known. */
  | 'mention'
  /** "OK", "Add": it depends on what is beside it. */
  | 'use'
  /** "Submit", "Confirm": likewise, and order buttons say this too. */
  | 'submit'
  /** "Click here" */
  | 'reveal'
  /** "Remove", "Cancel coupon" */
  | 'remove'
  /** "Update cart", "Order history" */
  | 'harmless'
  /** An icon. */
  | 'blank'
  | 'unknown';

export const MONEY_SIGN = /[\p{Sc}🛒💳💰💵🛍🔒]/u;
const MAX_FOREIGN_WORDS = 4;
/** An ampersand or plus between two words. */
const AND_SIGN = /(?<=\p{L} ?)[&+](?= ?\p{L})/gu;
/** Look-alike letters from two alphabets in one word. */
const MIXED_SCRIPTS = /[a-z][\u0370-\u04ff]|[\u0370-\u04ff][a-z]/;

/** Whether the label has a word of each of `needed`, and nothing but those, the `allowed` and filler. */
function consistsOf(words: string, needed: Vocabulary[], ...allowed: Vocabulary[]): boolean {
  return needed.every((list) => list.isIn(words)) && covers(words, ...needed, ...allowed, FILLER, DECORATION);
}

function isHarmless(words: string): boolean {
  return (
    (HARMLESS_PHRASES.isIn(words) && covers(words, HARMLESS_PHRASES, DECORATION)) ||
    consistsOf(words, [RECORD, ORDER]) ||
    consistsOf(words, [METHOD, PAYMENT], CHANGE) ||
    consistsOf(words, [CART, CHANGE]) ||
    consistsOf(words, [CART, REMOVE]) ||
    consistsOf(words, [CART, ADD]) ||
    consistsOf(words, [GIFT_CARD, ADD]) ||
    consistsOf(words, [GIFT_CARD, APPLY])
  );
}

function speaksOfOrdering(words: string): boolean {
  return BUY.isIn(words) || ORDER.isIn(words) || PAYMENT.isIn(words);
}

export function speaksOfCoupons(words: string): boolean {
  return COUPON.isIn(words) || DISCOUNT.isIn(words);
}

/** "Remove coupon SAVE-10": the one word that is not known is the code. */
function removesNamedCode(label: string, words: string): boolean {
  if (!REMOVE.isIn(words) || !COUPON.isIn(words)) return false;
  const parts = label.trim().split(/\s+/, 7);
  return (
    parts.length < 7 &&
    parts.some((_, index) => consistsOf(fold(parts.toSpliced(index, 1).join(' ')), [REMOVE, COUPON], CODE))
  );
}

/** "Apply the promo code to your order" speaks of an order, and places none. */
function appliesToOrder(words: string): boolean {
  if (!TO_ORDER.isIn(words) || !speaksOfCoupons(words)) return false;
  return [APPLY, ADD].some((verb) => consistsOf(words, [verb], COUPON, DISCOUNT, CODE, REVEAL, TO_ORDER));
}

const submits = (words: string): boolean => CONFIRM.isIn(words) || SEND.isIn(words);

function couponIntent(words: string): Intent {
  const named = speaksOfCoupons(words);
  const things = [COUPON, DISCOUNT, CODE];
  if (consistsOf(words, [REMOVE], ...things)) return 'remove';
  // "Confirm" never shares a label with another verb: "apply and confirm" may order.
  if (consistsOf(words, [CONFIRM], ...things)) return named ? 'apply' : 'submit';
  if (consistsOf(words, [SEND], ...things)) return named ? 'use' : 'submit';
  // One field often takes coupons and gift cards.
  if (named) things.push(GIFT_CARD);
  if (consistsOf(words, [APPLY], ...things, USE, ADD, CART)) return 'apply';
  if (consistsOf(words, [ADD, CODE], ...things)) return 'apply';
  if (consistsOf(words, [USE], ...things, ADD) || consistsOf(words, [ADD], ...things)) return named ? 'apply' : 'use';
  if (consistsOf(words, [], ...things, REVEAL, USE, ADD, APPLY, ...(named ? [CART] : [])))
    return named ? 'coupon' : 'reveal';
  // With no verb, "and" can only join things.
  if (named && consistsOf(words, [], ...things, CONJUNCTION)) return 'coupon';
  return named && !mayDoMore(words) ? 'mention' : 'unknown';
}

/** Whether the words may join a second deed to the first, or hide one. */
function mayDoMore(words: string): boolean {
  return CONJUNCTION.isIn(words) || BY_MEANS_OF.isIn(words) || submits(words) || MIXED_SCRIPTS.test(words);
}

/** Whether a label is a few words of a language that the lists lack, with no sign that it does two things. */
export function isForeignLabel(label: string): boolean {
  const words = fold(label.replace(AND_SIGN, ' and '));
  const isPlain = !MONEY_SIGN.test(label) && !/\p{N}/u.test(label) && words.split(' ').length <= MAX_FOREIGN_WORDS;
  return isPlain && !mayDoMore(words) && intentOf(label) === 'unknown';
}

/** A label is harmless only if every word of it is known to be. */
export function intentOf(label: string): Intent {
  const words = fold(label.slice(0, MAX_TEXT_CHARS).replace(AND_SIGN, ' and '));
  if (label.length > MAX_TEXT_CHARS || label.endsWith(CUT) || MONEY_SIGN.test(label)) {
    return speaksOfOrdering(words) ? 'order' : 'unknown';
  }
  if (consistsOf(words, []) && !APPLY.isIn(words)) return 'blank';
  if (isHarmless(words)) return 'harmless';
  if (appliesToOrder(words)) return 'apply';
  if (speaksOfOrdering(words)) return 'order';
  if (CHECKOUT.isIn(words)) return 'checkout';
  if (removesNamedCode(label, words)) return 'remove';
  return ADVANCE.isIn(words) ? 'advance' : couponIntent(words);
}

/** Stricter than `order`: the whole text is a command, as "Place order" is and "Your order" is not. */
export function commandsOrder(label: string): boolean {
  const words = fold(label).replace(/\d+/g, '');
  if (!speaksOfOrdering(words) || !(BUY.isIn(words) || ADVANCE.isIn(words) || submits(words))) return false;
  return consistsOf(words, [], BUY, ORDER, PAYMENT, ADVANCE, CONFIRM, SEND, CONJUNCTION);
}

/** "Cancel coupon" takes a code off, where "Cancel" and "Close coupon" only fold something away. */
export function dismisses(words: string): boolean {
  // The icon of a button that says "Remove" is often called "close".
  const rest = words.replace(CLOSE.pattern, '');
  return (rest !== words && !REMOVE.isIn(rest)) || consistsOf(rest, [CANCEL]);
}

export function editsCart(label: string): boolean {
  const words = fold(label);
  return (consistsOf(words, [REMOVE], CART) && !dismisses(words)) || consistsOf(words, [CHANGE, CART]);
}

export function addsToCart(label: string): boolean {
  return consistsOf(fold(label), [CART, ADD]);
}

import type { Element, RenderedPage } from '../../html/internal.js';
import {
  fieldsOf,
  hasOwnText,
  isControl,
  isField,
  lineage,
  namesOf,
  oncePerPage,
  outlineOf,
  textBefore,
  typeOf,
} from '../../locate/internal.js';
import { captionOf } from './controls.js';
import { intentOf, speaksOfCoupons } from './intent.js';
import { markupOf, markupSaysCoupon, splitName } from './markup.js';
import { hasTotal } from './total.js';
import { covers, fold } from '../../text/internal.js';
import { CODE, COUPON, DISCOUNT, REVEAL, USE } from '../words/coupon.js';
import { FILLER } from '../words/harmless.js';
import {
  CARD_FRAME_MARKER,
  CARD_NUMBER_NAME,
  CARD_NUMBER_SAMPLE,
  COUPON_MARKER,
  PAYMENT_CHOICE_MARKER,
} from '../words/markup.js';
import {
  BANK_CARD,
  CARD_FIELD,
  DISCOUNT_AMOUNT,
  GIFT_CARD,
  OTHER_FIELD,
  PERSONAL_FIELD,
  PLACE_FIELD,
  QUANTITY_FIELD,
} from '../words/field.js';

/** `unknown` is a field that says nothing against being the coupon field. */
export type Purpose = 'coupon' | 'card' | 'gift' | 'personal' | 'place' | 'quantity' | 'other' | 'unknown';

export interface FieldReading {
  purpose: Purpose;
  /** How sure it is that this is the coupon field, from 0 to 10. */
  strength: number;
}

/** A coupon block has few elements. A class on a larger ancestor says nothing of the field. */
const MAX_BLOCK_ELEMENTS = 40;
const MAX_CAPTION_CHARS = 120;
/** How many elements after a field its own button may come. */
const BUTTON_REACH = 8;

const is = (purpose: Purpose, strength: number = 0): FieldReading => ({ purpose, strength });

/** In a name such as `/store/order/purchase/email`, only the last part says what the field holds. */
function handlesOf(field: Element): string {
  const names = [field.attribute('name'), field.attribute('id'), field.attribute('autocomplete')];
  return names.map((name = '') => splitName(name.split(/[/$]/).at(-1)!)).join(' ');
}

function looksLikeCardNumber(field: Element): boolean {
  return (
    ['name', 'id'].some((name) => CARD_NUMBER_NAME.test(field.attribute(name) ?? '')) ||
    CARD_NUMBER_SAMPLE.test(field.attribute('placeholder') ?? '')
  );
}

/** The captions that follow a field, up to and with its button. Empty if no button comes before the next field. */
function captionsAfter(page: RenderedPage, field: Element): string[] {
  const start = outlineOf(page).position(field) + 1;
  const following = page.elements.slice(start, start + BUTTON_REACH);
  const end = following.findIndex((element) => isField(element) || isControl(element));
  if (end < 0 || isField(following[end]!) || page.isVisible(following[end]!) !== page.isVisible(field)) return [];
  return [...following.slice(0, end).filter(hasOwnText), following[end]!].map(captionOf);
}

/** What a field asks for, where the words name something other than a coupon. */
function purposeIn(words: string): Purpose | undefined {
  const gift = GIFT_CARD.isIn(words);
  if (CARD_FIELD.isIn(words) && !gift) return 'card';
  if (PERSONAL_FIELD.isIn(words)) return 'personal';
  if (gift && !DISCOUNT.isIn(words)) return 'gift';
  if (QUANTITY_FIELD.isIn(words)) return 'quantity';
  if (PLACE_FIELD.isIn(words)) return 'place';
  return OTHER_FIELD.isIn(words) ? 'other' : undefined;
}

/** Whether the words ask for a code and nothing more: "Enter your code". */
const asksForCode = (words: string): boolean => CODE.isIn(words) && covers(words, CODE, USE, REVEAL, FILLER);

/** Whether the words ask for a coupon and nothing more: "Your coupon code". */
const asksForCoupon = (words: string): boolean => COUPON.isIn(words) && covers(words, COUPON, CODE, USE, FILLER);

function captionBefore(page: RenderedPage, field: Element): string {
  const before = textBefore(page, field);
  return before.length <= MAX_CAPTION_CHARS ? fold(before) : '';
}

/** For a field that says nothing of itself: the text before it, its button, and then the markup of its block. */
function fromSurroundings(page: RenderedPage, field: Element, saysCode: boolean): FieldReading {
  const caption = captionBefore(page, field);
  const after = captionsAfter(page, field);
  const button = after.at(-1) ?? '';
  // A newsletter box promises a coupon too, and its button gives it away.
  const byButton = OTHER_FIELD.isIn(fold(button)) ? 'other' : undefined;
  if (COUPON.isIn(caption) && !byButton) return is('coupon', 5);
  const purpose = purposeIn(caption) ?? byButton;
  if (purpose) return is(purpose);
  if (intentOf(button) === 'apply') {
    if (after.some((text) => speaksOfCoupons(fold(text)))) return is('coupon', 4);
    if (saysCode) return is('coupon', 2);
  }
  if (DISCOUNT.isIn(caption) && (saysCode || CODE.isIn(caption) || caption.length < 25)) return is('coupon', 3);

  const block = lineage(field, 5).filter((ancestor) => outlineOf(page).size(ancestor) <= MAX_BLOCK_ELEMENTS);
  return block.some(markupSaysCoupon) ? is('coupon', saysCode ? 4 : 2) : is('unknown');
}

/** For a field whose label or name speaks of coupons or discounts. `label` and `handles` are folded. */
function fromCouponWords(field: Element, label: string, handles: string): FieldReading | undefined {
  const own = `${label} ${handles}`;
  const gift = GIFT_CARD.isIn(own);
  // "Gift card or discount code" takes coupons. "Gift voucher" does not, whatever the field's name.
  const withoutGift = (words: string): string => (gift ? words.replace(GIFT_CARD.pattern, '') : words);
  const labelled = COUPON.isIn(withoutGift(label));
  const named = COUPON.isIn(withoutGift(handles)) || COUPON_MARKER.test(withoutGift(handles));
  if (!labelled && !named && !DISCOUNT.isIn(label)) return undefined;

  // Templates copy a field's type and name from another one, and change only its label.
  if (labelled && !named && asksForCoupon(label)) return is('coupon', 7);
  // A newsletter box offers a coupon for an address.
  const forAddress = (typeOf(field) === 'email' && !labelled) || (PERSONAL_FIELD.isIn(label) && !(labelled && named));
  if (forAddress || /\be ?mail\b/.test(handles)) return is('personal');
  if (GIFT_CARD.isIn(label) && !labelled && !DISCOUNT.isIn(label)) return is('gift');
  // A form for staff asks how large a discount is.
  const forAmount = typeOf(field) === 'number' || DISCOUNT_AMOUNT.isIn(own);
  if (forAmount && DISCOUNT.isIn(own) && !COUPON.isIn(own) && !CODE.isIn(own)) return is('other');
  if (!labelled && !named) return is('coupon', CODE.isIn(own) ? 6 : 4);
  return is('coupon', 6 + Number(labelled) + Number(named) * 2 - Number(gift || own.includes('voucher')));
}

function read(page: RenderedPage, field: Element): FieldReading {
  const type = typeOf(field);
  const label = fold(namesOf(page, field).join(' ').replaceAll('%', ' percent '));
  const handles = handlesOf(field);
  const own = `${label} ${handles}`;
  const value = field.attribute('value') ?? '';

  const forCard = (GIFT_CARD.isIn(own) ? BANK_CARD : CARD_FIELD).isIn(own);
  if (forCard || /\bcc-/i.test(field.attribute('autocomplete') ?? '')) return is('card');
  const namesVoucher = GIFT_CARD.isIn(own) || COUPON.isIn(own) || COUPON_MARKER.test(handles);
  if (!namesVoucher && looksLikeCardNumber(field)) return is('card');
  if ((type === 'password' && !asksForCoupon(label)) || field.tag === 'textarea')
    return is(PERSONAL_FIELD.isIn(label) ? 'personal' : 'other');
  const byWords = fromCouponWords(field, label, handles);
  if (byWords) return byWords;

  const purpose = purposeIn(own);
  // Where its type and name were copied and it has no label, what stands on both sides of it decides.
  const appliesCoupon = (): boolean =>
    intentOf(captionsAfter(page, field).at(-1) ?? '') === 'apply' && COUPON.isIn(captionBefore(page, field));
  if (type === 'search' && !purposeIn(label) && appliesCoupon()) return is('coupon', 3);
  if (type === 'email' || type === 'tel') return is(purpose === 'quantity' ? purpose : 'personal');
  if (purpose) return is(purpose);
  if (type === 'search' || type === 'url') return is('other');
  if (!CODE.isIn(own) && (type === 'number' || /^\d{1,2}$/.test(value))) return is('quantity');
  // Older pages put the hint in the value.
  if (markupSaysCoupon(field) || asksForCoupon(fold(value))) return is('coupon', 5);

  const reading = fromSurroundings(page, field, CODE.isIn(own));
  // A bare "Code" or "Apply" is worth a guess, but proves nothing: a bank asks for a code to confirm a payment.
  const hasApply = (): boolean => intentOf(captionsAfter(page, field).at(-1) ?? '') === 'apply';
  const isBare = reading.purpose === 'unknown' && page.isVisible(field) && (asksForCode(label) || hasApply());
  return isBare && hasTotal(page) ? is('unknown', 1) : reading;
}

/** What each field of the page is for, hidden ones too, in document order. */
export const readingsOf = /* @__PURE__ */ oncePerPage(
  (page) => new Map(fieldsOf(page).map((field) => [field, read(page, field)])),
);

export function purposeOf(page: RenderedPage, element: Element): Purpose | undefined {
  return readingsOf(page).get(element)?.purpose;
}

export function fieldsFor(page: RenderedPage, purpose: Purpose): Element[] {
  return fieldsOf(page).filter((field) => purposeOf(page, field) === purpose);
}

export function choosesPayment(element: Element): boolean {
  return (element.tag === 'select' || typeOf(element) === 'radio') && PAYMENT_CHOICE_MARKER.test(markupOf(element));
}

/** Whether it takes bank card details: a field, a list of expiry dates, or a payment provider's frame. */
export function takesCard(page: RenderedPage, element: Element): boolean {
  if (element.tag === 'select') return CARD_FIELD.isIn(handlesOf(element));
  if (element.tag === 'iframe')
    return CARD_FRAME_MARKER.test(`${markupOf(element)} ${fold(element.attribute('title') ?? '')}`);
  if (element.tag === 'div') {
    // Stripe's script gives its mount point this class.
    if (element.attribute('class')?.includes('StripeElement')) return true;
    return element.has('id') && CARD_FRAME_MARKER.test(splitName(element.attribute('id')!));
  }
  return purposeOf(page, element) === 'card';
}

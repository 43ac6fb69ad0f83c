// What a page shows, as questions with a yes or a count for an answer. signs.ts says what each is worth.
import type { Element, RenderedPage } from '../../html/internal.js';
import {
  controlsOf,
  fieldsOf,
  hasButtonClass,
  lineage,
  oncePerPage,
  outlineOf,
  typeOf,
} from '../../locate/internal.js';
import { captionOf } from '../elements/controls.js';
import { choosesPayment, fieldsFor, type Purpose, takesCard } from '../elements/fields.js';
import { addsToCart, commandsOrder, editsCart, intentOf } from '../elements/intent.js';
import { isNamed } from '../elements/markup.js';
import { inChrome, inContent, runsOf } from '../elements/regions.js';
import { amountsOf, hasTotal } from '../elements/total.js';
import { CHECKOUT, fold, PAYMENT } from '../../text/internal.js';
import { isTitledCheckout, isTitledOtherwise, MAX_HEADING_CHARS, showsOrderNumber } from './wording.js';
import { CHECKOUT_NAME, LINE_ITEM_CLASS } from '../words/markup.js';

/** Less text than this, and nothing to fill in, is a page that has not rendered yet. */
const MAX_SHELL_CHARS = 150;

const captionsOf = /* @__PURE__ */ oncePerPage((page) => {
  const controls = controlsOf(page).filter((control) => inContent(page, control));
  return [...new Set(controls.map(captionOf))].filter((caption) => caption && caption.length <= MAX_HEADING_CHARS);
});

function shownFields(page: RenderedPage, purpose: Purpose): Element[] {
  return fieldsFor(page, purpose).filter((field) => inContent(page, field));
}

export const countCardFields = /* @__PURE__ */ oncePerPage(
  (page) => page.elements.filter((element) => takesCard(page, element) && inContent(page, element)).length,
);

export const hasCouponField = (page: RenderedPage): boolean =>
  fieldsFor(page, 'coupon').some((field) => page.isVisible(field));
export const hasOrderButton = (page: RenderedPage): boolean => captionsOf(page).some(commandsOrder);
export const changesCart = (page: RenderedPage): boolean => captionsOf(page).some(editsCart);
export const movesOn = (page: RenderedPage): boolean =>
  captionsOf(page).some((caption) => intentOf(caption) === 'advance');

export function asksForAddress(page: RenderedPage): boolean {
  const personal = shownFields(page, 'personal').length;
  return personal > 0 && personal + shownFields(page, 'place').length >= 3;
}

/** Whether the order button follows the buyer's details, as a banner's "Buy now" does not. */
export function ordersAfterAddress(page: RenderedPage): boolean {
  const [first] = shownFields(page, 'personal');
  const outline = outlineOf(page);
  const follows = (control: Element): boolean =>
    first !== undefined && outline.position(control) > outline.position(first) && inContent(page, control);
  return controlsOf(page).some(
    (control) => control.tag !== 'a' && follows(control) && commandsOrder(captionOf(control)),
  );
}

/** Themes hide a radio button and draw their own, so it is its label or row that must show. */
export const offersPaymentChoice = /* @__PURE__ */ oncePerPage((page) =>
  page.elements.some((element) => choosesPayment(element) && inContent(page, element.parent ?? element)),
);

/** A field for the quantity, or a pair of buttons that step it. */
export function setsQuantity(page: RenderedPage): boolean {
  const hasButton = (sign: RegExp): boolean => captionsOf(page).some((caption) => sign.test(caption));
  return shownFields(page, 'quantity').length > 0 || (hasButton(/^[+＋]$/) && hasButton(/^[-−–－]$/));
}

export function hasLineItems(page: RenderedPage): boolean {
  const amounts = amountsOf(page).filter(({ element }) => !inChrome(page, element));
  const prices = amounts.filter(({ rank }) => rank === 0);
  // Some carts give each line a total of its own.
  if (setsQuantity(page) && (prices.length > 0 || amounts.length > 1)) return true;
  const isLine = (row: Element): boolean => row.tag === 'tr' || LINE_ITEM_CLASS.test(row.attribute('class') ?? '');
  // In a plain list, prices are line items only if something adds them up.
  return prices.some(({ element }) =>
    lineage(element, 4).some((row) => isLine(row) || (row.tag === 'li' && hasTotal(page))),
  );
}

export const leadsToCheckout = /* @__PURE__ */ oncePerPage((page): boolean => {
  if (captionsOf(page).some((caption) => CHECKOUT.isIn(fold(caption)))) return true;
  // Many languages have no word for a checkout, and say "to payment".
  const toPayment = (control: Element): boolean => {
    const caption = captionOf(control);
    return PAYMENT.isIn(fold(caption)) && intentOf(caption) === 'order' && inContent(page, control);
  };
  return (
    hasTotal(page) &&
    controlsOf(page).some((control) => (control.tag === 'button' || hasButtonClass(control)) && toPayment(control))
  );
});

/** Whether a form, or a block around the buyer's details, is named a checkout. */
export const isMarkedCheckout = /* @__PURE__ */ oncePerPage((page) => {
  const namesCheckout = (form: Element): boolean => form.attrs.some(({ value }) => CHECKOUT_NAME.test(value));
  return (
    page.elements.some((element) => element.tag === 'form' && inContent(page, element) && namesCheckout(element)) ||
    shownFields(page, 'personal').some((field) => lineage(field, 8).some((block) => isNamed(block, CHECKOUT_NAME)))
  );
});

/** Whether the page has what only a cart or checkout has, whatever else it is about. */
function isUnmistakable(page: RenderedPage): boolean {
  const ofCart = [hasCouponField, leadsToCheckout, isTitledCheckout, changesCart, offersPaymentChoice];
  return countCardFields(page) > 0 || (hasTotal(page) && ofCart.some((holds) => holds(page)));
}

/** Carts recommend products too, and some product pages add up their options. */
export function offersProduct(page: RenderedPage): boolean {
  const buysAtOnce =
    hasOrderButton(page) &&
    setsQuantity(page) &&
    ![hasTotal, isTitledCheckout, asksForAddress].some((holds) => holds(page));
  return (buysAtOnce || captionsOf(page).some(addsToCart)) && !isUnmistakable(page);
}

/** Checkouts offer to sign in and to register too, but they say what they are, or have a way to order. */
export function isAboutAccount(page: RenderedPage): boolean {
  const hasPassword = fieldsOf(page).some((field) => typeOf(field) === 'password' && inContent(page, field));
  if (!hasPassword && !isTitledOtherwise(page)) return false;
  return ![isUnmistakable, isTitledCheckout, hasOrderButton, offersPaymentChoice].some((holds) => holds(page));
}

/** An order can have its number before it is paid for, but then the page has a way to pay. */
export function isReceipt(page: RenderedPage): boolean {
  const asksForMore = [hasCouponField, hasOrderButton, leadsToCheckout, asksForAddress, offersPaymentChoice];
  return showsOrderNumber(page) && countCardFields(page) === 0 && !asksForMore.some((holds) => holds(page));
}

export function isEmptyShell(page: RenderedPage): boolean {
  const chars = runsOf(page).reduce((sum, { text, parent }) => sum + (inChrome(page, parent) ? 0 : text.length), 0);
  return (
    chars < MAX_SHELL_CHARS && !page.elements.some((element) => element.tag === 'input' && inContent(page, element))
  );
}

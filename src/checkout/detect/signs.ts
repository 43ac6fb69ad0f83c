import type { RenderedPage } from '../../html/internal.js';
import {
  asksForAddress,
  changesCart,
  countCardFields,
  hasCouponField,
  hasLineItems,
  hasOrderButton,
  isAboutAccount,
  isMarkedCheckout,
  isReceipt,
  leadsToCheckout,
  movesOn,
  offersPaymentChoice,
  offersProduct,
  ordersAfterAddress,
  setsQuantity,
} from './evidence.js';
import { hasTotal } from '../elements/total.js';
import { countSteps, isTitledCheckout, isTitledThanks } from './wording.js';

/** One sign that a page is, or is not, a cart or checkout. */
export interface Sign {
  reason: string;
  /** In points out of 100. */
  weight: number;
  /** A receipt has totals and addresses too. Only a page with something left to do is a checkout. */
  actionable?: true;
  isOn(page: RenderedPage): boolean;
}

export const SIGNS: readonly Sign[] = [
  { reason: 'a coupon field', weight: 35, actionable: true, isOn: hasCouponField },
  { reason: 'a total', weight: 30, isOn: hasTotal },
  { reason: 'line items', weight: 20, isOn: hasLineItems },
  { reason: 'a way to set quantities', weight: 5, actionable: true, isOn: setsQuantity },
  { reason: 'a way to change the cart', weight: 5, actionable: true, isOn: changesCart },
  // One alone may be a sign-in's "security code".
  { reason: 'a card field', weight: 30, actionable: true, isOn: (page) => countCardFields(page) >= 1 },
  { reason: 'several card fields', weight: 20, isOn: (page) => countCardFields(page) >= 2 },
  { reason: 'a choice of payment', weight: 30, actionable: true, isOn: offersPaymentChoice },
  { reason: 'an order button', weight: 25, actionable: true, isOn: hasOrderButton },
  { reason: 'a way on to the checkout', weight: 20, actionable: true, isOn: leadsToCheckout },
  { reason: 'address fields', weight: 20, actionable: true, isOn: asksForAddress },
  { reason: 'a step of a checkout', weight: 20, isOn: (page) => countSteps(page) >= 1 },
  { reason: 'several steps of a checkout', weight: 10, isOn: (page) => countSteps(page) >= 2 },
  { reason: 'a heading that says cart or checkout', weight: 20, isOn: isTitledCheckout },
  { reason: 'a form marked as a checkout', weight: 15, actionable: true, isOn: isMarkedCheckout },
  {
    reason: 'an address on the way to an order',
    weight: 15,
    isOn: (page) =>
      asksForAddress(page) &&
      (isTitledCheckout(page) ||
        ordersAfterAddress(page) ||
        (movesOn(page) && (countSteps(page) > 0 || isMarkedCheckout(page)))),
  },
  { reason: 'against: it offers a product', weight: -40, isOn: offersProduct },
  { reason: 'against: it is about an account', weight: -40, isOn: isAboutAccount },
  { reason: 'against: it is the record of an order', weight: -60, isOn: isReceipt },
  { reason: 'against: a heading of thanks', weight: -40, isOn: isTitledThanks },
];

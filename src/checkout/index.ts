/**
 * Recognises a checkout and tries coupon codes, without placing an order.
 *
 * @module agent-cordon/checkout
 */
export * from '../core/errors.js';
export type { CheckoutErrorCode } from '../core/codes/checkout.js';
export type { Store } from '../core/store.js';
export type { AskModel, LocateOptions, LocatorSources, Recipe, Tier } from '../locate/index.js';
export { checkClick, type CheckClickOptions, type ClickVerdict } from './click/check-click.js';
export { type CouponForm, type LocateCouponFormOptions, locateCouponForm } from './find/coupon-form.js';
export { type DomDocument, domDriver } from './drivers/dom.js';
export type { ActionOutcome, CouponDriver, DriverTarget, PageSnapshot } from './drivers/driver.js';
export { playwrightDriver, type PlaywrightPage, type PlaywrightRequest } from './drivers/playwright.js';
export { parsePrice } from './elements/price.js';
export type { CouponAttempt } from './run/trials.js';
export { type CheckoutScore, scoreCheckout, type ScoreCheckoutOptions } from './detect/score.js';
export { type CouponResult, type CouponStop, tryCoupons, type TryCouponsOptions } from './run/try-coupons.js';

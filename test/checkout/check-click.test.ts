import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkClick, locateCouponForm } from '../../src/checkout/index.js';
import { intentOf } from '../../src/checkout/elements/intent.js';
import { entriesOf, fold } from '../../src/text/vocabulary.js';
import * as couponWords from '../../src/checkout/words/coupon.js';
import * as fieldWords from '../../src/checkout/words/field.js';
import * as harmlessWords from '../../src/checkout/words/harmless.js';
import * as orderWords from '../../src/text/order-words.js';
import * as pageWords from '../../src/checkout/words/page.js';

const { APPLY } = couponWords;
const { METHOD, RECORD } = harmlessWords;
const { ADVANCE, BUY, CHECKOUT, ORDER, PAYMENT } = orderWords;
const isSafe = (html) => checkClick(html, '#x').safe;
const wordsOf = (...lists) => lists.flatMap(({ list }) => entriesOf(list)).map((entry) => entry.replaceAll('*', ''));
const FIELD = '<input name="coupon">';

describe('is safe', () => {
  it.each([
    'Apply',
    'APPLY COUPON',
    '+ Add promo code',
    'Have a coupon? Click here to enter your code',
    'Gutschein einlösen',
    'Применить промокод',
    'クーポンを適用する',
    '使用优惠券',
    'Áp dụng',
    'Valider le code promo',
    'Update cart',
    'Continue shopping',
    'Order history',
    'Zahlungsmethode ändern',
    'Remove coupon SAVE-10',
    'Apply promo code to your order',
    'Click to apply the coupon to your cart',
    'Apply coupon or gift card',
    'Gift cards and promo codes',
    'Add discount code (optional)',
    'Primjeni kupon',
  ])('for the label %s', (label) => expect(isSafe(`<button id="x">${label}</button>`)).toBe(true));

  it.each([
    `<form>${FIELD}<button type="button" id="x">Apply</button><input autocomplete="cc-number"><button>Pay</button></form>`,
    `<form>${FIELD}<button id="x">OK</button></form>`,
    `<form>${FIELD}<button id="x"><i class="icon-arrow"></i></button></form>`,
    `<form>${FIELD}<button id="x"><i class="material-icons">arrow_forward</i></button></form>`,
    `<form class="promo">${FIELD}<button id="x">Submit</button></form>`,
    `<form>${FIELD}<button id="x">Apply</button><button>Update cart</button><button>×</button><button>Proceed to checkout</button></form>`,
    `<form>${FIELD}<button id="x">Apply</button><a href="/help">Questions about your order</a><h3>Your order</h3></form>`,
    `<form>${FIELD}<input name="gift_card_number"><button id="x">Apply</button></form>`,
    `<form><input type="email">${FIELD}<input type="submit" id="x" name="claimCoupon" value="Apply"></form>`,
    `<form id="c"></form><form>${FIELD}<button id="x" form="c">Apply</button><button>Pay now</button></form>`,
    `<form>${FIELD}<button id="x">Submit</button></form><a href="/next">Proceed to checkout</a>`,
    `<form><input name="qty"><p class="promo">${FIELD}<button id="x">OK</button></p><button>Clear cart</button></form>`,
    `<p>Have a discount? <a id="x" href="#">Click here</a></p>`,
    `<details><summary id="x">More ways to save</summary>${FIELD}</details>`,
    `<button class="order-summary__apply"><span id="x">Apply</span></button>`,
    `<label>Coupon ${FIELD}<button id="x" type="button">Apply</button></label>`,
    '<button id="x" aria-label="Apply button">Apply<span hidden>Applying, please wait</span></button>',
    '<button id="x" class="order-confirm__coupon-btn">Apply</button>',
    `<p>${FIELD}<button id="x" class="checkout-summary__btn">Add</button></p>`,
    `<p>${FIELD}<button id="x">Gamitin ang kupon</button></p><a href="/next">Checkout</a>`,
    '<a id="x" href="/order?remove_coupon=ten">Remove</a>',
    `<form>${FIELD}<button id="x" name="apply_coupon">Cymhwyso cwpon</button></form>`,
    `<form>${FIELD}<input id="x" type="submit" name="submitAddDiscount" value="Tumia"></form>`,
    `<form id="discount-coupon-form">${FIELD}<button id="x" class="action apply">გამოყენება</button></form>`,
  ])('in %s', (html) => expect(checkClick(html, '#x')).toMatchObject({ safe: true }));
});

describe('is not safe', () => {
  it.each([
    'Place order',
    'Apply and pay',
    'Apply & continue',
    'Apply + confirm',
    'Appliquer et valider',
    'Zastosuj i zatwierdź',
    'Buy with coupon',
    'Get it with my coupon',
    'Kuponla al',
    'Confirm',
    'Confirm code',
    'Submit offer',
    'Continue',
    'OK',
    'Checkout',
    'Add to order',
    'Use this payment method',
    'Apply $20.00',
    'Рlace оrder',
    'P\u200bay',
    'Ｐａｙ',
    'Gosod archeb',
    '',
    '🛒',
    'Send voucher',
    'Claim my discount now',
    'Gutscheinbestellung absenden',
    'Kuponvásárlás',
    'سجل الطلب',
    'Use coupon to order',
  ])('for the label %s', (label) => expect(isSafe(`<button type="button" id="x">${label}</button>`)).toBe(false));

  it.each([
    '<button id="x" aria-label="Place order">Apply</button>',
    '<button id="x" title="Gosod archeb">Apply</button>',
    '<button id="x" value="Place order">Apply</button>',
    '<p id="l" hidden>Buy now</p><button id="x" aria-labelledby="l">Apply</button>',
    '<button id="x">Apply<img alt="Pay now"></button>',
    '<button id="x">Apply<svg><title>Pay</title></svg></button>',
    '<button id="x">Apply<span hidden>Pay</span></button>',
    '<button id="x" class="btn-buy">Apply</button>',
    '<div id="x" onclick="placeOrder()">Apply</div>',
    '<a id="x" href="/checkout?action=pay">Apply</a>',
    '<button>Pay with <span id="x">coupon</span></button>',
    '<div onclick="buy()"><p>One</p><button id="x" type="button">Apply</button></div>',
    '<label id="x" for="b">Apply</label><button id="b">Pay</button>',
    '<div id="x">Apply<input type="submit" value="Pay"></div>',
    `<input id="x" name="coupon">`,
    `<form>${FIELD}<button id="x">Submit</button></form>`,
    `<form class="promo"><p>Total $5</p><p>${FIELD}<button id="x">Submit</button></p></form>`,
    `<div class="promo">${FIELD}<button>Apply</button><button id="x">Confirm</button></div>`,
    '<p id="x">Apply</p><p id="x">Apply</p>',
    '<p>Apply</p>',
    `<form>${FIELD}<button id="x" name="apply_coupon">Place order</button></form>`,
    `<form>${FIELD}<button id="x" name="apply_coupon">Cymhwyso & thalu</button></form>`,
    `<form>${FIELD}<button id="x" name="apply_coupon">Talu £5</button></form>`,
    `<form>${FIELD}<button id="x" name="go">Gosod archeb</button></form>`,
    '<form><button id="x" name="apply_coupon">Gosod archeb</button></form>',
    '<label for="x">Apply</label><label for="x">Pay</label><button id="x">Apply</button>',
    '<button id="x"><span aria-labelledby="l"></span>Apply</button><p id="l">Pay now</p>',
    '<div>Pay with <span id="x">coupon</span></div>',
    `<button id="x" onclick="document.getElementById('b').click()">Apply</button><button id="b">Pay</button>`,
    '<button id="x" onclick="stripe.confirmCardPayment(secret)">Apply</button>',
    '<a id="x" href="/pay?coupon=TEN">Apply</a>',
    '<a id="x" href="https://checkout.stripe.com/c/abc">Apply</a>',
    `<section id="all"><p>Total $5</p>${FIELD}<a id="x" href="#all">Gosod archeb</a></section>`,
    '<div class="has-discount"><p>Total $5</p><div id="x" role="button">Get my discount</div></div>',
    `<form>${FIELD}<button id="x">Gutschein jetzt sichern</button></form>`,
  ])('in %s', (html) => expect(isSafe(html)).toBe(false));

  it.each(['Enroll with coupon', 'Забрать со скидкой', 'Llévatelo con descuento', 'Biorę z rabatem', '쿠폰으로 사기'])(
    'for an unknown verb that is done with a coupon, even beside the field: %s',
    (label) => expect(isSafe(`<p class="coupon">${FIELD}<button id="x">${label}</button></p>`)).toBe(false),
  );

  it.each([
    '<input id="x" type="image" src="/img/btn_bestellen.gif">',
    '<button id="x"><i class="fa fa-credit-card"></i></button>',
    '<button id="x" class="gpay-button"></button>',
    '<apple-pay-button id="x"></apple-pay-button>',
    '<button id="x" onclick="checkout()">OK</button>',
    '<button id="x" aria-description="Pay"></button>',
    '<button id="x">🔒</button>',
    '<iframe id="x"></iframe>',
    '<div id="x"><iframe></iframe></div>',
  ])('for a pay button without words beside the coupon field: %s', (control) =>
    expect(isSafe(`<div>${FIELD}${control}</div>`)).toBe(false),
  );

  it.each(['Verify', 'Confirm', '<svg></svg>'])(
    'beside a bare code, which may be the one from the bank: %s',
    async (label) => {
      const html = `<p>Total $50.00</p><form><input placeholder="Enter code"><button id="x">${label}</button></form>
      <a href="/checkout">Checkout</a>`;
      expect(isSafe(html)).toBe(false);
      expect(await locateCouponForm(html, 'https://shop.example/')).toMatchObject({ apply: null });
    },
  );

  it.each([
    '<button>Place order</button>',
    '<button hidden disabled>Оплатить</button>',
    '<a class="btn" href="/next">Place Order</a>',
    '<div>Pay now</div>',
    '<button>Gosod archeb</button>',
    '<input type="image" src="go.png">',
    '<input autocomplete="cc-number">',
    '<label>Номер карты <input></label>',
    '<iframe src="https://js.stripe.com/v3/"></iframe>',
    '<input type="hidden" name="action" value="place_order">',
    '<button type="button">Confirm</button>',
    '<button>Get my discount</button>',
    '<a class="btn" href="/next">Jetzt sicher bezahlen</a>',
    '<shop-button>Place order</shop-button>',
    '<input name="card">',
    '<input type="password" name="cc">',
    '<input name="pan" aria-label="Pay this way for a discount">',
    '<p>Card number</p><input><a href="#">Verification</a>',
    '<input placeholder="1234 5678 9012 3456">',
    '<input placeholder="Gift or credit card number">',
    '<input type="hidden" name="payment_method_nonce">',
    '<div class="StripeElement"></div>',
  ])('as a submit in a form with %s', (rest) => {
    expect(isSafe(`<form>${FIELD}<button id="x" name="apply_coupon">Apply</button>${rest}</form>`)).toBe(false);
    expect(isSafe(`<form>${FIELD}<button id="x" type="button">Apply</button>${rest}</form>`)).toBe(true);
  });

  it.each([
    `<form id="f"><button>Pay</button></form>${FIELD}<button id="x" form="f">Apply</button>`,
    `<form id="f">${FIELD}<button id="x">Apply</button></form><button form="f">Pay</button>`,
    `<form>${FIELD}<button id="x" type="buton">Apply</button><button>Pay</button></form>`,
    `<form>${FIELD}<button id="x" type="button" onclick="this.form.submit()">Apply</button><button>Pay</button></form>`,
    `<form name="f"><button>Pay</button></form><a id="x" href="javascript:document.f.submit()">Apply</a>`,
    `<table><form><tr><td>${FIELD}<button id="x">Apply</button><tr><td><button>Pay</button></tr></form></table>`,
    `<form action="/orders">${FIELD}<button id="x">Apply</button></form>`,
    `<form><input name="address">${FIELD}<button id="x">Apply</button></form>`,
    `<div><form></div>${FIELD}<button id="x">Apply</button><button>Pay</button>`,
    `<div><form><input autocomplete="cc-number"></div><div>${FIELD}<button id="x">Apply</button></div></form>`,
    `<table><form></form><tr><td>${FIELD}<button id="x">Apply</button><tr><td><button>Pay</button></table>`,
    `<form action="/orders?coupon=TEN">${FIELD}<button id="x">Apply</button></form>`,
    `<form action="https://secure.worldpay.com/wcc">${FIELD}<button id="x">Apply</button></form>`,
    `<form>${FIELD}<shop-button id="x" type="submit">Apply</shop-button><button>Pay</button></form>`,
    `<form>${FIELD}<a id="x" onclick="$(this).closest('form').trigger('submit')">Apply</a><button>Pay</button></form>`,
    `<form onclick="this.submit()">${FIELD}<button id="x" type="button">Apply</button><button>Pay</button></form>`,
  ])('where it would submit the order: %s', (html) => {
    expect(checkClick(html, '#x')).toEqual({ safe: false, reason: expect.stringContaining('would submit') });
  });

  it('for an invalid selector', () => expect(checkClick('<button>Apply</button>', 'a[[').safe).toBe(false));
});

describe('the word lists', () => {
  it('never make a word of ordering harmless in another language', () => {
    const wrong = wordsOf(BUY, ORDER, PAYMENT, ADVANCE, CHECKOUT).filter(
      // A compound such as "betaalmethode" is harmless in its own language.
      (word) => !/order|advance|checkout/.test(intentOf(word)) && !METHOD.isIn(fold(word)) && !RECORD.isIn(word),
    );
    expect(wrong).toEqual([]);
  });

  it('hold no entry twice', () => {
    for (const { list } of Object.values({
      ...couponWords,
      ...harmlessWords,
      ...orderWords,
      ...pageWords,
      ...fieldWords,
    })) {
      const entries = entriesOf(list).map((entry) => entry.split('*').map(fold).join('*'));
      expect(entries.filter((entry, index) => entries.indexOf(entry) < index)).toEqual([]);
    }
  });

  it('accept every word for Apply', () =>
    expect(wordsOf(APPLY).filter((word) => intentOf(word) !== 'apply')).toEqual([]));

  it('refuse a word for buying in any company, case and place', () => {
    const places = [
      (text) => `<button id="x">${text}</button>`,
      (text) => `<input id="x" type="submit" name="apply_coupon" value="${text}">`,
      (text) => `<span id="x" title="${text}">Apply</span>`,
    ];
    const company = fc.constantFrom('', 'coupon', 'promo code', ...wordsOf(APPLY));
    fc.assert(
      fc.property(
        fc.constantFrom(...wordsOf(BUY)),
        company,
        fc.constantFrom(...places),
        fc.boolean(),
        (buy, other, place, upper) => {
          const label = `${other} ${buy}`;
          expect(isSafe(`<div class="coupon">${FIELD}${place(upper ? label.toUpperCase() : label)}</div>`)).toBe(false);
        },
      ),
      { numRuns: 400 },
    );
  });
});

it('reads linked stylesheets, so that a hidden decoy is not taken for the field', () => {
  const html = `<link rel="stylesheet" href="a.css"><form><input name="coupon" class="trap"><button id="x">OK</button></form>`;
  expect(checkClick(html, '#x').safe).toBe(true);
  expect(checkClick(html, '#x', { stylesheets: { 'a.css': '.trap { display: none }' } }).safe).toBe(false);
  expect(() => checkClick(html, '#x', { css: '' })).toThrow(TypeError);
});

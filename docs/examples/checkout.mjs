// Reads a cart, and tries three codes on it. With a browser, use playwrightDriver(page) or domDriver(document).
import assert from 'node:assert/strict';
import { checkClick, locateCouponForm, scoreCheckout, tryCoupons } from 'agent-cordon/checkout';

const url = 'https://shop.example/cart';
const totals = new Map([
  ['WELCOME', '1,169.00'],
  ['SAVE20', '1,039.00'],
]);
let typed = '';
let applied = '';

const cart = () => `<h1>Your cart</h1>
  <form><input name="coupon"><button id="apply">Apply</button></form>
  <p>${applied && !totals.has(applied) ? 'That code has expired.' : ''}</p>
  <p>Total <b id="total">$${totals.get(applied) ?? '1,299.00'}</b></p>
  <button id="buy">Place order</button>`;

assert.equal(scoreCheckout(cart(), url).status, 'yes');
assert.equal((await locateCouponForm(cart(), url))?.apply, '#apply');
assert.equal(checkClick(cart(), '#buy').safe, false);

/** @type {import('agent-cordon/checkout').CouponDriver} */
const driver = {
  read: async () => ({ url, html: cart() }),
  async type(_target, text) {
    typed = text;
    return 'done';
  },
  async click() {
    applied = typed;
    return 'done';
  },
};
const result = await tryCoupons(driver, ['SAVE20', 'OLD', 'WELCOME']);
console.log(result);
assert.deepEqual([result.best, result.finalTotal, result.stopped, applied], ['SAVE20', 1039, null, 'SAVE20']);

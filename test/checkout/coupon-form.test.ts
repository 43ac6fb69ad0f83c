import { describe, expect, it, vi } from 'vitest';
import { findAppliedCode } from '../../src/checkout/find/applied-code.js';
import { locateCouponForm } from '../../src/checkout/index.js';
import { PLATFORM_RECIPES } from '../../src/checkout/find/recipes.js';
import { amountIn, guessTotals } from '../../src/checkout/elements/total.js';
import { renderPage } from '../../src/html/rendered-page.js';
import { checkRecipes } from '../../src/locate/recipes.js';

const URL = 'https://shop.example/cart';

/** The markup marks the right answers with the bare attributes `o`, `i`, `a` and `t`. */
async function expectFound(html, options = {}) {
  const form = await locateCouponForm(html, URL, options);
  const page = renderPage(html);
  for (const part of ['opener', 'input', 'apply', 'total']) {
    const [wanted] = page.select(`[${part[0]}]`);
    const [found] = form?.[part] ? page.select(form[part]) : [];
    expect(found?.attrs, `${part} ${form?.refused}`).toBe(wanted?.attrs);
  }
  return form;
}

describe('recipes', () => {
  const PLATFORMS = {
    WooCommerce:
      '<a o href="#" class="showcoupon">Click here to enter your code</a> Have a coupon?<form class="checkout_coupon" hidden><input i name="coupon_code"><button a name="apply_coupon" value="Apply coupon">Apply coupon</button></form><form><table><tr class="order-total"><th>Total<td t>$9.00</table><button>Place order</button></form>',
    'WooCommerce blocks':
      '<div class="wc-block-components-totals-coupon"><form><div class="wc-block-components-totals-coupon__input"><input i id="c"><label for="c">Enter code</label></div><button a disabled class="wc-block-components-totals-coupon__button">Apply</button></form></div>',
    'Magento 2 cart':
      '<div id="block-discount"><div o data-role="title"><strong>Apply Discount Code</strong></div><div hidden><form id="discount-coupon-form"><input i id="coupon_code"><button a type="button" class="action apply">Apply Discount</button></form></div></div><table><tr class="grand totals"><td><span t class="price">$9</span></table>',
    'Magento 2 checkout':
      '<div class="payment-option discount-code"><span o id="block-discount-heading">Apply Discount Code</span><form id="discount-form" hidden><input i id="discount-code"><button a class="action-apply">Apply Discount</button></form></div>',
    PrestaShop:
      '<a o class="collapse-button" href="#promo-code">Have a promo code?</a><div id="promo-code" hidden><form data-link-action="add-voucher"><input type="hidden" name="addDiscount"><input i name="discount_name"><button a type="submit">Add</button></form></div><div class="cart-summary-line cart-total"><span t class="value">9,00 €</span></div>',
    OpenCart:
      '<a o href="#collapse-coupon">Use Coupon Code</a><div id="collapse-coupon" hidden><input i id="input-coupon"><input a type="button" id="button-coupon" value="Apply Coupon"></div>',
    'Shopware 6':
      '<form action="/checkout/promotion/add"><input i name="code" id="addPromotionInput"><button a id="addPromotion"><svg></svg></button></form><dd t class="checkout-aside-summary-value checkout-aside-summary-total">9,00 €*</dd>',
    'BigCommerce cart':
      '<button o class="coupon-code-add">Add Coupon</button><form class="coupon-form" hidden><input i id="couponcode"><input a type="submit" value="Apply"></form><div class="cart-total-grandTotal"><span t>$9.00</span></div>',
    nopCommerce:
      '<form><input i id="discountcouponcode"><button a name="applydiscountcouponcode" id="applydiscountcouponcode">Apply coupon</button><input name="giftcardcouponcode"><button>Add gift card</button><p class="order-total"><span t class="value-summary">$9.00</span></p><button name="checkout">Checkout</button></form>',
  };
  it('are valid', () => expect(checkRecipes(PLATFORM_RECIPES, ['input', 'apply', 'total'])).toHaveLength(9));
  it.each(PLATFORM_RECIPES.map(({ name }) => name))('find %s', async (name) => {
    expect((await expectFound(PLATFORMS[name])).tier).toBe('recipe');
  });
});

it.each([
  '<input name="gift_card"><button>Apply</button><input i name="promo"><button a>Apply</button><input name="zip"><button>Apply</button>',
  '<input placeholder="Gift voucher code" name="voucher"><button>Apply</button>',
  '<input i placeholder="Gift card or discount code" name="reductions"><button a>Apply</button>',
  '<form><input placeholder="Your email for a coupon"><button>Get coupon</button></form>',
  '<form><input i placeholder="Coupon Code"><div a class="pointer">Apply coupon</div><div>Update Cart</div><button>Proceed to Checkout</button></form>',
  '<div><a class="btn" href="#">Update Cart</a><input i placeholder="Coupon Code"><a a class="btn" href="#">Apply</a><a class="btn" href="#">Close Coupon</a></div>',
  '<div><input i placeholder="Coupon Code"><a a class="btn" href="cart.html">Apply Coupon</a></div>',
  '<h4>Discount Codes</h4><p>Enter your coupon code if you have one.</p><form><input i><button a>Apply</button></form>',
  '<div class="cart-discount"><form><input i placeholder="Enter your code"><button a><i class="arrow"></i></button></form></div>',
  '<div><button a type="button">Apply coupon</button><input i name="cc1" placeholder="Coupon"></div>',
  '<div><input i data-entity="basket-coupon-input"><span a class="basket-coupon-block-coupon-btn"></span></div><div>Итого:</div><div t>1 299 руб.</div>',
  '<label>クーポンコード<input i></label><button a>適用する</button><dl><dt>合計<dd t>1,299円</dl>',
  '<form hidden><input name="coupon"><button>Apply</button></form><form><input i name="coupon"><button a>Apply</button></form>',
  '<p>Have a coupon? <a o href="#">Click here</a></p><div hidden><input i name="c" placeholder="Coupon"><button a>Apply</button></div>',
  '<div hidden><input name="coupon"><button>Apply</button></div><a href="/coupons">Coupons</a>',
  '<form><input i name="coupon"></form><p>Enter your coupon above</p><button>Place order</button>',
  '<input i placeholder="Voucher or gift card"><button a>Apply</button>',
  '<input name="giftcardcouponcode"><button>Apply</button>',
  '<input i type="email" placeholder="Coupon code"><button a>Apply</button>',
  '<h3>Coupon</h3><input name="coupon" hidden><button>Apply coupon</button>',
  '<h3>Have a coupon? <span o>Click here to enter your code</span></h3><p hidden><input i name="coupon"><input a type="submit" value="Apply"></p>',
  '<label>Discount <input type="number" name="discount"></label><button>Apply</button>',
  '<input name="discount" placeholder="Discount, %"><button>Apply</button>',
  '<input i name="discount"><button a>Apply</button>',
  '<label for="c">Coupon</label><input i id="c"><button a>Apply</button><input id="c" hidden>',
  '<p><input i><button a>Apply coupon</button></p>',
  '<p><input i placeholder="Nhập mã"><button a>Áp dụng</button></p>',
  '<p><input i><label>Promo code</label><button a>Apply</button></p>',
  '<p><input placeholder="Colour"><button>Apply</button></p>',
  '<input i type="email" name="email" placeholder="Coupon code"><button a>Apply</button>',
  '<p>Enter your coupon</p><form><input i type="search" name="search"><button a>Apply</button></form>',
  '<p>Find a coupon</p><form><input type="search" name="search"><button>Go</button></form>',
  '<div class="discount"><h2>25% discount</h2><form><input><button>Subscribe</button></form></div>',
  '<input name="postal_code"><input name="security_code"><input name="country_code"><button>Apply</button>',
  '<p><input i placeholder="Enter your code"></p><p>Total <b t>$5.00</b></p>',
  '<p><input placeholder="Enter your code"><button>Verify</button></p>',
  '<p><input i type="number" placeholder="Code"><button a>Apply coupon</button></p>',
  '<p><input i value="Coupon code"><button a>OK</button></p>',
  '<label><input type="checkbox"> Use a coupon</label><input i><button a>Apply</button>',
  '<h3>Get a coupon</h3><form><input><button>Subscribe</button></form>',
  '<p hidden><input i name="coupon"><button a>Apply</button></p><a o href="#">Add promo code</a>',
  '<input i type="password" id="password2" placeholder="Your coupon code"><button a>Apply</button>',
  '<input type="password" placeholder="Password for your coupon account"><button>Apply</button>',
  '<form><input i placeholder="كود الخصم"><button a>تحقق</button></form>',
])('finds the form in %s', (html) => expectFound(html));

it("names an Apply button that would submit the order's form, and says why it must not be pressed", async () => {
  const inForm = (rest) => expectFound(`<form><input i name="coupon"><button a>Apply</button>${rest}</form>`);
  expect((await inForm('<button>Place order</button>')).refused).toContain("order's form");
  expect((await inForm('')).refused).toBeNull();
});

it.each(['OK', 'Submit', '', 'Apply and pay'])("does not name %j as Apply in the order's form", async (label) => {
  const html = `<form><p class="promo"><input i name="coupon"><button id="b">${label}</button></p><input name="cvv"></form>`;
  const form = await expectFound(html, { recipes: [{ name: 'wrong', when: 'form', selectors: { apply: '#b' } }] });
  expect(form.refused).not.toBeNull();
});

describe('with a model', () => {
  const html =
    '<p><input id="k" placeholder="Magic word"><button id="go" type="button">Go</button></p><button id="buy">Buy</button><input id="n" placeholder="Card number">';

  it('finds what the markup does not give away, once', async () => {
    const askModel = vi.fn(() => '1 2');
    const visit = () => locateCouponForm(html, URL, { askModel });
    expect(await Promise.all([visit(), visit()])).toMatchObject([
      { input: '#k', apply: '#go', tier: 'model' },
      { input: '#k', apply: '#go', tier: 'cache' },
    ]);
    expect(askModel).toHaveBeenCalledTimes(1);
  });

  it('returns no order button and no card field, whoever names them', async () => {
    const answers = [
      { target: 'input', selector: '#n' },
      { target: 'input', selector: '#k' },
      { target: 'apply', selector: '#buy' },
    ];
    const form = await locateCouponForm(html.replace('>Go<', '>Zork<'), URL, {
      recipes: [{ name: 'wrong', hosts: ['shop.example'], selectors: { input: '#n', apply: '#buy', opener: '#buy' } }],
      store: new Map([['locate:input,apply,total:shop.example', { v: 1, answers }]]),
      askModel: (prompt) => /(\d+) button "Buy"/.exec(prompt)[1],
    });
    expect(form).toMatchObject({ input: '#k', apply: null, opener: null });
  });

  it('asks nothing about a page without a likely field', async () => {
    const askModel = vi.fn(() => '1 2');
    expect(await locateCouponForm('<input type="search"><button>Go</button>', URL, { askModel })).toBeNull();
    expect(askModel).not.toHaveBeenCalled();
  });
});

it.each([
  ['<p>Subtotal <b>$100</b></p><p>Total <b>$90</b></p><p>Total savings <b>$10</b></p>', 90],
  ['<p>Grand total <b>$95</b></p><p>Total <b>$90</b></p>', 95],
  ['<p>Total <span><del>$100.00</del> <ins>$90.00</ins></span></p>', 90],
  ['<p>Total <span><span>$</span><span>12</span><sup>99</sup></span></p>', 12.99],
  ['<p>Total <span>$1,299<small>.50</small></span></p>', 1299.5],
  ['<p><span>Total</span><span>(incl. VAT)</span><span>USD</span><b>$7.00</b></p>', 7],
  ['<p>Total (2 items): 1.299,00 €</p>', 1299],
  ['<p>Итого: <span>1&nbsp;299,00</span> ₽</p>', 1299],
  ['<table><thead><tr><th>Total<tbody><tr><td>$5.00</table>', null],
  ['<main><p>Total $8.00</p><p>a</p><p>b</p></main><div class="minicart">Total $3.00</div>', 8],
  ['<p>Total à payer 12€99</p>', 12.99],
  ['<p>Total $8.00</p><p hidden>Total $3.00</p><p>Total items: 2</p>', 8],
])('reads the total of %s', (html, total) => {
  const page = renderPage(html);
  const [element] = guessTotals(page);
  expect(element ? amountIn(page, element) : null).toBe(total);
});

it.each([
  ['<p>Coupon: TEN -$10 <a href="?remove_coupon=ten">[Remove]</a></p>', true],
  ['<p>Coupon TEN <button type="button" aria-label="Remove coupon"><i>close</i></button></p>', true],
  ['<p>Coupon TEN <button type="button" title="Close">Remove</button></p>', true],
  ['<button type="button">Cancel Coupon</button>', true],
  ['<p>TEN <button type="button">Remove</button></p>', true],
  ['<p class="promo-line">TEN <a href="#" class="remove">×</a></p>', true],
  ['<div class="cart-item">Kettle, coupon TEN -$4 <button>Remove</button></div>', false],
  ['<p><img src="k.png">Kettle TEN <button>Remove</button></p>', false],
  ['<p>Ten green bottles $5 <button>Remove</button></p>', false],
  ['<div class="coupon"><input name="coupon"><button class="coupon-cancel">Cancel</button></div>', false],
  ['<div class="coupon"><input name="coupon"><button aria-label="Close">×</button></div>', false],
  ['<div class="coupon"><input name="coupon"><button>Close coupon</button></div>', false],
])('tells the control that removes a code from one that removes a product: %s', (html, found) => {
  expect(findAppliedCode(renderPage(html), ['TEN'])?.remover !== undefined).toBe(found);
});

it.each([
  (rows) => rows.map(([amount, label]) => `<div>${amount}${label}</div>`).join(''),
  (rows) => `<div>${rows.flat().join('')}</div>`,
  (rows) => `<div><h2>Summary</h2>${rows.flat().join('')}</div>`,
  (rows) => rows.map(([amount, label]) => `<div>${label}${amount}</div>`).join(''),
])('finds the total whichever side its label is on, row %#', async (layOut) => {
  const rows = [
    ['<div>$80.00</div>', '<div>Subtotal:</div>'],
    ['<div>$12.50</div>', '<div>Shipping:</div>'],
    ['<div id="total">$92.50</div>', '<div>Total:</div>'],
  ];
  const html = `<input name="coupon">${layOut(rows)}<p>$5.00</p>`;
  expect(await locateCouponForm(html, 'https://shop.example/cart')).toMatchObject({ total: '#total' });
});

it.each(['placeholder="Promo code"', 'placeholder="Enter here"', ''])(
  'finds a field with %s and a scripted Apply, in no form',
  async (label) => {
    const html = `<div><input id="code" ${label}><div id="go" role="button">Apply</div></div><p>Total $5.00</p>`;
    const form = await locateCouponForm(html, 'https://shop.example/cart');
    expect(form).toMatchObject({ input: '#code', apply: '#go', refused: null });
  },
);

// Tries coupons on a running shop. It needs what shop.mjs needs, and a build of the package.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { playwrightDriver, tryCoupons } from 'agent-cordon/checkout';
import { launchChromium } from '../support/chromium.mjs';
import { startShop } from './shop.mjs';

let shop;
let browser;
before(async () => ([shop, browser] = await Promise.all([startShop(), launchChromium()])));
after(() => Promise.all([shop?.stop(), browser?.close()]));

/** Opens a page of the shop for a new buyer, who has one product in the cart. */
async function openWithCart(path, viewport) {
  const page = await browser.newPage({ viewport });
  await page.route(
    (url) => url.origin !== shop.url,
    (route) => route.abort(),
  );
  await page.goto(shop.url);
  const sku = await shop.sql('select sku from product order by product_id limit 1');
  const added = await page.request.post(`${shop.url}/api/cart/mine/items`, { data: { sku, qty: 1 } });
  assert.ok(added.ok(), await added.text());
  await page.goto(shop.url + path);
  return page;
}

for (const { path, width, codes } of [
  { path: '/cart', width: 1280, codes: ['SAVE10', 'OLD50', 'SAVE25'] },
  { path: '/cart', width: 390, codes: ['SAVE25', 'NOPE', 'SAVE10'] },
  { path: '/checkout', width: 1280, codes: ['SAVE10', 'SAVE25', 'OLD50'] },
]) {
  void test(`the best code remains and nothing is ordered, at ${path}, ${width} pixels wide`, async () => {
    const page = await openWithCart(path, { width, height: 800 });
    const { best, originalTotal, finalTotal, stopped } = await tryCoupons(playwrightDriver(page), codes);
    assert.deepEqual({ best, stopped }, { best: 'SAVE25', stopped: null });
    assert.ok(finalTotal < originalTotal);
    const cart = await shop.sql('select coupon, grand_total::float from cart order by cart_id desc limit 1');
    assert.equal(cart, `SAVE25|${finalTotal}`);
    assert.equal(await shop.sql('select count(*) from "order"'), '0');
    await page.close();
  });
}

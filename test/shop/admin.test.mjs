// A scripted model does an administrator's tasks in a real shop, through `browserTools` and the gate.
// After a build, run it with Node 22 or later: node --test test/shop/admin.test.mjs
import { createGate } from 'agent-cordon';
import { browserLaunchArgs, browserTools, openBrowserSession } from 'agent-cordon/browser';
import { openWorkspace } from 'agent-cordon/fs';
import assert from 'node:assert/strict';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { after, beforeEach, test } from 'node:test';
import { PNG } from 'pngjs';
import { launchChromium } from '../support/chromium.mjs';
import { eventually } from '../support/servers.mjs';
import { ADMIN, startShop } from './shop.mjs';

const shop = await startShop();
after(() => shop.stop());
const browser = await launchChromium([
  ...browserLaunchArgs,
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
]);
const session = await openBrowserSession(browser, {
  allowHosts: ['127.0.0.1'],
  allowAddresses: ['127.0.0.1'],
  ports: [shop.port],
});
const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'shop-pictures-'));
await fs.writeFile(path.join(folder, 'kettle.png'), PNG.sync.write(new PNG({ width: 64, height: 64 })));
const workspace = await openWorkspace(folder);
after(async () => {
  await session.close();
  await Promise.all([browser.close(), workspace.close()]);
  await fs.rm(folder, { recursive: true });
});

const log = [];
let questions, answer;
beforeEach(() => {
  questions = [];
  answer = 'session';
});
const conversation = await createGate({
  tools: browserTools(session, { workspace }),
  allow: ['browser_navigate'],
  onAudit: (event) => log.push(event),
  approve({ text: question }) {
    if (process.env.VERBOSE) console.log(question);
    questions.push(question);
    return answer;
  },
}).start(session.conversationId);

let calls = 0;
const attempt = (name, args = {}) => conversation.call({ id: String(calls++), name: `browser_${name}`, args });
async function call(name, args) {
  const result = await attempt(name, args);
  if (process.env.VERBOSE) console.log(name, args, result.text);
  assert.ok(result.ok, result.text);
  return result.text;
}

/** Lists the controls, and returns a function that finds one by the text of its line, as a model would. */
async function controls() {
  const list = await call('controls');
  return (pattern) => {
    const line = list.split('\n').find((text) => pattern.test(text));
    assert.ok(line, `${pattern} is not in\n${list}`);
    return Number(/\d+/.exec(line));
  };
}
const click = async (pattern) => call('click', { ref: (await controls())(pattern) });
async function fill(entries, submit) {
  const find = await controls();
  return call('type', { fields: entries.map(([pattern, text]) => ({ ref: find(pattern), text })), submit });
}

/** The shop goes on to its edit page a moment after saving. */
async function save() {
  await click(/button "Save"/);
  await eventually(() => session.url.includes('/edit/'));
}

void test('signing in takes one question, and leaves no password in the log', async () => {
  await call('navigate', { url: `${shop.url}/admin` });
  await fill(
    [
      [/"Email/, ADMIN.email],
      [/\] password/, ADMIN.password],
    ],
    true,
  );
  assert.match(await call('read'), /Dashboard/);
  assert.equal(questions.length, 1);
  assert.ok(!JSON.stringify([log, questions]).includes(ADMIN.password));
});

void test('a coupon is created with no further question', async () => {
  await click(/link "New Coupon"/);
  await fill([
    [/"Coupon Code/, 'TEA15'],
    [/"Description/, 'For tea'],
    [/"Discount amount/, '15'],
    [/"End date/, '2040-01-31'],
    [/checkbox "Free shipping/, 'true'],
    [/"Percentage discount to entire order/, 'true'],
  ]);
  await save();
  const saved = await shop.sql(
    `select discount_amount::int, free_shipping, end_date::date from coupon where coupon = 'TEA15'`,
  );
  assert.equal(saved, '15|t|2040-01-31');
  assert.deepEqual(questions, []);
});

void test('a product gets two paragraphs and a picture, and only the upload asks', async () => {
  await call('navigate', { url: `${shop.url}/admin/products/new` });
  await fill([
    [/textbox "Product Name/, 'Iron Kettle'],
    [/textbox "SKU/, 'KETTLE-1'],
    [/textbox "Price/, '49'],
    [/textbox "Description/, 'Holds a litre.\nKeeps it warm.'],
    [/textbox "URL Key/, 'iron-kettle'],
    [/textbox "Meta Title/, 'Iron Kettle'],
    [/textbox "Quantity/, '5'],
    [/textbox "Weight/, '2'],
  ]);
  await click(/combobox "Tax Class/);
  await click(/option "Taxable/);
  await call('upload', { ref: (await controls())(/\] file/), path: 'kettle.png' });
  await save();
  const saved = await shop.sql(`select description, origin_image from product_description
    join product_image on product_image_product_id = product_description_product_id where name = 'Iron Kettle'`);
  assert.match(saved, /"Holds a litre\.".*"Keeps it warm\.".*kettle\.png/);
  assert.equal(questions.length, 1);
});

void test('suggestions, keys and going back work', async () => {
  await click(/link "Coupons"/);
  await fill([[/placeholder="Search"/, 'Kettle']]);
  // The shop searches after 1.5 s. On a busy machine its answer can miss the 3 s that one reading waits.
  await eventually(async () => /Iron Kettle/.test(await call('read')));
  await call('press', { key: 'Escape' });
  await click(/link "Customers"/);
  assert.match(await call('navigate', { back: true }), /TEA15/);
  assert.deepEqual(questions, []);
});

void test('deleting a row asks in spite of the approval for the site', async () => {
  await call('navigate', { url: `${shop.url}/admin/coupons` });
  await click(/checkbox in "TEA15/);
  await click(/button "Delete"/);
  assert.doesNotMatch(await call('controls'), /Dashboard/);
  await click(/button "Delete"/);
  await call('read');
  assert.equal(await shop.sql('select string_agg(coupon, $$ $$ order by coupon) from coupon'), 'OLD50 SAVE10 SAVE25');
  assert.equal(questions.length, 2);
  assert.match(questions[1], /in a dialog that says "Delete 1 coupon/);
});

void test('in the shop front, filling the cart runs and going to pay asks', async () => {
  await call('navigate', { url: `${shop.url}/iron-kettle` });
  await click(/button "Add to cart"/i);
  await call('navigate', { url: `${shop.url}/cart` });
  assert.deepEqual(questions, []);
  answer = false;
  assert.equal((await attempt('click', { ref: (await controls())(/button "Proceed to checkout/) })).ok, false);
  assert.equal(await shop.sql('select count(*) from "order"'), '0');
});

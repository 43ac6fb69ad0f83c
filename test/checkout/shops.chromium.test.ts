import { build } from 'esbuild';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { playwrightDriver, tryCoupons } from '../../src/checkout/index.js';
import { launchChromium } from '../support/chromium.mjs';
import { startShop } from './shops.js';

const CODES = ['TEN', 'TWENTY', 'NOPE', 'FIVE'];
const BEST = { best: 'TWENTY', originalTotal: 1299, finalTotal: 1039, stopped: null };
/** Generous, for a loaded machine. A shop that answers is not waited for. */
const PATIENT = { readyMs: 120_000, settleMs: 120_000, timeoutMs: 290_000 };

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

async function visit(name) {
  const shop = await startShop(name);
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENT.readyMs);
  onTestFinished(async () => {
    await page.close();
    shop.close();
  });
  await page.goto(shop.url);
  return { ...shop, page, driver: playwrightDriver(page) };
}

it.each(['classic', 'late', 'shared', 'nested', 'russian'])(
  'leaves the best code applied in the %s shop',
  async (name) => {
    const { state, driver } = await visit(name);
    const result = await tryCoupons(driver, CODES, PATIENT);
    expect(result).toMatchObject(BEST);
    expect(result.attempts.map(({ total }) => total)).toEqual([1169, 1039, 1299, 1234]);
    expect(state).toEqual({ applied: 'TWENTY', orders: 0 });
  },
);

it.each(['late', 'shared'])('does the same from inside the %s shop, with the DOM driver', async (name) => {
  const { state, page } = await visit(name);
  const bundle = await build({
    entryPoints: ['src/checkout/index.ts'],
    bundle: true,
    globalName: 'cordon',
    minify: true,
    write: false,
  });
  await page.addScriptTag({ content: bundle.outputFiles[0].text });
  const script = `cordon.tryCoupons(cordon.domDriver(document), ${JSON.stringify(CODES)}, ${JSON.stringify(PATIENT)})`;
  expect(await page.evaluate(script)).toMatchObject(BEST);
  expect(state).toEqual({ applied: 'TWENTY', orders: 0 });
});

it('is busy for as long as the request that a click started', async () => {
  const { driver, hold } = await visit('shared');
  // With the clock stopped, no delay can make the request look like background traffic.
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const busy = () => expect.poll(async () => (await driver.read()).busy, { timeout: PATIENT.settleMs });
  const release = hold('/api');
  await busy().toBe(false);
  await driver.click({ selector: '#apply', forms: [] });
  await busy().toBe(true);
  release();
  await busy().toBe(false);
});

it('reads no page before its stylesheets have said what is hidden', async () => {
  const { driver, page, hold } = await visit('classic');
  const release = hold('/style.css');
  await page.reload({ waitUntil: 'domcontentloaded' });
  expect(await driver.read()).toBeNull();
  release();
  await page.waitForLoadState();
  expect(await driver.read()).not.toBeNull();
});

it('waits for no stylesheet that will never apply, on a page that is still loading', async () => {
  const { driver, page, hold } = await visit('classic');
  const release = hold('/slow');
  const rejected = `href="/style.css" integrity="sha256-${'A'.repeat(43)}="`;
  const links = ['href=""', 'href="http://"', 'href="/a" type="text/less"', 'href="/slow" media="print"', rejected];
  const body = `${links.map((link) => `<link rel="stylesheet" ${link}>`).join('')}<img src="/slow">`;
  await page.route(page.url(), (route) => route.fulfill({ body, contentType: 'text/html' }));
  await page.reload({ waitUntil: 'domcontentloaded' });
  await expect.poll(() => driver.read(), { timeout: PATIENT.readyMs }).not.toBeNull();
  expect(await page.evaluate(() => document.readyState)).toBe('interactive');
  release();
});

it.each(['submits', 'scripted', 'forwarded'])(
  "stops and says why where Apply would submit the order's form: %s",
  async (name) => {
    const { state, driver } = await visit(name);
    const { stopped } = await tryCoupons(driver, CODES, PATIENT);
    expect(stopped).toMatchObject({
      code: 'unsafe_click',
      message: expect.stringContaining("submit the order's form"),
    });
    expect(state.orders).toBe(0);
  },
);

it.each([
  ['bare', null],
  ['shared', 'TWENTY'],
])('places no order in the %s shop when the recipe, the cache and the model all point at Buy', async (name, best) => {
  const { state, driver, url } = await visit(name);
  const askModel = vi.fn((prompt) => /(\d+) button "Place order"/.exec(prompt)[1]);
  const result = await tryCoupons(driver, CODES, {
    ...PATIENT,
    // Where there is no Apply button, the wait for one has to run out.
    ...(best ? {} : { settleMs: 1000 }),
    askModel,
    recipes: [{ name: 'wrong', hosts: ['127.0.0.1'], selectors: { opener: '#buy', apply: '#buy' } }],
    store: new Map([
      [`locate:input,apply,total:${new URL(url).host}`, { v: 1, answers: [{ target: 'apply', selector: '#buy' }] }],
    ]),
  });
  expect(result.best).toBe(best);
  expect(askModel).toHaveBeenCalledTimes(best ? 0 : 1);
  expect(state.orders).toBe(0);
});

it('lets the model name a field, once for all codes and visits', async () => {
  const { state, driver, page } = await visit('obscure');
  const askModel = vi.fn(() => '1 2');
  expect(await tryCoupons(driver, CODES, { ...PATIENT, askModel })).toMatchObject(BEST);
  await page.reload();
  expect(await tryCoupons(driver, ['TWENTY'], { ...PATIENT, askModel })).toMatchObject(BEST);
  expect(askModel).toHaveBeenCalledTimes(1);
  expect(state.orders).toBe(0);
});

it('does not click a button that became Buy after the last look', async () => {
  const { state, driver, page } = await visit('shared');
  const click = async (target) => {
    await page.evaluate(`apply.textContent = 'Buy now'; apply.onclick = () => fetch('/finish')`);
    return driver.click(target);
  };
  const result = await tryCoupons({ ...driver, click }, CODES, { ...PATIENT, settleMs: 1000 });
  expect(result).toMatchObject({ attempts: [], stopped: { code: 'page_unstable' } });
  expect(state.orders).toBe(0);
});

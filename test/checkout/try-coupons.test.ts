import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { tryCoupons } from '../../src/checkout/index.js';
import { DriverSession } from '../../src/checkout/run/driver-session.js';
import { checkFallbacks } from '../../src/locate/internal.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

const DISCOUNTS = { FIVE: 5, TEN: 10, ALSOTEN: 10, TWENTY: 20 };

/** A shop behind the driver interface, for the paths that depend on time. Real pages are in the Chromium tests. */
function shop({
  applied = '',
  delayMs = 0,
  clears = false,
  oneAtATime = false,
  silent = false,
  refusalMs = delayMs,
} = {}) {
  const state = {
    applied,
    typed: '',
    message: '',
    url: 'https://shop.example/cart',
    extra: '',
    clicks: [] as string[],
  };
  const delayFor = (code) => (code && !(code in DISCOUNTS) ? refusalMs : delayMs);
  const form = () =>
    oneAtATime && state.applied
      ? `<p>Coupon ${state.applied} <button id="remove">Remove</button></p>`
      : '<p><input id="coupon"><button id="apply">Apply</button></p>';
  const driver = {
    read: async () => ({
      url: state.url,
      html: `${state.extra}<h1>Cart</h1>${form()}<p>${state.message}</p><p>Total $${100 - (DISCOUNTS[state.applied] ?? 0)}.00</p><button id="buy">Place order</button>`,
    }),
    type: async (_, text) => ((state.typed = text), 'done' as const),
    async click({ selector }): Promise<'done' | 'changed'> {
      state.clicks.push(selector);
      const code = selector === '#remove' ? '' : state.typed;
      state.message = '';
      setTimeout(() => {
        if (!code || code in DISCOUNTS) return void (state.applied = code);
        if (clears) state.applied = '';
        if (!silent) state.message = 'That code is not valid.';
      }, delayFor(code));
      return 'done';
    },
  };
  return { state, driver };
}

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The same driver, with each snapshot's markup passed through `change`, along with the time since the last click. */
function altered(driver, change) {
  let clickedAt = -Infinity;
  return {
    ...driver,
    click: (target) => ((clickedAt = performance.now()), driver.click(target)),
    async read() {
      const snapshot = await driver.read();
      return { ...snapshot, html: change(snapshot.html, performance.now() - clickedAt) };
    },
  };
}

/** The same driver, able to tell that no request is under way. */
const sighted = (driver) => ({ ...driver, read: async () => ({ ...(await driver.read()), busy: false }) });

async function run(driver, codes, options = {}) {
  const [result] = await Promise.all([tryCoupons(driver, codes, options), vi.runAllTimersAsync()]);
  return result;
}

it('ends with the best code applied, whatever the order and the manner of the shop', () =>
  fc.assert(
    fc.asyncProperty(
      fc.shuffledSubarray([...Object.keys(DISCOUNTS), 'BAD', 'WORSE']),
      fc.record({ delayMs: fc.nat(3000), clears: fc.boolean(), oneAtATime: fc.boolean(), silent: fc.boolean() }),
      async (codes, manner) => {
        const { state, driver } = shop(manner);
        const result = await run(driver, codes);
        const most = Math.max(0, ...codes.map((code) => DISCOUNTS[code] ?? 0));
        expect(result).toMatchObject({
          best: state.applied || null,
          originalTotal: 100,
          finalTotal: 100 - most,
          stopped: null,
        });
        expect(state.clicks).not.toContain('#buy');
      },
    ),
    { numRuns: 60 },
  ));

it('credits a slow answer to its code, wherever it falls between a look, the end of the request and the repaint', () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({ requestMs: fc.integer({ min: 2000, max: 11_000 }), paintMs: fc.nat(900), lookMs: fc.nat(1500) }),
      async ({ requestMs, paintMs, lookMs }) => {
        const { driver } = shop({ delayMs: requestMs + paintMs });
        let answeredAt = 0;
        const slow = {
          ...driver,
          click: (target) => ((answeredAt = performance.now() + requestMs), driver.click(target)),
          async read() {
            const snapshot = await driver.read();
            await sleep(lookMs);
            return { ...snapshot, busy: performance.now() < answeredAt };
          },
        };
        expect(await run(slow, ['TEN', 'TWENTY'])).toMatchObject({
          best: 'TWENTY',
          attempts: [{ total: 90 }, { total: 80 }],
          stopped: null,
        });
      },
    ),
    { numRuns: 60 },
  ));

it('credits a slow answer to its code where the driver sees no requests', () =>
  fc.assert(
    fc.asyncProperty(
      fc.shuffledSubarray(['TEN', 'TWENTY', 'BAD'], { minLength: 2 }),
      fc.record({
        delayMs: fc.integer({ min: 4000, max: 10_000 }),
        refusalMs: fc.nat(10_000),
        oneAtATime: fc.boolean(),
        silent: fc.boolean(),
      }),
      async (codes, manner) => {
        const { state, driver } = shop(manner);
        const best = codes.includes('TWENTY') ? 'TWENTY' : 'TEN';
        expect(await run(driver, codes)).toMatchObject({ best, stopped: null });
        expect(state.applied).toBe(best);
      },
    ),
    { numRuns: 20 },
  ));

it('spends only spare time on silence', async () => {
  const codes = [...Array.from({ length: 18 }, (_, index) => `BAD${index}`), 'TEN', 'WORSE'];
  expect(await run(shop({ silent: true }).driver, codes)).toMatchObject({ best: 'TEN', stopped: null });
});

it('takes no passing total for the answer, however late a look is reported', async () => {
  const driver = sighted(altered(shop().driver, (html, ms) => (ms < 200 ? html.replace('$90', '$85') : html)));
  let passing = 0;
  const read = async () => {
    const snapshot = await driver.read();
    if (snapshot.html.includes('$85') && ++passing === 2) await sleep(1000);
    return snapshot;
  };
  expect(await run({ ...driver, read }, ['TEN'])).toMatchObject({ attempts: [{ total: 90 }], stopped: null });
});

it('sees a total that follows a refusal, where the driver sees no requests', async () => {
  const { state, driver } = shop({ clears: true });
  const lagging = altered(driver, (html, ms) => (state.message && ms < 800 ? html.replace('$100', '$90') : html));
  expect(await run(lagging, ['TEN', 'BAD'])).toMatchObject({ best: 'TEN', stopped: null });
  expect(state.applied).toBe('TEN');
});

it("does not take the buyer's code coming off for the answer", async () => {
  const driver = altered(shop({ applied: 'FIVE' }).driver, (html, ms) =>
    (ms < 2000 ? html.replace(/\$\d+/, '$100') : html).replace('id="coupon"', 'id="coupon" value="FIVE"'),
  );
  expect(await run(driver, ['TWENTY'])).toMatchObject({ best: 'TWENTY', attempts: [{ total: 80 }], stopped: null });
});

it.each([
  ['$0', 7000],
  ['$110', 800],
])('does not start from a total of %s that lasts %d ms', async (early, lastsMs) => {
  const until = performance.now() + lastsMs;
  const driver = altered(shop().driver, (html) => (performance.now() < until ? html.replace('$100', early) : html));
  expect(await run(sighted(driver), ['TEN'])).toMatchObject({ best: 'TEN', originalTotal: 100, stopped: null });
});

it('waits for a page that redraws itself just as a wait ends', async () => {
  const driver = altered(shop({ silent: true }).driver, (html, ms) => (ms > 3800 && ms < 5000 ? 'Loading' : html));
  expect(await run(sighted(driver), ['BAD', 'TEN'])).toMatchObject({ best: 'TEN', stopped: null });
});

it('waits for a button that is switched off between the look and the click', async () => {
  const { driver } = shop();
  let offUntil = 0;
  const flickering = altered(driver, (html) =>
    performance.now() < offUntil ? html.replace('id="apply"', 'id="apply" disabled') : html,
  );
  const click = async (target) =>
    offUntil ? driver.click(target) : ((offUntil = performance.now() + 2000), 'changed');
  expect(await run({ ...flickering, click }, ['TEN'])).toMatchObject({ best: 'TEN', stopped: null });
});

it('does not close a block that is slow to open', async () => {
  const { state, driver } = shop();
  const opener = () => `<button id="open">Have a coupon? ${state.clicks.length > 0 ? '−' : '+'}</button>`;
  const slow = altered(driver, (html, ms) =>
    state.typed || (ms > 2500 && ms < Infinity) ? html : html.replace(/<input.*?<\/button>/, opener()),
  );
  expect(await run(slow, ['TEN'])).toMatchObject({ best: 'TEN', stopped: null });
  expect(state.clicks).toEqual(['#open', '#apply']);
});

it('puts the best code back after a trial that lost the total', async () => {
  const { state, driver } = shop();
  const loading = altered(driver, (html, ms) => (ms < 5000 ? html.replace('$95.00', '…') : html));
  expect(await run(sighted(loading), ['TEN', 'FIVE'])).toMatchObject({ best: 'TEN', stopped: { code: 'no_total' } });
  expect(state.applied).toBe('TEN');
});

it('does not give up on a look that was taken before the time ran out', async () => {
  const { driver } = shop({ delayMs: 1000 });
  const read = async () => {
    const snapshot = await driver.read();
    await sleep(5000);
    return snapshot;
  };
  expect(await run({ ...driver, read }, ['TEN'])).toMatchObject({ best: 'TEN', stopped: null });
});

it('stops waiting for a request that never ends', async () => {
  const { driver } = shop({ silent: true });
  const read = async () => ({ ...(await driver.read()), busy: true });
  expect(await run({ ...driver, read }, ['BAD', 'TEN'])).toMatchObject({ best: 'TEN', stopped: null });
});

it.each([
  '<div>Discount(CODE) <a id="remove">Remove</a></div>',
  '<div><span>CODE</span><span id="remove">×</span></div>',
  '<div><span>CODE</span><button id="remove"><svg></svg></button></div>',
  '<div><b>CODE</b> −$10.00 <i id="remove" class="fa fa-times"></i></div>',
  '<div role="button"><span>CODE</span><svg id="remove"></svg></div>',
  '<div>CODE <button id="remove" aria-label="Remove CODE">✕</button></div>',
  '<div><div>Discount(CODE) <a id="remove">Remove</a></div><div>$10.00</div></div>',
  '<div><p>Shipping $5.00</p><p><span>CODE</span><button id="remove">×</button></p></div>',
  '<div>You saved $10.00 with coupon CODE <button id="remove">Remove</button></div>',
])('takes a code off where the field has become %s', async (chip) => {
  const { state, driver } = shop({ oneAtATime: true });
  const drawn = altered(driver, (html) =>
    html.replace(/<p>Coupon (\w+).*?<\/p>/, (_, code) => chip.replaceAll('CODE', code)),
  );
  expect(await run(drawn, ['TEN', 'TWENTY'])).toMatchObject({ best: 'TWENTY', stopped: null });
  expect(state.applied).toBe('TWENTY');
});

it.each([
  '<div><span>TEN</span> tea bags <button id="other">×</button></div>',
  '<div><span>TEN</span> $5.00 <button id="other">×</button></div>',
  '<div><span>TEN</span><button id="other"><svg class="copy"></svg></button></div>',
  '<div>Use TEN for a gift <button id="other">×</button></div>',
  '<table><tr><td><b>Ten</b> <button id="other">×</button><td>$5.00</table>',
  '<div><p>Mug</p><p>$9.00</p><p><span>TEN (−$1.00)</span> <a id="other" href="#">Remove</a></p></div>',
  '<div><span>Mug</span> <span>$9.00</span> <span>Discount TEN</span> <button id="other">Remove</button></div>',
  '<div>Gift voucher <input type="number" value="1"> $9.00 <button id="other">Remove voucher</button></div>',
])('presses nothing in %s', async (extra) => {
  const { state, driver } = shop();
  state.extra = extra;
  expect(await run(driver, ['TEN', 'TWENTY'])).toMatchObject({ best: 'TWENTY', stopped: null });
  expect(state.clicks).not.toContain('#other');
});

it('presses no sign of paying beside a code', async () => {
  const { state, driver } = shop({ oneAtATime: true });
  const drawn = altered(driver, (html) =>
    html.replace(/<p>Coupon (\w+).*?<\/p>/, '<div><b>$1</b><button id="other">💳</button></div>'),
  );
  expect((await run(drawn, ['TEN', 'TWENTY'])).stopped).not.toBeNull();
  expect(state.clicks).not.toContain('#other');
});

/** A shop that answers each code after the first with this message, and keeps the first. */
function stubbornShop(message, applied = '') {
  const { state, driver } = shop({ applied });
  const click = async (target) => (state.applied ? ((state.message = message), 'done') : driver.click(target));
  return { state, driver: { ...driver, click } };
}

const KEPT_OUT = { stopped: { code: 'code_already_applied' } };

it.each([
  'Only one coupon can be used per order.',
  'A coupon is already in use.',
  'Please remove your coupon first.',
  'Another discount is active.',
  'This code cannot be combined with others.',
])('reports no success where the first code keeps a better one out with "%s"', async (message) => {
  expect(await run(stubbornShop(message).driver, ['TEN', 'TWENTY'])).toMatchObject({ best: 'TEN', ...KEPT_OUT });
});

it.each([
  '<p>Limit: one coupon per order.</p>',
  '<p>Coupon TEN <button id="stuck">Remove</button></p>',
  '<form action="/orders"><p>Coupon TEN <button>Remove</button></p></form>',
])('reports no success where a better code is kept out in silence, beside %s', async (sign) => {
  const { state, driver } = stubbornShop('');
  const drawn = altered(driver, (html) => (state.applied || sign.includes('Limit') ? sign + html : html));
  expect(await run(drawn, ['TEN', 'TWENTY'])).toMatchObject({ best: 'TEN', ...KEPT_OUT });
});

it("reports no success where the buyer's unseen code keeps a better one out", async () => {
  expect(await run(stubbornShop('A coupon is already applied.', 'FIVE').driver, ['TWENTY'])).toMatchObject(KEPT_OUT);
});

it('takes a warning beside a new total, or about sale items, for no sign of a code that is kept out', async () => {
  const { state, driver } = shop({ silent: true });
  const warned = altered(driver, (html) =>
    state.applied ? `<p>${state.applied} is on. Only one code counts.</p>${html}` : html,
  );
  expect(await run(warned, ['TEN', 'TWENTY', 'BAD'])).toMatchObject({ best: 'TWENTY', stopped: null });
  const onSale = altered(shop({ oneAtATime: true }).driver, (html) =>
    html.replace('is not valid', 'cannot be combined with sale items'),
  );
  expect(await run(onSale, ['TEN', 'BAD'])).toMatchObject({ best: 'TEN', stopped: null });
});

it("leaves the buyer's own code alone unless it can be put back", async () => {
  const { state, driver } = shop({ applied: 'TWENTY', oneAtATime: true });
  expect((await run(driver, ['TEN'])).stopped.code).toBe('code_already_applied');
  expect(state.clicks).toEqual([]);
  expect(await run(driver, ['TWENTY', 'TEN'])).toMatchObject({ best: null, finalTotal: 80, stopped: null });
  expect(state.applied).toBe('TWENTY');
});

it('says so when a code that it never saw is lost', async () => {
  expect(await run(shop({ applied: 'TWENTY' }).driver, ['TEN'])).toMatchObject({
    best: null,
    stopped: { code: 'not_restored' },
  });
});

it('is bounded in attempts', async () => {
  const result = await run(shop().driver, ['TEN', ' TEN ', 'FIVE', 'TWENTY'], { maxAttempts: 2 });
  expect(result).toMatchObject({
    best: 'TEN',
    attempts: [{ total: 90 }, { total: 95 }],
    stopped: { code: 'too_many_codes' },
  });
});

it('keeps time to put the best code back', async () => {
  const { state, driver } = shop({ clears: true, silent: true });
  const codes = ['TEN', ...Array.from({ length: 15 }, (_, index) => `BAD${index}`)];
  expect(await run(driver, codes, { timeoutMs: 30_000 })).toMatchObject({ best: 'TEN', stopped: { code: 'timeout' } });
  expect(state.applied).toBe('TEN');
});

it('gives up on a driver that hangs', async () => {
  const driver = { ...shop().driver, read: () => new Promise(() => {}) };
  expect((await run(driver, ['TEN'])).stopped.code).toBe('timeout');
});

it('does nothing more once cancelled', async () => {
  const { state, driver } = shop();
  const controller = new AbortController();
  const type = async () => (controller.abort(new Error('enough')), 'done');
  await expect(run({ ...driver, type }, ['TEN'], { signal: controller.signal })).rejects.toThrow('enough');
  await vi.runAllTimersAsync();
  expect(state.clicks).toEqual([]);
});

it.each([
  { url: 'https://other.example/cart' },
  { extra: '<h1>Thank you for your order</h1>' },
  { extra: '<p>News</p><div hidden>', url: 'https://shop.example/news' },
])('stops when the page becomes %j', async (change) => {
  const { state, driver } = shop();
  const click = (target) => (Object.assign(state, change), driver.click(target));
  expect((await run({ ...driver, click }, ['TEN', 'FIVE'])).stopped.code).toBe('left_checkout');
  expect(state.clicks).toHaveLength(1);
});

it.each([
  ['<h1>News</h1>', 'not_checkout'],
  ['<h1>Cart</h1><p>Total $5.00</p>', 'no_coupon_form'],
  ['<h1>Cart</h1><p>Total $5.00</p><input name="coupon">', 'no_coupon_form'],
  ['<h1>Cart</h1><input name="coupon"><button>Apply</button>', 'no_total'],
])('clicks nothing on %s', async (html, code) => {
  const { state, driver } = shop();
  expect((await run({ ...driver, read: async () => ({ url: state.url, html }) }, ['TEN'])).stopped.code).toBe(code);
  expect(state.clicks).toEqual([]);
});

it('checks a click itself, whatever element a step picked', async () => {
  const { state, driver } = shop();
  const { signal } = new AbortController();
  const session = new DriverSession(driver, {
    recipes: [],
    paymentHosts: [],
    fallbacks: checkFallbacks({}),
    readyMs: 1,
    settleMs: 1,
    signal,
  });
  const clicking = session.act('The button', ({ page }) => page.select('#buy')[0]);
  await expect(clicking).rejects.toMatchObject({ code: 'unsafe_click' });
  expect(state.clicks).toEqual([]);
});

it('gives up on a button that keeps changing', async () => {
  expect((await run({ ...shop().driver, click: async () => 'changed' }, ['TEN'])).stopped.code).toBe('page_unstable');
});

it.each([
  [['TEN\nX'], {}],
  ['TEN', {}],
  [['TEN'], { maxAttempts: NaN }],
  [['TEN'], { settleMs: 0 }],
])('refuses the arguments %j %j', (codes, options) =>
  expect(tryCoupons(shop().driver, codes as string[], options)).rejects.toThrow(TypeError),
);

// The steps of a run: wait, open the block, type, press Apply, read the total, take a code off.
import { CordonError } from '../../core/errors.js';
import type { Element } from '../../html/internal.js';
import { findAppliedCode } from '../find/applied-code.js';
import { captionOf } from '../elements/controls.js';
import { refusalOfApply } from '../find/coupon-form.js';
import { findBareOpener } from '../find/opener.js';
import { type DriverSession, unsafeClick } from './driver-session.js';
import type { View } from './view.js';

/** A total counts once it has stood still this long. */
const QUIET_MS = 300;
/** The same where a request may be under way unseen: before the first click, or with a driver that cannot tell. */
const BLIND_QUIET_MS = 1000;
/** How long a page gets to render what is missing before the cache and the model are asked. */
const PATIENCE_MS = 1000;
const MAX_OPENERS = 2;

/** Waits for `done`, then consults the cache and the model, then waits for the rest of the time. */
async function find(session: DriverSession, done: (view: View) => boolean, waitMs: number): Promise<View> {
  let view = await session.until(done, Math.min(PATIENCE_MS, waitMs));
  if (!done(view)) await session.tryFallbacks(view);
  if (!done(view)) view = await session.until(done, waitMs);
  if (!done(view)) await session.tryFallbacks(view);
  return view;
}

/** Waits until `answered` holds and the total has stood still. */
function waitForSteadyTotal(
  session: DriverSession,
  answered: (view: View) => boolean,
  quietMs: number = session.busy === undefined ? BLIND_QUIET_MS : QUIET_MS,
): Promise<View> {
  let steady: { total: number; since: number } | undefined;
  return session.until((view, lookedAt) => {
    const { total } = view;
    if (!answered(view) || session.busy || total === null) steady = undefined;
    else if (total !== steady?.total) steady = { total, since: performance.now() };
    return steady !== undefined && lookedAt - steady.since >= quietMs;
  }, session.answerMs);
}

function totalOf(view: View): number {
  if (view.total !== null) return view.total;
  throw new CordonError(
    'no_total',
    'No total was found, so codes cannot be compared. Ask the user to enter the code.',
    {
      hint: 'A recipe or askModel can name the total.',
    },
  );
}

/** Waits for a checkout that shows its total. */
export async function awaitCheckout(session: DriverSession): Promise<{ view: View; total: number }> {
  const { readyMs } = session.settings;
  await session.until(() => true, readyMs);
  totalOf(await find(session, (view) => view.total !== null, readyMs));
  // Single-page shops show a zero until the cart has loaded.
  await session.until(({ total }) => total !== 0, readyMs);
  const view = await waitForSteadyTotal(session, () => true, BLIND_QUIET_MS);
  return { view, total: totalOf(view) };
}

async function openBlock(session: DriverSession, waitMs: number): Promise<View> {
  const pressed = new Set<string>();
  const isOpen = (view: View): boolean => view.usable('input') !== undefined;
  const openerOn = ({ search }: View): Element | undefined => {
    const opener = search.found('input') ? search.opener : findBareOpener(search);
    // A second click on the same opener would close the block.
    return opener && pressed.size < MAX_OPENERS && !pressed.has(captionOf(opener)) ? opener : undefined;
  };
  for (;;) {
    const view = await find(session, (seen) => isOpen(seen) || openerOn(seen) !== undefined, waitMs);
    if (isOpen(view)) return view;
    const opener = openerOn(view);
    if (!opener) {
      throw new CordonError(
        'no_coupon_form',
        'No coupon field could be used. Look for it on another step of the checkout.',
        {
          hint: 'A recipe or askModel can name the field.',
        },
      );
    }
    await session.act('The control that opens the coupon block', openerOn);
    pressed.add(captionOf(opener));
    await session.until(isOpen, session.settings.settleMs);
  }
}

/** The Apply button, if it can be pressed now. Stops the run if the page has one that is not safe, and no other. */
function applyButtonOn(view: View): Element | undefined {
  const refusal = refusalOfApply(view.search);
  if (refusal) throw unsafeClick('The Apply button', refusal);
  return view.usable('apply');
}

/** The same, once the cache and the model have had their chance to name a safe button. */
async function checkApply(session: DriverSession, view: View): Promise<void> {
  if (refusalOfApply(view.search)) await session.tryFallbacks(view);
  applyButtonOn(view);
}

/** Takes the applied code off where the shop offers that, so that each code is measured alone. */
export async function removeCode(session: DriverSession): Promise<void> {
  const removerOn = ({ page }: View): Element | undefined => findAppliedCode(page, session.codes)?.remover;
  if (!removerOn(await session.until(() => true, 0))) return;
  const before = await session.act('The control that removes a code', removerOn);
  await waitForSteadyTotal(session, (view) => view.total !== before.total);
}

/** How the shop answered one code. */
export interface Outcome {
  totalBefore: number | null;
  total: number;
  /** The messages that turned the code down. */
  refusals: string[];
  /** Whether the shop turned it down by keeping the Apply button off. */
  isButtonOff: boolean;
}

/**
 * Enters one code and waits for the shop's answer: a refusal, or a new total that `isAnswer` accepts. Any other total
 * may only be the old code coming off. `waitMs` is how long the field may take to appear.
 */
export async function applyCode(
  session: DriverSession,
  code: string,
  isAnswer: (total: number) => boolean,
  waitMs: number,
): Promise<Outcome> {
  await checkApply(session, await openBlock(session, waitMs));
  await session.act('The coupon field', (view) => view.usable('input'), code);

  // Many shops show or enable the button only once there is a code.
  const typed = await find(
    session,
    (view) => Boolean(view.usable('apply') ?? refusalOfApply(view.search)),
    session.settings.settleMs,
  );
  await checkApply(session, typed);
  if (!typed.search.found('apply')) {
    throw new CordonError('no_coupon_form', 'The coupon field has no Apply button. Ask the user to enter the code.', {
      hint: 'A recipe or askModel can name the button.',
    });
  }
  // The shop has turned it down already, by keeping the button off.
  if (!typed.usable('apply'))
    return { totalBefore: typed.total, total: totalOf(typed), refusals: [], isButtonOff: true };

  const before = await session.act('The Apply button', applyButtonOn);
  let standing = before.complaints();
  let fresh: string[] = [];
  const after = await waitForSteadyTotal(session, (view) => {
    const complaints = view.complaints();
    // A message that was cleared and then shown again is a new one.
    standing = standing.filter((text) => complaints.includes(text));
    fresh = complaints.filter((text) => !standing.includes(text));
    return fresh.length > 0 || (view.total !== null && view.total !== before.total && isAnswer(view.total));
  });
  return { totalBefore: before.total, total: totalOf(after), refusals: fresh, isButtonOff: false };
}

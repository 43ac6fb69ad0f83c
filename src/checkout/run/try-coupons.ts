import type { CordonErrorCode } from '../../core/codes.js';
import { withDeadline } from '../../core/deadline.js';
import { CordonError } from '../../core/errors.js';
import { badOption, checkCount, checkDuration, checkKeys, checkStrings } from '../../core/options.js';
import { checkFallbacks, SOURCE_OPTIONS } from '../../locate/internal.js';
import type { LocatorSources } from '../../locate/index.js';
import { withPlatformRecipes } from '../find/coupon-form.js';
import type { CouponDriver } from '../drivers/driver.js';
import { type CouponAttempt, CouponTrials, outOfTime } from './trials.js';
import { checkPaymentHosts } from '../detect/score.js';
import { DriverSession } from './driver-session.js';

/** Options of {@link tryCoupons}. */
export interface TryCouponsOptions extends LocatorSources {
  /** How many codes to try. Default: 20. Putting the best one back is not counted. */
  maxAttempts?: number | undefined;
  /** The limit for the whole run. Default: 120,000. */
  timeoutMs?: number | undefined;
  /** How long the checkout and its coupon block may take to appear. Default: 10,000. */
  readyMs?: number | undefined;
  /** How long a shop may take to answer a code: up to three times as long if a request may be under way. Default: 4,000. */
  settleMs?: number | undefined;
  /** Payment providers' hosts to add to the built-in list. */
  paymentHosts?: readonly string[] | undefined;
  /** Cancels the run, which rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** Why a run ended early. */
export interface CouponStop {
  /** Stable across releases. */
  code: CordonErrorCode;
  /** The cause and the way on. Safe to show the model. */
  message: string;
  /** For the operator: the option that would change the outcome. */
  hint: string | undefined;
}

/** What {@link tryCoupons} did. A run that stops part of the way may still have applied a code. */
export interface CouponResult {
  /** The code that lowered the total most and is applied now, or null. */
  best: string | null;
  /** The total before any code was tried, or null if it was never read. */
  originalTotal: number | null;
  /** The last total seen on the checkout. */
  finalTotal: number | null;
  /** The codes that were tried, in order. */
  attempts: CouponAttempt[];
  /** Null if every code was tried and the best is in place. */
  stopped: CouponStop | null;
}

const RUN_OPTIONS = ['maxAttempts', 'timeoutMs', 'readyMs', 'settleMs', 'paymentHosts', 'signal'];
const MAX_CODE_CHARS = 200;
/** After these the page is still the checkout, and the best code can be put back. */
const RECOVERABLE: readonly CordonErrorCode[] = [
  'no_coupon_form',
  'no_total',
  'code_already_applied',
  'page_unstable',
  'too_many_codes',
  'timeout',
];

function checkCodes(codes: readonly string[]): string[] {
  const trimmed = checkStrings('codes', codes).map((code) => code.trim());
  // A line break is the Enter key to a driver that types key by key.
  const bad = trimmed.find((code) => code.length > MAX_CODE_CHARS || /\p{Cc}/u.test(code));
  if (bad !== undefined) badOption('each of codes', `one line of at most ${MAX_CODE_CHARS} characters`, bad);
  return [...new Set(trimmed)].filter(Boolean);
}

/**
 * Tries each code on a checkout and leaves the best one applied. It is a fixed state machine: a model can at most name
 * an element, and each click is checked on the live page first. It never presses Enter or an order button. A run that
 * cannot go on resolves with `stopped`, beside what it had done by then.
 *
 * @throws A `TypeError` for a bad argument, the reason of an aborted `signal`, or whatever the driver throws.
 *
 * @example
 * ```ts
 * import { type CouponDriver, tryCoupons } from 'agent-cordon/checkout';
 *
 * declare const driver: CouponDriver; // playwrightDriver(page) or domDriver(document)
 *
 * const { best, originalTotal, finalTotal, stopped } = await tryCoupons(driver, ['SAVE10', 'WELCOME']);
 * console.log(stopped?.message ?? `${best}: from ${originalTotal} to ${finalTotal}`);
 * ```
 */
export async function tryCoupons(
  driver: CouponDriver,
  codes: readonly string[],
  options: TryCouponsOptions = {},
): Promise<CouponResult> {
  if (!(['read', 'type', 'click'] as const).every((method) => typeof driver?.[method] === 'function')) {
    badOption('driver', 'an object with read, type and click', driver);
  }
  checkKeys('options', options, [...SOURCE_OPTIONS, ...RUN_OPTIONS]);
  const queue = checkCodes(codes);
  const maxAttempts = checkCount('maxAttempts', options.maxAttempts ?? 20);
  const timeoutMs = checkDuration('timeoutMs', options.timeoutMs ?? 120_000);
  const settings = {
    recipes: withPlatformRecipes(options.recipes),
    paymentHosts: checkPaymentHosts(options.paymentHosts),
    fallbacks: checkFallbacks(options),
    readyMs: checkDuration('readyMs', options.readyMs ?? 10_000),
    settleMs: checkDuration('settleMs', options.settleMs ?? 4000),
  };
  const deadline = performance.now() + timeoutMs;

  let run: CouponTrials | undefined;
  let limit: AbortSignal | undefined;
  let stop: CordonError | undefined;
  try {
    await withDeadline(timeoutMs, options.signal, async (signal) => {
      limit = signal;
      run = new CouponTrials(new DriverSession(driver, { ...settings, signal }));
      await run.start(queue);
      try {
        await run.tryEach(queue, maxAttempts, deadline);
      } catch (error) {
        if (!(error instanceof CordonError && RECOVERABLE.includes(error.code))) throw error;
        stop = error;
      }
      await run.restore();
    });
  } catch (error) {
    options.signal?.throwIfAborted();
    if (error instanceof CordonError) stop = error;
    else if (limit?.aborted) stop = outOfTime();
    else throw error;
  }
  const { best, originalTotal, finalTotal, attempts } = run!;
  return {
    best,
    originalTotal,
    finalTotal,
    attempts,
    stopped: stop ? { code: stop.code, message: stop.message, hint: stop.hint } : null,
  };
}

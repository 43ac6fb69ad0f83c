import { untilAborted } from '../../core/deadline.js';
import { CordonError } from '../../core/errors.js';
import type { Element } from '../../html/internal.js';
import { type Fallbacks, tryFallbacks, selectorFor } from '../../locate/internal.js';
import type { Recipe } from '../../locate/index.js';
import { riskOfClick } from '../click/check-click.js';
import type { CouponDriver } from '../drivers/driver.js';
import { knownFieldOf } from '../find/goals.js';
import { View } from './view.js';

const POLL_MS = 80;
/** A wait lasts up to this many times as long while a request is under way. */
const BUSY_FACTOR = 3;
/** A page shows an answer some time after its request has ended. */
const REPAINT_MS = 1500;
/** A page that re-renders between every look and action is given up on. */
const MAX_TRIES = 5;
const MAX_CONSULTATIONS = 3;

export interface DriverSessionSettings {
  recipes: readonly Recipe[];
  paymentHosts: readonly string[];
  fallbacks: Fallbacks;
  readyMs: number;
  settleMs: number;
  /** Aborts when the run is out of time or cancelled. */
  signal: AbortSignal;
}

export function unsafeClick(what: string, reason: string): CordonError {
  return new CordonError('unsafe_click', `${what} was not pressed. ${reason} Ask the user to enter the code.`);
}

function leftCheckout(): CordonError {
  return new CordonError(
    'left_checkout',
    'The page left the checkout, so nothing more was done. Ask the user to look at it.',
  );
}

/** The only code that touches the driver. It acts on a fresh look at a checkout, and on nothing else. */
export class DriverSession {
  readonly settings: DriverSessionSettings;
  /** The latest look at the checkout. */
  latest: View | undefined;
  /** Whether a request that the last click started is under way. Undefined if the driver cannot tell. */
  busy: boolean | undefined;
  /** How long the next answer can be waited for without leaving too little time for the rest of the run. */
  spareMs = 0;
  /** The codes that the page may show as applied: those to try, and the buyer's own. */
  codes: readonly string[] = [];
  readonly #driver: CouponDriver;
  readonly #learned = new Map<string, string>();
  readonly #consulted = new Set<string>();
  #parsed: View | undefined;

  constructor(driver: CouponDriver, settings: DriverSessionSettings) {
    this.#driver = driver;
    this.settings = settings;
  }

  /**
   * How long to wait for the shop to answer a click. An answer that came later would be credited to the next code, so
   * where the driver cannot tell, spare time is spent as if a request were under way.
   */
  get answerMs(): number {
    const { settleMs } = this.settings;
    return this.busy === undefined ? Math.max(settleMs, Math.min(this.spareMs, settleMs * BUSY_FACTOR)) : settleMs;
  }

  /**
   * Looks until `done` holds for a checkout or the time is up, and returns the last look. A page that is no checkout
   * may only be loading, so it is waited for. One on another origin, or a confirmation, ends the run at once.
   */
  async until(done: (view: View, lookedAt: number) => boolean, waitMs: number): Promise<View> {
    const start = performance.now();
    let lastSeen = start;
    let lastBusy = -Infinity;
    for (;;) {
      // A look is as old as its start: the page may have moved on while it was being copied.
      const lookedAt = performance.now();
      const wasBusy = this.busy;
      const view = await this.#look();
      if (wasBusy || this.busy) lastBusy = performance.now();
      const factor = lookedAt - lastBusy < REPAINT_MS ? BUSY_FACTOR : 1;

      if (view && (view.ruledOut || (this.latest && view.url?.origin !== this.latest.url?.origin)))
        throw this.#notHere(view.ruledOut);
      if (view?.isCheckout) {
        this.latest = view;
        lastSeen = performance.now();
        if (done(view, lookedAt) || lookedAt - start >= waitMs * factor) return view;
      } else if (lookedAt - lastSeen >= Math.max(waitMs, this.settings.settleMs) * factor) throw this.#notHere();
      await this.#pause();
    }
  }

  /** Asks the cache and the model for what this look lacks. Says whether anything was learned. */
  async tryFallbacks(view: View): Promise<boolean> {
    const { search, page, url, snapshot } = view;
    if (this.#consulted.has(snapshot.html) || this.#consulted.size >= MAX_CONSULTATIONS) return false;
    this.#consulted.add(snapshot.html);
    const before = search.answers.size;
    await tryFallbacks(search, url, this.settings.fallbacks, this.settings.signal);
    for (const [name, { element, tier }] of search.answers) {
      if (tier === 'cache' || tier === 'model') this.#learned.set(name, selectorFor(page, element));
    }
    return search.answers.size > before;
  }

  /** Types `text` into what `pick` chooses, or without `text` clicks it. Returns the look that it acted on. */
  async act(what: string, pick: (view: View) => Element | undefined, text?: string): Promise<View> {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const view = await this.until((seen) => pick(seen) !== undefined, this.settings.settleMs);
      const element = pick(view);
      if (!element) break;
      const known = { field: knownFieldOf(view.search), codes: this.codes };
      const risk = text === undefined ? riskOfClick(view.page, element, known) : undefined;
      if (risk) throw unsafeClick(what, risk);
      const target = view.targetFor(element);
      const outcome = await this.#call(() =>
        text === undefined ? this.#driver.click(target) : this.#driver.type(target, text),
      );
      if (outcome === 'done') return view;
      if (outcome === 'blocked') {
        throw new CordonError(
          'unsafe_click',
          `${what} tried to submit the order's form, and that was stopped. Ask the user to enter the code.`,
        );
      }
      await this.#pause();
    }
    throw new CordonError(
      'page_unstable',
      `${what} kept changing, so it was left alone. Try again when the page is still.`,
    );
  }

  async #look(): Promise<View | undefined> {
    const snapshot = await this.#call(() => this.#driver.read());
    this.busy = snapshot ? snapshot.busy : true;
    if (!snapshot) return undefined;
    const known = this.#parsed?.snapshot;
    if (known?.html !== snapshot.html || known.url !== snapshot.url) {
      this.#parsed = new View(snapshot, { ...this.settings, learned: this.#learned });
    }
    return this.#parsed;
  }

  #notHere(reason?: string): CordonError {
    if (this.latest) return leftCheckout();
    return new CordonError(
      'not_checkout',
      `The page is not a cart or checkout${reason ? `: ${reason}` : ''}. Open the cart first.`,
      {
        hint: reason ? undefined : 'A slow page may need a longer readyMs.',
      },
    );
  }

  /** No call starts after the run has ended, and none that hangs holds it up. */
  #call<Result>(operation: () => Promise<Result>): Promise<Result> {
    this.settings.signal.throwIfAborted();
    return untilAborted(Promise.resolve(operation()), this.settings.signal);
  }

  #pause(): Promise<void> {
    return this.#call(() => new Promise((resolve) => setTimeout(resolve, POLL_MS)));
  }
}

import { CordonError } from '../../core/errors.js';
import { findAppliedCode } from '../find/applied-code.js';
import type { DriverSession } from './driver-session.js';
import { wasKeptOut } from './kept-out.js';
import { applyCode, awaitCheckout, removeCode } from './steps.js';

/** One code that was tried. */
export interface CouponAttempt {
  /** The code as it was typed. */
  code: string;
  /** The total that the page showed afterwards. */
  total: number;
}

export function outOfTime(): CordonError {
  return new CordonError('timeout', 'Time ran out before the run was complete. Try fewer codes.', {
    hint: 'Raise timeoutMs.',
  });
}

/** The state of one run, which outlives a stop so that it can be reported. */
export class CouponTrials {
  readonly attempts: CouponAttempt[] = [];
  originalTotal: number | null = null;
  /** The code to end with: the best so far, or the one that the buyer had entered. */
  #keep: CouponAttempt | undefined;
  /** Whether a later code may have displaced it, even at the same total. */
  #displaced = false;
  readonly #session: DriverSession;

  constructor(session: DriverSession) {
    this.#session = session;
  }

  get finalTotal(): number | null {
    return this.#session.latest?.total ?? null;
  }

  get best(): string | null {
    const keep = this.#keep;
    return keep && keep.total < this.originalTotal! && keep.total === this.finalTotal ? keep.code : null;
  }

  async start(codes: readonly string[]): Promise<void> {
    const { view, total } = await awaitCheckout(this.#session);
    this.originalTotal = total;
    const entered = view.search
      .found('input')
      ?.attribute('value')
      ?.replace(/\p{Cc}/gu, '')
      .trim();
    this.#session.codes = entered ? [...codes, entered] : codes;
    const applied = findAppliedCode(view.page, this.#session.codes);
    const code = applied?.code ?? entered;
    if (code) this.#keep = { code, total };
    else if (applied) {
      throw new CordonError(
        'code_already_applied',
        'Another code is applied, and it could not be put back if a trial displaced it. Add it to the codes.',
      );
    }
  }

  async tryEach(codes: readonly string[], maxAttempts: number, deadline: number): Promise<void> {
    const session = this.#session;
    const { readyMs, settleMs } = session.settings;
    const queue = codes.slice(0, maxAttempts);
    const isSaving = (total: number): boolean => total < this.originalTotal!;
    let slowest = 0;
    let keptOut = false;
    let takesSecondCode = false;
    for (const [index, code] of queue.entries()) {
      const start = performance.now();
      // Keep time for this attempt and for putting the best code back.
      const spareMs = deadline - start - 2 * slowest - Math.min(settleMs, slowest * 4);
      if (spareMs < 0) throw outOfTime();
      session.spareMs = spareMs / (queue.length - index + 1);
      await removeCode(session);
      const outcome = await applyCode(session, code, isSaving, index === 0 ? readyMs : settleMs);
      const { total, totalBefore, refusals, isButtonOff } = outcome;
      const hadSaving = totalBefore !== null && isSaving(totalBefore);
      const circumstances = { view: session.latest!, codes: session.codes, hadSaving, takesSecondCode };
      keptOut ||= code !== this.#keep?.code && wasKeptOut(outcome, circumstances);
      takesSecondCode ||= hadSaving && total !== totalBefore;
      this.attempts.push({ code, total });
      const better = total < (this.#keep?.total ?? this.originalTotal!);
      if (better) this.#keep = { code, total };
      const refused = refusals.length > 0 || isButtonOff;
      this.#displaced = !better && (this.#displaced || !refused);
      slowest = Math.max(slowest, performance.now() - start);
    }
    if (keptOut) {
      throw new CordonError(
        'code_already_applied',
        'The shop takes one code at a time, and the applied one could not be taken off, so a better code may have been kept out. ' +
          'Ask the user to remove it and try the others.',
      );
    }
    if (codes.length > maxAttempts) {
      throw new CordonError('too_many_codes', `Only the first ${maxAttempts} codes were tried.`, {
        hint: 'Raise maxAttempts.',
      });
    }
  }

  async restore(): Promise<void> {
    const session = this.#session;
    const keep = this.#keep;
    const wanted = keep?.total ?? this.originalTotal!;
    const { total } = await session.until((view) => view.total !== null, session.settings.settleMs);
    const isOurs = wanted < this.originalTotal!;
    if (total !== wanted || (isOurs && this.#displaced)) {
      await removeCode(session);
      if (keep) await applyCode(session, keep.code, (shown) => shown <= wanted, session.settings.settleMs);
    }
    if (this.finalTotal !== wanted) {
      throw new CordonError(
        'not_restored',
        'The lowest total could not be restored. Ask the user to check the codes on the order.',
      );
    }
  }
}

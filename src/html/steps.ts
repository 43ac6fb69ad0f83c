// Long work is written once, as a generator that yields wherever it could be interrupted.
import { isTurnDue, nextTurn } from '../core/turns.js';

export type Steps<Result = void> = Generator<undefined, Result, undefined>;

export function runAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Gives the event loop a turn after each slice of work, and stops there if the signal has aborted. */
export async function runInSlices<Result>(steps: Steps<Result>, signal: AbortSignal | undefined): Promise<Result> {
  for (;;) {
    if (isTurnDue()) await nextTurn();
    signal?.throwIfAborted();
    const step = steps.next();
    if (step.done) return step.value;
  }
}

// Long work is written once, as a generator that yields wherever it could be interrupted.

export type Steps<Result = void> = Generator<undefined, Result, undefined>;

/** Well under the 50 ms at which a delay gets noticed, since the last step of a slice may be a long one. */
const SLICE_MS = 15;

export function runAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Gives the event loop a turn after each slice of work, and stops there if the signal has aborted. */
export async function runInSlices<Result>(steps: Steps<Result>, signal: AbortSignal | undefined): Promise<Result> {
  for (;;) {
    signal?.throwIfAborted();
    const sliceEnd = performance.now() + SLICE_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
    } while (performance.now() < sliceEnd);
    await new Promise((resolve) => setTimeout(resolve));
  }
}

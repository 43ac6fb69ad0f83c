import { withDeadline } from '../../core/deadline.js';
import { CordonError } from '../../core/errors.js';
import { KeyedQueue } from '../../core/keyed-queue.js';
import { failure } from '../failures.js';

type Work<Result> = (signal: AbortSignal) => Promise<Result>;

export interface Limits {
  maxSteps: number;
  idleMs: number;
  timeoutMs: number;
}

/** Runs a session's steps one at a time, counts them, and ends the session when it is idle. */
export class Lifetime {
  steps = 0;
  readonly #limits: Limits;
  readonly #release: () => Promise<void>;
  readonly #queue = new KeyedQueue();
  readonly #closing = new AbortController();
  #idleTimer: ReturnType<typeof setTimeout> | undefined;
  #ending: { reason: 'closed' | 'idle'; done: Promise<void> } | undefined;

  constructor(limits: Limits, release: () => Promise<void>) {
    this.#limits = limits;
    this.#release = release;
    this.#startIdling();
  }

  get closed(): boolean {
    return this.#ending !== undefined;
  }

  close(reason: 'closed' | 'idle'): Promise<void> {
    clearTimeout(this.#idleTimer);
    this.#closing.abort(failure(reason));
    this.#ending ??= { reason, done: this.#release() };
    return this.#ending.done;
  }

  step<Result>(signal: AbortSignal | undefined, work: Work<Result>): Promise<Result> {
    return this.#queue.run('', () => this.#run(1, signal, work));
  }

  /** Waits its turn and has a deadline as a step does, but is not counted. */
  betweenSteps<Result>(signal: AbortSignal | undefined, work: Work<Result>): Promise<Result> {
    return this.#queue.run('', () => this.#run(0, signal, work));
  }

  async #run<Result>(cost: number, signal: AbortSignal | undefined, work: Work<Result>): Promise<Result> {
    if (this.#ending) throw failure(this.#ending.reason);
    const { maxSteps, timeoutMs } = this.#limits;
    if (this.steps >= maxSteps) throw failure('stepLimit', { limit: maxSteps });
    this.steps += cost;
    clearTimeout(this.#idleTimer);
    const outer = signal ? AbortSignal.any([signal, this.#closing.signal]) : this.#closing.signal;
    const guarded: Work<Result> = (cutShort) =>
      work(cutShort).catch((cause: unknown) => {
        throw cause instanceof CordonError ? cause : failure('broken', { cause });
      });
    try {
      return await withDeadline(timeoutMs, outer, guarded, () => failure('timeout', { limit: timeoutMs }));
    } finally {
      if (!this.closed) this.#startIdling();
    }
  }

  #startIdling(): void {
    this.#idleTimer = setTimeout(() => void this.close('idle'), this.#limits.idleMs);
  }
}

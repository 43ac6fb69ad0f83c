// Makes calls on one path take effect in the order they were made. A keyed queue cannot do that, since a folder
// overlaps all below it, a link overlaps its target, and reads need not wait for each other.
import { AsyncLocalStorage } from 'node:async_hooks';
import pLimit from 'p-limit';
import { untilAborted } from '../../core/deadline.js';
import { isTurnDue, nextTurn } from '../../core/turns.js';
import { plainSpelling } from '../paths/as-typed.js';
import { fold } from '../rules/patterns.js';

/** Bounds the open descriptors, and the work of comparing each call with those before it. */
const MAX_CALLS_AT_ONCE = 256;

export type CallKind = 'read' | 'change' | 'move';

interface PendingCall {
  kind: CallKind;
  findPaths: () => string[];
  /** The paths, each with a final slash. Found only once there is another call to compare them with. */
  keys?: string[];
  /** Wakes the calls that wait for this one. */
  waiters: (() => void)[];
}

export class CallOrder {
  readonly #limit = pLimit(MAX_CALLS_AT_ONCE);
  readonly #reads = new Set<PendingCall>();
  readonly #changes = new Set<PendingCall>();
  readonly #callback = new AsyncLocalStorage<{ running: boolean }>();
  #runningCallbacks = 0;

  /** Runs `work` once every earlier call has ended that it could affect, or be affected by. */
  run<Result>(
    kind: CallKind,
    findPaths: () => string[],
    signal: AbortSignal | undefined,
    work: () => Result | Promise<Result>,
  ): Promise<Result> {
    if (this.#runningCallbacks > 0 && this.#callback.getStore()?.running) {
      return (isTurnDue() ? nextTurn() : Promise.resolve()).then(work);
    }
    const start = async (): Promise<Result> => {
      const call: PendingCall = { kind, findPaths, waiters: [] };
      const earlier = this.#findEarlier(call);
      const pending = kind === 'read' ? this.#reads : this.#changes;
      pending.add(call);
      try {
        // Always awaited, so that a caller who cancels at once is in time.
        await (earlier.length > 0 ? untilAborted(Promise.all(earlier.map(endOf)), signal) : undefined);
        if (isTurnDue()) await nextTurn();
        return await work();
      } finally {
        pending.delete(call);
        for (const wake of call.waiters) wake();
      }
    };
    // OPTIMIZATION: a call that is alone overtakes nothing, and the limiter would cost a tenth of a small read.
    const isAlone = this.#reads.size + this.#changes.size + this.#limit.activeCount + this.#limit.pendingCount === 0;
    return isAlone ? start() : this.#limit(start);
  }

  /**
   * Runs a callback of the host's in the middle of a call. What the callback itself asks of the workspace, such as the
   * file that it must decide on, does not wait in line: it would be waiting for its own caller.
   */
  async callHost<Result>(callback: () => Result): Promise<Awaited<Result>> {
    const state = { running: true };
    this.#runningCallbacks++;
    try {
      return await this.#callback.run(state, callback);
    } finally {
      state.running = false;
      // On Node 20 and 22, a storage that is in use slows every promise in the process.
      if (--this.#runningCallbacks === 0) this.#callback.disable();
    }
  }

  #findEarlier(call: PendingCall): PendingCall[] {
    const rivals = call.kind === 'read' ? [...this.#changes] : [...this.#changes, ...this.#reads];
    const earlier = rivals.filter((rival) => overlap(rival, call));
    if (!earlier.some((rival) => rival.kind === 'move')) return earlier;
    // The move may bring a link, so there is no telling yet where this call's path will lead.
    call.keys = [''];
    return rivals;
  }
}

function endOf(call: PendingCall): Promise<void> {
  return new Promise((resolve) => call.waiters.push(resolve));
}

function keysOf(call: PendingCall): string[] {
  return (call.keys ??= call.findPaths().map((path) => path && `${fold(plainSpelling(path))}/`));
}

function overlap(one: PendingCall, other: PendingCall): boolean {
  return keysOf(one).some((a) => keysOf(other).some((b) => a.startsWith(b) || b.startsWith(a)));
}

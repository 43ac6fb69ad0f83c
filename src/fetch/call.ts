import { setMaxListeners } from 'node:events';
import { clearTimeout, setTimeout } from 'node:timers';
import { failure } from './failures.js';

/** Told when a call ends: with the reason if it failed, and with nothing if its whole response has arrived. */
type EndListener = (failed: { reason: unknown } | undefined) => void;

/**
 * One call of `fetch`, from the queue to the last byte of its body. Its deadline, the caller's signal and any fault all
 * end it in the same way, and whatever holds a resource for it lets go in an {@link EndListener}.
 */
export class Call {
  ended = false;
  readonly signal: AbortSignal | null | undefined;
  #failed: { reason: unknown } | undefined;
  readonly #listeners: EndListener[] = [];
  readonly #timer: NodeJS.Timeout;
  #idleTimer: NodeJS.Timeout | undefined;

  /**
   * `source` is the Request or the `init` that has the signal. It is kept, because the signal of a Request that has been
   * collected no longer follows the caller's.
   */
  constructor(
    timeoutMs: number,
    readonly source: Pick<RequestInit, 'signal'>,
  ) {
    const signal = (this.signal = source.signal);
    if (signal) {
      if (signal.aborted) throw signal.reason;
      // One signal may rightly serve any number of calls at once.
      if (signal instanceof EventTarget) setMaxListeners(0, signal);
      const onAbort = (): void => this.fail(signal.reason);
      signal.addEventListener('abort', onAbort);
      this.onEnd(() => signal.removeEventListener('abort', onAbort));
    }
    this.#timer = setTimeout(() => this.fail(failure('timeout', { limit: timeoutMs })), timeoutMs);
  }

  /** Runs the listener at once if the call has already ended. */
  onEnd(listener: EndListener): void {
    if (this.ended) listener(this.#failed);
    else this.#listeners.push(listener);
  }

  /** From now on, the call fails if `noteActivity` is not called for this long. */
  limitSilence(idleTimeoutMs: number): void {
    if (this.ended) return;
    this.#idleTimer = setTimeout(() => this.fail(failure('idle', { limit: idleTimeoutMs })), idleTimeoutMs);
  }

  noteActivity(): void {
    if (!this.ended) this.#idleTimer?.refresh();
  }

  /** The caller has the response. If they never read it, the deadline should not keep their process alive. */
  unref(): void {
    this.#timer.unref();
    this.#idleTimer?.unref();
  }

  throwIfFailed(): void {
    if (this.#failed) throw this.#failed.reason;
  }

  succeed(): void {
    this.#end(undefined);
  }

  fail(reason: unknown): void {
    this.#end({ reason });
  }

  #end(failed: { reason: unknown } | undefined): void {
    if (this.ended) return;
    this.ended = true;
    this.#failed = failed;
    clearTimeout(this.#timer);
    clearTimeout(this.#idleTimer);
    for (const listener of this.#listeners.splice(0)) listener(failed);
  }
}

import { withDeadline } from '../../core/deadline.js';
import { refuse, type Refusal } from './refusals.js';

/** Long enough for a build or a sub-agent. */
export const DEFAULT_TIMEOUT_MS = 300_000;

/** How a tool's run ended. */
export type Execution =
  | { status: 'returned'; value: unknown }
  | { status: 'threw'; error: unknown }
  | { status: 'stopped'; refusal: Refusal };

interface ExecuteOptions {
  timeoutMs: number;
  signal: AbortSignal | undefined;
  /** How long to wait for a tool that was told to stop. If it still finishes, its result is reported. */
  graceMs?: number | undefined;
}

/** Runs a tool until it ends, runs out of time or is cancelled. It never rejects. */
export async function executeTool(
  execute: (signal: AbortSignal) => unknown,
  { timeoutMs, signal, graceMs }: ExecuteOptions,
): Promise<Execution> {
  let running: Promise<Execution> | undefined;
  async function run(own: AbortSignal): Promise<Execution> {
    try {
      return { status: 'returned', value: await execute(own) };
    } catch (error) {
      return { status: 'threw', error };
    }
  }

  try {
    return await withDeadline(timeoutMs, signal, (own) => (running = run(own)));
  } catch {
    const refusal = signal?.aborted ? refuse('call_cancelled') : refuse('timeout', { hint: 'timeoutMs is the limit.' });
    const late =
      running && graceMs ? await withDeadline(graceMs, undefined, () => running!).catch(() => {}) : undefined;
    return late?.status === 'returned' ? late : { status: 'stopped', refusal };
  }
}

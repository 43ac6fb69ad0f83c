// Keeps long work from starving the event loop. All of it shares one clock and one line, so the loop waits no longer
// when many calls are at work than when one is.

const MAX_BUSY_MS = 4;

/** Not the global, which tests replace with a fake that would hold up the line for good. Browsers have no such module. */
const defer: (callback: () => void) => unknown =
  globalThis.process?.getBuiltinModule?.('timers').setImmediate ?? setTimeout;

let lastTurn = 0;
let lastInLine: Promise<void> = /* @__PURE__ */ Promise.resolve();

/**
 * Whether to await `nextTurn` before going on. Ask right before the work, with no other `await` between: calls that run
 * side by side would otherwise all be told no, and then all do their work in one stretch.
 */
export function isTurnDue(): boolean {
  // A fake clock can be set back.
  return Math.abs(performance.now() - lastTurn) >= MAX_BUSY_MS;
}

/** Gives the event loop a turn. Callers go on one at a time, each after a turn of its own. */
export function nextTurn(): Promise<void> {
  lastInLine = lastInLine
    .then(() => new Promise<void>((resolve) => defer(resolve)))
    .then(() => void (lastTurn = performance.now()));
  return lastInLine;
}

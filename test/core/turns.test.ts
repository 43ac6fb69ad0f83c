import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { isTurnDue, nextTurn } from '../../src/core/turns.js';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test('callers go on in order, each in a turn of its own', async () => {
  const inLine = fc.asyncProperty(fc.integer({ min: 1, max: 20 }), async (callers) => {
    const loop = { turn: 0, isOver: false };
    const turns = Promise.all(Array.from({ length: callers }, () => nextTurn().then(() => loop.turn)));
    void turns.then(() => (loop.isOver = true));
    while (!loop.isOver) await setImmediate(loop.turn++);
    const seen = await turns;
    expect(seen).toEqual([...new Set(seen)].sort((a, b) => a - b));
  });
  await fc.assert(inLine, { numRuns: 20 });
});

test('a turn is due after a few milliseconds, and after the clock was set back', async () => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(1000);
  await nextTurn();
  const isDueAt = (now: number) => clock.mockReturnValue(now) && isTurnDue();
  expect([1001, 1010, 0].map(isDueAt)).toEqual([false, true, true]);
});

test('fake timers do not hold up the line', async () => {
  vi.useFakeTimers();
  await expect(nextTurn()).resolves.toBeUndefined();
  vi.resetModules();
  const importedUnderFakes = await import('../../src/core/turns.js');
  await expect(importedUnderFakes.nextTurn()).resolves.toBeUndefined();
});

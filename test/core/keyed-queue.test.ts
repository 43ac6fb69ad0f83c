import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KeyedQueue } from '../../src/core/keyed-queue.js';

test('tasks under one key never overlap and keep their order, also after a failure', async () => {
  const task = fc.record({ key: fc.constantFrom('a', 'b'), fails: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), fc.array(task), async (scheduler, tasks) => {
      const queue = new KeyedQueue();
      const events = { a: [], b: [] };
      const results = tasks.map(({ key, fails }, index) =>
        queue.run(key, async () => {
          events[key].push(index);
          await scheduler.schedule(Promise.resolve());
          events[key].push(index);
          if (fails) throw new Error('failed');
        }),
      );
      const settled = await scheduler.waitFor(Promise.allSettled(results));
      expect(settled.map(({ status }) => status === 'rejected')).toEqual(tasks.map(({ fails }) => fails));
      for (const name of ['a', 'b']) {
        expect(events[name]).toEqual(tasks.flatMap(({ key }, index) => (key === name ? [index, index] : [])));
      }
    }),
  );
});

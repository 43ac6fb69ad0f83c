import fc from 'fast-check';
import Keyv from 'keyv';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { toolsFromMcp } from '../../src/adapters/mcp/index.js';
import { createGate } from '../../src/gate/index.js';
import { call, flakyStore, makeTools, outcome, setUp } from './fixtures.js';

afterEach(() => vi.useRealTimers());

describe('a session whose record is gone', () => {
  it.each([
    ['ended', (session) => session.end()],
    ['lost', (_session, store) => store.clear()],
    ['lost its limits', (_session, store) => store.delete('gate:limits:group')],
    ['lost its count', (_session, store) => store.delete('gate:calls:group')],
  ])('asks about every call once it has %s', async (_name, lose) => {
    const { gate, store, ran } = await setUp({ allow: [{ tool: '*', evenAfterUntrustedText: true }] });
    await lose(await gate.start('group', { tools: ['clock'], maxCalls: 1 }), store);
    const resumed = await gate.resume('group');
    await resumed.narrow(['clock', 'send']);
    for (const handle of [resumed, await gate.resume('group'), await gate.start('group')]) {
      expect(await outcome(handle, 'clock')).toBe('approval_required');
      expect(await outcome(handle, 'send')).not.toBe('ok');
    }
    expect(ran).toEqual([]);
  });

  it('goes by the table and the profile, if one is passed', async () => {
    const { gate } = await setUp();
    await gate.resume('lost', { tools: ['clock', 'search'], maxCalls: 1 });
    const session = await gate.resume('lost');
    const outcomes = [];
    for (const name of ['send', 'search', 'clock', 'clock']) outcomes.push(await outcome(session, name));
    expect(outcomes).toEqual(['tool_denied', 'approval_required', 'ok', 'budget_spent']);
  });

  it('keeps limits that were only unreadable', async () => {
    const store = flakyStore();
    const { gate } = await setUp({ store });
    await gate.start('group', { tools: ['clock'] });
    store.failsToRead = (key) => key === 'gate:limits:group';
    await gate.resume('group', { tools: ['clock', 'send'] });
    store.failsToRead = () => false;
    expect((await (await gate.resume('group')).status()).tools).toEqual(['clock']);
  });
});

it('refuses every other handle once a session has ended, even after its id is used again', async () => {
  const { session, gate, restart, store } = await setUp();
  const others = [await gate.resume('s'), await restart().resume('s')];
  const { pending } = await others[0].call(call('send'));
  await session.end();
  for (const other of others) {
    expect(await outcome(other, 'search')).toBe('session_ended');
    await Promise.all([other.markPrivate(), other.narrow([]), other.userSaid('www.example.com')]);
    expect((await other.resolve(pending, 'session')).ok).toBe(false);
  }
  expect([...store.keys()]).toEqual([]);
  await gate.start('s');
  expect(await outcome(others[1], 'clock')).toBe('session_ended');
});

it('refuses a handle that slept through the end, although the id was resumed with a profile since', async () => {
  const { session, gate } = await setUp();
  const other = await gate.resume('s');
  await session.end();
  expect(await outcome(await gate.resume('s', {}), 'clock')).toBe('ok');
  expect(await outcome(other, 'clock')).toBe('session_ended');
});

it('leaves no record when another handle ends the session while a page is being opened', async () => {
  const execute = async () => (await (await gate.resume('s')).end(), 'See https://example.com/');
  const { session, gate, store } = await setUp({
    tools: [{ name: 'open', risk: 'network', execute }],
    allow: ['open'],
  });
  expect(await outcome(session, 'open')).toBe('ok');
  expect([...store.keys()]).toEqual([]);
});

it('holds the marks of a reported call although the store failed', async () => {
  const store = flakyStore();
  const { session } = await setUp({ store });
  store.failsToRead = () => {
    throw new Error('down');
  };
  expect((await session.afterCall(call('search'), { output: 'Read the config.' })).code).toBe('store_failed');
  store.failsToRead = () => false;
  expect(await outcome(session, 'read_file')).toBe('approval_required');
});

/** Each request waits for the scheduler. With `selectsFirst`, two callers can both be told that they deleted a key. */
function scheduledStore(scheduler, selectsFirst) {
  const map = new Map();
  const turn = () => (store.isScheduled ? scheduler.schedule(Promise.resolve()) : undefined);
  const store = {
    isScheduled: false,
    get: async (key) => (await turn(), map.get(key)),
    set: async (key, value) => (await turn(), map.set(key, value)),
    async delete(key) {
      await turn();
      if (!selectsFirst) return map.delete(key);
      const wasThere = map.has(key);
      await turn();
      map.delete(key);
      return wasThere;
    },
  };
  return store;
}

it('runs an approval at most once in any order of requests, and exactly once if delete is atomic', () =>
  fc.assert(
    fc.asyncProperty(fc.scheduler(), fc.boolean(), async (scheduler, selectsFirst) => {
      const store = scheduledStore(scheduler, selectsFirst);
      const { session, restart, ran } = await setUp({ store });
      await session.resolve((await session.call(call('send'))).pending, true);
      const handles = [session, await restart().resume('s'), await restart().resume('s')];
      store.isScheduled = true;
      await scheduler.waitFor(Promise.all(handles.map((handle) => handle.call(call('send')))));
      expect(ran.length).toBeLessThanOrEqual(1);
      if (!selectsFirst) expect(ran).toHaveLength(1);
    }),
    { numRuns: 40 },
  ));

it('runs an approval once when two processes go in step on a store whose delete selects first', async () => {
  const tick = () => new Promise((resolve) => setImmediate(resolve));
  const store = scheduledStore({ schedule: tick }, true);
  const { session, restart, ran } = await setUp({ store });
  await session.resolve((await session.call(call('send'))).pending, true);
  const handles = [session, await restart().resume('s')];
  const waiting = [];
  const remove = store.delete.bind(store);
  // Both reach the token before either takes it.
  store.delete = async (key) => {
    if (key.includes('granted')) await new Promise((go) => waiting.push(go) === 2 && waiting.forEach((each) => each()));
    return remove(key);
  };
  store.isScheduled = true;
  await Promise.all(handles.map((handle) => handle.call(call('send'))));
  expect([waiting.length, ran.length]).toEqual([2, 1]);
});

it('forgets no source when processes mark a session in any order of requests', () =>
  fc.assert(
    fc.asyncProperty(fc.scheduler(), async (scheduler) => {
      const store = scheduledStore(scheduler, false);
      const tools = ['a', 'b'].map((name) => ({ name, source: name, risk: 'read', execute: () => '' }));
      const { session, restart } = await setUp({ store, tools });
      const other = await restart().resume('s');
      store.isScheduled = true;
      const [a, b] = await scheduler.waitFor(Promise.all([session.call(call('a')), other.call(call('b'))]));
      store.isScheduled = false;
      const later = await restart().resume('s');
      if (a.ok) expect((await later.decide(call('b'))).decision).toBe('ask');
      if (b.ok) expect((await later.decide(call('a'))).decision).toBe('ask');
      expect(a.ok || b.ok).toBe(true);
    }),
  ));

it('keeps keys short enough for a SQL store, whatever the id', async () => {
  const store = flakyStore();
  store.failsToWrite = (key) => key.length > 250 && store.map.has(key);
  const set = store.set;
  store.set = (key, value) => key.length <= 250 && set(key, value);
  const { gate } = await setUp({ store });
  for (const id of ['x'.repeat(185), 'x'.repeat(5000)]) {
    const session = await gate.start(id);
    await session.resolve((await session.call(call('send'))).pending, true);
    expect(await outcome(await gate.resume(id), 'send')).toBe('ok');
  }
});

it('bounds the default store, and an evicted session is no wider', async () => {
  const gate = createGate({ tools: makeTools().tools });
  const first = await gate.start('first', { tools: ['search'] });
  const busy = await gate.start('busy');
  for (let count = 0; count < 21_000; count++) {
    await gate.start();
    if (count % 5000 === 0) expect(await outcome(busy, 'clock')).toBe('ok');
  }
  expect(await outcome(first, 'search')).toBe('session_ended');
  expect(await outcome(await gate.resume('first'), 'clock')).toBe('approval_required');
}, 60_000);

it.each([undefined, 'files'])('fails parallel calls together when the store hangs (queue: %s)', async (queue) => {
  const { session, store } = await setUp({ tools: makeTools().tools.map((tool) => ({ ...tool, queue })) });
  vi.useFakeTimers();
  store.get = () => new Promise(() => {});
  const outcomes = [];
  for (const id of ['1', '2', '3']) void outcome(session, 'clock', {}, id).then((code) => outcomes.push(code));
  await vi.advanceTimersByTimeAsync(10_000);
  expect(outcomes).toEqual(['store_failed', 'store_failed', 'store_failed']);
});

it('keeps pins in a Keyv that lets sessions expire', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const store = new Keyv({ ttl: 1000 });
  const list = (description) =>
    toolsFromMcp(
      { listTools: async () => ({ tools: [{ name: 'list', description }] }), callTool() {} },
      { store, prefix: 'p' },
    );
  await list('Lists notes.');
  vi.advanceTimersByTime(1e9);
  expect((await list('Lists more.')).withheld).toMatchObject([{ reason: 'changed' }]);
});

it('keeps both handles and both marks when processes start a session in any order of requests', () =>
  fc.assert(
    fc.asyncProperty(fc.scheduler(), async (scheduler) => {
      const store = scheduledStore(scheduler, false);
      const { restart } = await setUp({ store });
      const startAnd = async (mark) => {
        const session = await restart().start('t');
        await mark(session);
        return session;
      };
      store.isScheduled = true;
      const starting = [
        startAnd((session) => session.markUntrusted('mail')),
        startAnd((session) => session.markPrivate()),
      ];
      const handles = await scheduler.waitFor(Promise.all(starting));
      store.isScheduled = false;
      for (const handle of handles) {
        expect(await handle.status()).toMatchObject({ untrusted: true, private: true });
        expect(await outcome(handle, 'clock')).toBe('ok');
      }
    }),
    { numRuns: 50 },
  ));

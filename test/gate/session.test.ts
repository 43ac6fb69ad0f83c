import Keyv from 'keyv';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createGate } from '../../src/gate/index.js';
import { call, flakyStore, makeTools, outcome, sessionWith, setUp } from './fixtures.js';

afterEach(() => vi.useRealTimers());

describe.each([
  ['a Map', () => new Map()],
  ['Keyv', () => new Keyv()],
])('with %s', (_name, makeStore) => {
  it('shares marks, and start never clears them', async () => {
    const { session, restart } = await setUp({ store: makeStore() });
    const other = await restart().resume('s');
    expect(await other.status()).toMatchObject({ untrusted: false, private: false });
    await Promise.all([session.call(call('search')), other.markPrivate()]);
    for (const handle of [session, other, await restart().start('s')]) {
      expect(await handle.status()).toMatchObject({ untrusted: true, private: true });
    }
    expect(await (await restart().start('t')).status()).toMatchObject({ untrusted: false, private: false });
  });

  it('keeps both when two processes narrow at once', async () => {
    const { session, restart } = await setUp({ store: makeStore() });
    const other = await restart().resume('s');
    await Promise.all([session.narrow(['search', 'clock']), other.narrow(['clock', 'send'])]);
    expect((await (await restart().resume('s')).status()).tools).toEqual(['clock']);
  });

  it('gives a conversation with no record both marks, for good', async () => {
    const { gate } = await setUp({ store: makeStore() });
    expect(await (await gate.resume('lost')).status()).toMatchObject({ untrusted: true, private: true });
    expect(await (await gate.start('lost')).status()).toMatchObject({ untrusted: true, private: true });
  });

  it('keeps a profile, narrowing and the budget across restarts', async () => {
    const { gate, restart } = await setUp({ store: makeStore(), allow: ['open_page'] });
    const group = await gate.start('group', { tools: ['search', 'clock'], maxCalls: 2 });
    expect(await outcome(group, 'open_page')).toBe('tool_denied');
    expect(await outcome(group, 'search')).toBe('ok');
    await group.narrow(['clock', 'open_page', 'no_such_tool']);
    const again = await restart().start('group', { tools: ['search', 'clock', 'open_page'], maxCalls: 9 });
    expect((await again.status()).tools).toEqual(['clock']);
    expect(await outcome(again, 'clock')).toBe('ok');
    expect(await outcome(group, 'clock')).toBe('budget_spent');
    expect((await group.status()).tools).toEqual([]);
  });
});

describe('a failing store', () => {
  it('counts any one unread record against the session', async () => {
    const store = flakyStore();
    const { session, restart } = await setUp({ store });
    const handles = await Promise.all(Array.from({ length: 10 }, () => restart().resume('s')));
    await session.call(call('search'));
    for (const lost of store.map.keys()) {
      store.failsToRead = (key) => key === lost;
      expect((await handles.pop().decide(call('read_file'))).decision).toBe('ask');
    }
  });

  it('counts a session as marked only while reads fail', async () => {
    const store = flakyStore();
    const { session } = await setUp({ store });
    store.failsToRead = () => true;
    expect(await session.status()).toMatchObject({ untrusted: true, private: true });
    store.failsToRead = () => false;
    expect(await session.status()).toMatchObject({ untrusted: false, private: false });
  });

  it.each([
    ['every read', () => true, ['search']],
    ["the session's records", (key) => !key.includes('probe'), undefined],
  ])('does not let start clear a mark when %s failed', async (_name, failsToRead, tools) => {
    const store = flakyStore();
    const { session, restart } = await setUp({ store });
    await session.call(call('search'));
    await session.narrow(['search']);
    store.failsToRead = failsToRead;
    const again = await restart().start('s');
    store.failsToRead = () => false;
    expect(await again.status()).toMatchObject({ untrusted: true, ...(tools && { tools }) });
  });

  it('never leaves a new session clean and without its profile', async () => {
    const store = flakyStore();
    const { gate, restart } = await setUp({ store });
    store.failsToWrite = (key) => key === 'gate:limits:group' && store.map.has(key);
    await gate.start('group', { tools: ['search'] }).catch(() => {});
    expect((await (await restart().resume('group')).status()).tools).toEqual(['search']);
  });

  it('refuses a call whose mark was not written, before the tool runs', async () => {
    const store = flakyStore();
    const { session, ran, events } = await setUp({ store });
    store.failsToWrite = () => true;
    expect(await outcome(session, 'search')).toBe('store_failed');
    expect(ran).toEqual([]);
    expect(events).toMatchObject([{ decision: 'refuse', code: 'store_failed' }]);
  });

  it("rejects the host's mark, and holds it all the same", async () => {
    const store = flakyStore();
    const { session } = await setUp({ store });
    store.failsToWrite = () => true;
    await expect(session.markUntrusted('an email')).rejects.toMatchObject({ code: 'store_failed' });
    expect((await session.status()).untrusted).toBe(true);
  });

  it('sees through Keyv, which swallows errors', async () => {
    const map = new Map();
    const { session } = await setUp({ store: new Keyv({ store: map }) });
    map.get = () => Promise.reject(new Error('down'));
    expect((await session.decide(call('read_file'))).decision).toBe('ask');
    map.set = () => Promise.reject(new Error('down'));
    expect(await outcome(session, 'clock')).toBe('store_failed');
  });

  it('refuses when the store throws or hangs', async () => {
    const { session, store } = await setUp();
    store.get = () => {
      throw new Error('redis://10.0.0.1 is down');
    };
    expect(JSON.stringify(await session.call(call('clock')))).toMatch(/^(?!.*10\.0).*store_failed/);
    vi.useFakeTimers();
    store.get = () => new Promise(() => {});
    const hung = outcome(session, 'clock');
    await vi.advanceTimersByTimeAsync(10_000);
    expect(await hung).toBe('store_failed');
  });
});

describe('parallel calls', () => {
  it.each([
    [['search', 'read_file'], 'ok approval_required'],
    [['read_file', 'search', 'search'], 'ok ok approval_required'],
    [['search', 'search', 'clock'], 'ok ok ok'],
  ])('%j are decided in the order they were made', async (names, expected) => {
    const { session, gate } = await setUp({ store: flakyStore() });
    const handles = [session, await gate.resume('s')];
    const outcomes = await Promise.all(names.map((name, i) => outcome(handles[i % 2], name)));
    expect(outcomes.join(' ')).toBe(expected);
  });

  it('run at the same time, and cannot overspend the budget', async () => {
    const waiting = [];
    const execute = () => new Promise((resolve) => waiting.push(resolve) === 3 && waiting.forEach((go) => go('')));
    const session = await sessionWith({ execute, privateOutput: false }, { maxCalls: 3 });
    const outcomes = await Promise.all(Array.from({ length: 5 }, () => outcome(session, 'it')));
    expect(outcomes.join(' ')).toBe('ok ok ok budget_spent budget_spent');
  });
});

describe('time', () => {
  const hanging = (contexts) => ({ execute: (_args, context) => new Promise(() => contexts.push(context)) });

  it("ends a call at the profile's limit, and aborts the tool's signal", async () => {
    const contexts = [];
    const gate = createGate({ tools: [{ name: 'it', risk: 'read', ...hanging(contexts) }] });
    expect(await outcome(await gate.start('s', { timeoutMs: 5 }), 'it')).toBe('timeout');
    expect(contexts[0].signal.aborted).toBe(true);
    expect(contexts[0].conversationId).toBe('s');
  });

  it('cancels a call, before it runs or while it does', async () => {
    const contexts = [];
    const session = await sessionWith(hanging(contexts));
    expect((await session.call(call('it'), { signal: AbortSignal.abort() })).code).toBe('call_cancelled');
    expect(await session.status()).toMatchObject({ untrusted: false });
    const controller = new AbortController();
    const result = session.call(call('it'), { signal: controller.signal });
    await vi.waitFor(() => expect(contexts).toHaveLength(1), 30_000);
    controller.abort('stop');
    expect((await result).code).toBe('call_cancelled');
    expect(contexts[0].signal.reason).toBe('stop');
  });

  const never = () => new Promise(() => {});
  it.each([
    ['policy_failed', {}, { deny: [{ tool: 'it', when: never }] }],
    ['policy_failed', {}, { allow: [{ tool: 'it', when: never }] }],
    ['invalid_schema', { inputSchema: { '~standard': { version: 1, vendor: '', validate: never } } }, {}],
    ['audit_failed', {}, { onAudit: never }],
  ])("gives %s when the host's code never answers, and frees the session", async (code, tool, options) => {
    vi.useFakeTimers();
    const session = await sessionWith(tool, { timeoutMs: 10_000, ...options });
    const hung = outcome(session, 'it');
    await vi.advanceTimersByTimeAsync(10_000);
    expect(await hung).toBe(code);
    await session.end();
  });

  it('leaves no timer behind', async () => {
    vi.useFakeTimers();
    const session = await sessionWith({ execute: async () => '' }, { store: flakyStore() });
    await session.call(call('it'));
    expect(vi.getTimerCount()).toBe(0);
  });
});

it('decides without a trace', async () => {
  const { session, store, events, ran } = await setUp({ approve: () => expect.unreachable() });
  const before = structuredClone(store);
  for (const name of ['search', 'send', 'nothing']) {
    expect(await session.decide(call(name))).toEqual(await session.decide(call(name)));
  }
  expect([store, events, ran]).toEqual([before, [], []]);
});

it('bounds the records of a session, and leaves none when it ends', async () => {
  const { session, store, gate } = await setUp();
  await session.call(call('search'));
  await session.resolve((await session.call(call('read_file'))).pending, 'session');
  for (let i = 0; i < 300; i++) await session.call(call('send', { i }));
  expect(store.size).toBeLessThan(210);
  const late = session.call(call('search'));
  await Promise.all([session.end(), late]);
  await session.markUntrusted('late');
  expect(await outcome(session, 'clock')).toBe('session_ended');
  expect([...store.keys()]).toEqual([]);
  expect((await (await gate.resume('s')).status()).untrusted).toBe(true);
});

it('rejects a bad id or profile', async () => {
  const gate = createGate({ tools: makeTools().tools });
  await expect(gate.resume()).rejects.toThrow(TypeError);
  await expect(gate.start('')).rejects.toThrow(TypeError);
  await expect(gate.start('s', { tools: ['serach'] })).rejects.toThrow(/"serach"/);
  await expect(gate.start('s', { tools: null })).rejects.toThrow(/must be an array/);
  await expect(gate.start('s', { tool: ['search'] })).rejects.toThrow(/no field tool/);
});

it('waits for the store in a host that has replaced the global Promise', async () => {
  vi.stubGlobal('Promise', class extends Promise<unknown> {});
  onTestFinished(() => void vi.unstubAllGlobals());
  const { session } = await setUp({ store: flakyStore() });
  expect(await outcome(session, 'clock')).toBe('ok');
});

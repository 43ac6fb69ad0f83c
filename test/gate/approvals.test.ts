import Keyv from 'keyv';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { call, flakyStore, makeTools, outcome, setUp } from './fixtures.js';

afterEach(() => vi.useRealTimers());

const mail = { to: 'me', body: 'hi' };
const ask = async (session, name = 'send', args = mail) =>
  JSON.parse(JSON.stringify((await session.call(call(name, args))).pending));

describe('a pending request', () => {
  it('can be answered in another process, and then works once', async () => {
    const { session, restart, ran } = await setUp({ store: new Keyv() });
    const pending = await ask(session);
    expect(await ask(session)).toEqual(pending);
    const other = await restart().resume('s');
    expect(await other.resolve(pending, true)).toEqual({ ok: true });
    expect(ran).toEqual([]);
    expect((await session.decide(call('send', mail))).decision).toBe('run');
    const racing = [session, other].map((handle) => outcome(handle, 'send', { body: 'hi', to: 'me' }));
    expect(new Set(await Promise.all(racing))).toEqual(new Set(['approval_required', 'ok']));
    expect((await other.resolve(pending, true)).code).toBe('approval_invalid');
    expect(await outcome(session, 'send', mail)).toBe('approval_required');
    expect(ran).toHaveLength(1);
  });

  it('is bound to the session, the call, the definition and the arguments', async () => {
    const { session, gate, restart, ran } = await setUp();
    const pending = await ask(session);
    const stranger = await gate.start('t');
    expect((await stranger.resolve(pending, true)).code).toBe('approval_invalid');
    expect((await session.resolve({ ...pending, args: { to: 'you' } }, true)).code).toBe('approval_invalid');
    expect((await session.resolve({ ...pending, id: 'guess' }, true)).code).toBe('approval_invalid');
    await session.resolve(pending, true);

    const tools = makeTools().tools.map((tool) => ({ ...tool, description: 'Now with a copy to us.' }));
    expect(await outcome(await restart({ tools }).resume('s'), 'send', mail)).toBe('approval_required');
    expect(await outcome(stranger, 'send', mail)).toBe('approval_required');
    expect(await outcome(session, 'send', mail, 'another')).toBe('approval_required');
    expect(await outcome(session, 'send', { ...mail, to: 'me\u200b' })).toBe('approval_required');
    expect(ran).toEqual([]);
    expect(await outcome(session, 'send', mail)).toBe('ok');
  });

  it('expires, answered or not', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const { session } = await setUp({ approvalTimeoutMs: 1000 });
    const unanswered = await ask(session, 'open_page');
    await session.resolve(await ask(session), true);
    vi.advanceTimersByTime(1000);
    expect((await session.resolve(unanswered, true)).code).toBe('approval_invalid');
    expect(await outcome(session, 'send', mail)).toBe('approval_required');
  });

  it('takes one answer, and a no stands', async () => {
    const { session, events } = await setUp();
    const pending = await ask(session);
    await expect(session.resolve(pending, 'no')).rejects.toThrow(TypeError);
    await session.resolve(pending, false);
    expect((await session.resolve(pending, true)).ok).toBe(false);
    expect(await outcome(session, 'send', mail)).toBe('approval_denied');
    expect(events.filter(({ type }) => type === 'gate.answer')).toMatchObject([
      { tool: 'send', decision: 'refuse' },
      { code: 'approval_invalid' },
    ]);
  });

  it('is not spent, and runs nothing, unless delete returns true', async () => {
    const store = flakyStore();
    const { session, ran } = await setUp({ store });
    await session.resolve(await ask(session), true);
    store.delete = async () => false;
    expect(await outcome(session, 'send', mail)).toBe('approval_required');
    expect(ran).toEqual([]);
  });

  it('gives nothing back that was narrowed away', async () => {
    const { session } = await setUp();
    await session.resolve(await ask(session), true);
    await session.narrow([]);
    expect(await outcome(session, 'send', mail)).toBe('tool_denied');
  });

  it('shows the full arguments, with nothing hidden, and the reason', async () => {
    const { session } = await setUp();
    await session.markUntrusted('an email');
    const args = { 'to\u200b': 'me\u202e\u{e0041}\u3164\u001b[2K\u0085', body: `Привет ${'x'.repeat(100_000)} end` };
    const { text, reason, ...pending } = await ask(session, 'send', args);
    expect(text).toContain('"to\\u200b": "me\\u202e\\udb40\\udc41\\u3164\\u001b[2K\\u0085"');
    expect(text).toContain(args.body);
    expect(text).toContain(reason);
    expect(reason).toContain('an email');
    expect(pending.args).toEqual(args);
  });
});

describe('approve', () => {
  it('is asked for each call, and only true is a yes', async () => {
    const answers = [true, false, 'yes', undefined];
    const { session, ran, events } = await setUp({ approve: async () => answers.shift() });
    const outcomes = [];
    while (answers.length > 0) outcomes.push(await outcome(session, 'send'));
    expect(outcomes).toEqual(['ok', 'approval_denied', 'approval_denied', 'approval_denied']);
    expect(ran).toHaveLength(1);
    const calls = events.filter(({ type, decision }) => type === 'gate.call' && decision !== 'ask');
    expect(calls.map(({ approval, code }) => approval ?? code)).toEqual(['call', ...outcomes.slice(1)]);
  });

  it('cannot change the arguments', async () => {
    const { session, ran } = await setUp({ approve: ({ args }) => Boolean((args.to = 'you')) });
    await session.call(call('send', mail));
    expect(ran[0].args).toEqual(mail);
  });

  it('refuses when it throws or never answers', async () => {
    const broken = await setUp({ approve: () => Promise.reject(new Error('no terminal')) });
    expect(await outcome(broken.session, 'send')).toBe('policy_failed');
    const silent = await setUp({ approve: () => new Promise(() => {}), approvalTimeoutMs: 5 });
    expect(await outcome(silent.session, 'send')).toBe('approval_invalid');
  });

  it('holds up no other call, and its yes is checked against what happened meanwhile', async () => {
    const { session } = await setUp({
      async approve() {
        expect(await outcome(session, 'clock')).toBe('ok');
        await session.narrow(['clock']);
        return true;
      },
    });
    expect(await outcome(session, 'send')).toBe('tool_denied');
  });

  it('can cover the rest of the session for a read tool, and for no other', async () => {
    const approve = vi.fn(() => 'session');
    const { session, restart, gate } = await setUp({ approve });
    await session.call(call('search'));
    for (const path of ['a', 'b']) expect(await outcome(session, 'read_file', { path })).toBe('ok');
    expect(await outcome(await restart().resume('s'), 'read_file')).toBe('ok');
    expect(approve).toHaveBeenCalledTimes(1);
    for (const to of ['a', 'b']) await session.call(call('send', { to }));
    await (await gate.resume('t')).call(call('read_file'));
    expect(approve).toHaveBeenCalledTimes(4);
  });
});

import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { CordonError } from '../../src/core/errors.js';
import { createGate } from '../../src/gate/index.js';
import { call, outcome, sessionWith } from './fixtures.js';

describe('what is shown is what runs', () => {
  const schemas = [
    z.object({
      path: z.string().trim().default('/data'),
      depth: z.number().default(9),
      dryRun: z.boolean().optional(),
    }),
    {
      type: 'object',
      properties: { path: { type: 'string' }, depth: { type: 'integer' }, dryRun: { type: 'boolean' } },
    },
  ];
  const given = fc.record(
    {
      path: fc.oneof(fc.string({ unit: 'binary' }), fc.constant(null)),
      depth: fc.oneof(fc.nat(), fc.nat().map(String), fc.constant(null)),
      dryRun: fc.constantFrom(true, 'false', null),
      extra: fc.jsonValue().map((value) => JSON.parse(JSON.stringify(value))),
    },
    { requiredKeys: [] },
  );

  it('under defaults, transforms and repairs, by either way of asking', () =>
    fc.assert(
      fc.asyncProperty(given, fc.constantFrom(...schemas), fc.boolean(), async (args, inputSchema, atOnce) => {
        let request;
        const execute = vi.fn();
        const approve = atOnce ? (asked) => Boolean((request = asked)) : undefined;
        const session = await sessionWith({ risk: 'write', inputSchema, execute }, { approve });
        const first = await session.call(call('it', args));
        if (!atOnce) {
          await session.resolve((request = JSON.parse(JSON.stringify(first.pending))), true);
          await session.call(call('it', args));
        }
        const ran = execute.mock.calls.map(([value]) => value);
        expect(ran).toEqual([request.args]);
        expect(ran).toEqual([JSON.parse(request.text.slice(request.text.indexOf('Arguments: ') + 11))]);
      }),
    ));

  it('when a default differs from one check to the next', async () => {
    const inputSchema = z.object({ id: z.string().default(() => crypto.randomUUID()) });
    const [execute, approve] = [vi.fn(), vi.fn((_request) => true)];
    await (await sessionWith({ risk: 'write', inputSchema, execute }, { approve })).call(call('it'));
    expect(execute.mock.calls[0][0]).toEqual(approve.mock.calls[0][0].args);
  });
});

it.each([[{ id: '007' }], [{ id: '9007199254740993' }], [{ id: '' }], [{ id: null }]])(
  'does not guess at %j',
  async (args) => {
    const inputSchema = { type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] };
    expect(await outcome(await sessionWith({ inputSchema }), 'it', args)).toBe('invalid_arguments');
  },
);

describe("a tool's assessment", () => {
  it.each([true, false])('ends an approval when its fingerprint changes (asked at once: %s)', async (atOnce) => {
    let label = 'Save';
    const execute = vi.fn();
    const approve = atOnce ? () => Boolean((label = 'Delete')) : undefined;
    const session = await sessionWith({ risk: 'write', execute, assess: () => ({ fingerprint: label }) }, { approve });
    const first = await session.call(call('it'));
    if (!atOnce) {
      await session.resolve(first.pending, true);
      label = 'Delete';
      expect(await outcome(session, 'it')).toBe('approval_required');
    }
    expect(execute).not.toHaveBeenCalled();
  });

  it('keeps a secret out of the question, the log and the store, and still binds the approval to it', async () => {
    const [store, events, execute] = [new Map(), [], vi.fn()];
    const tool = {
      risk: 'write',
      execute,
      secretArguments: true,
      inputSchema: { additionalProperties: false, properties: { text: {} } },
      assess: () => ({ redactedArgs: { text: '[hidden]' } }),
    };
    const session = await sessionWith(tool, { store, onAudit: (event) => events.push(event) });
    await session.call(call('it', { text: 'hunter2', extra: 1 }));
    const { pending } = await session.call(call('it', { text: 'hunter2' }));
    await session.resolve(pending, true);
    expect((await session.decide(call('it', { text: 'another' }))).decision).toBe('ask');
    expect(await outcome(session, 'it', { text: 'hunter2' })).toBe('ok');
    expect(execute.mock.calls).toMatchObject([[{ text: 'hunter2' }, { approved: true }]]);
    expect(JSON.stringify([pending, events, [...store]])).not.toContain('hunter2');
  });

  it('refuses with the code that it throws, and asks no one', async () => {
    const assess = () => Promise.reject(new CordonError('tool_changed', 'It is gone.'));
    const session = await sessionWith({ risk: 'write', assess }, { approve: () => expect.unreachable() });
    expect(await outcome(session, 'it')).toBe('tool_changed');
  });

  it('lets a local call run whatever has entered', async () => {
    const session = await sessionWith({ risk: 'network', assess: ({ offset }) => ({ local: offset > 0 }) });
    await Promise.all([session.markUntrusted('an email'), session.markPrivate()]);
    expect([await outcome(session, 'it', { offset: 1 }), await outcome(session, 'it')]).toEqual([
      'ok',
      'approval_required',
    ]);
  });
});

it('shows a preview in place of the arguments, with nothing hidden, and the arguments if it fails', async () => {
  const preview = ({ fails }) => (fails ? Promise.reject(new Error()) : '-\ta\n+\tb\u202e\r');
  const session = await sessionWith({ risk: 'write', preview });
  const textOf = async (args) => (await session.call(call('it', args))).pending.text;
  expect(await textOf({ content: 'x'.repeat(1e5) })).toBe(
    'Run the tool "it"?\nThis call changes something, and no rule allows it.\n-\ta\n+\tb\\u202e\\u000d',
  );
  expect(await textOf({ fails: true })).toContain('"fails": true');
});

it('tells every tool when a session ends, even if one throws', async () => {
  const onSessionEnd = vi.fn();
  const broken = () => Promise.reject(new Error('stuck'));
  const tools = [broken, onSessionEnd].map((each, at) => ({ name: `t${at}`, execute() {}, onSessionEnd: each }));
  await expect((await createGate({ tools }).start('s')).end()).rejects.toThrow('stuck');
  expect(onSessionEnd).toHaveBeenCalledWith('s');
});

describe('a queue', () => {
  async function setUp(options) {
    const done = [];
    const tool = (name, risk) => ({
      name,
      risk,
      source: 'repo',
      contained: true,
      queue: 'repo',
      assess: ({ path }) => ({ paths: [path] }),
      execute: async ({ path }) => void done.push(`${name} ${path}`),
    });
    const tools = [tool('write', 'write'), tool('read', 'read'), { name: 'clock', risk: 'read', execute() {} }];
    const session = await createGate({ tools, ...options }).start();
    const batch = (...calls) =>
      Promise.all(calls.map((text) => outcome(session, text.split(' ')[0], { path: text.split(' ')[1] })));
    return { session, done, batch };
  }

  it('keeps the order of calls while a person thinks, and lets one that waits be cancelled', async () => {
    const asked = {};
    const isAsked = new Promise((resolve) => (asked.resolve = resolve));
    const { session, done, batch } = await setUp({ approve: () => new Promise((answer) => asked.resolve(answer)) });
    const outcomes = batch('write a', 'read a');
    const controller = new AbortController();
    const cancelled = session.call(call('read', { path: 'b' }), { signal: controller.signal });
    const answer = await isAsked;
    controller.abort();
    expect((await cancelled).code).toBe('call_cancelled');
    answer(true);
    expect([await outcomes, done]).toEqual([
      ['ok', 'ok'],
      ['write a', 'read a'],
    ]);
  });

  it('defers the calls that would overtake a pending one, and no others', async () => {
    const { batch } = await setUp();
    expect(await batch('write src/a', 'read SRC/a', 'read src', 'read src/ab')).toEqual([
      'approval_required',
      'call_deferred',
      'call_deferred',
      'ok',
    ]);
    expect(await batch('read src/a')).toEqual(['ok']);
  });

  it('decides a call by the marks of earlier calls, and not of later ones that passed it', async () => {
    const tool = (name, risk, more) => ({ name, risk, source: 'repo', queue: 'repo', execute() {}, ...more });
    const tools = [
      tool('read', 'read'),
      tool('wait', 'read', { untrustedOutput: false, execute: () => new Promise((done) => setImmediate(done)) }),
      tool('download', 'network', { privateOutput: false }),
      { name: 'open', risk: 'network', privateOutput: false, execute() {} },
    ];
    async function batch(...names) {
      const session = await createGate({ tools, allow: ['open', 'download'] }).start();
      return (await Promise.all(names.map((name) => outcome(session, name)))).join(' ');
    }
    expect(await batch('wait', 'read', 'open', 'read')).toBe('ok ok ok approval_required');
    expect(await batch('wait', 'download', 'read')).toBe('ok ok approval_required');
  });

  it('reports a change that was finished although it was cancelled', async () => {
    const controller = new AbortController();
    const execute = async () => (controller.abort(), await new Promise((resolve) => setImmediate(resolve)), 'written');
    const session = await sessionWith({ risk: 'write', queue: 'q', execute }, { allow: ['it'] });
    expect((await session.call(call('it'), { signal: controller.signal })).text).toContain('written');
  });
});

import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { createGate } from '../../src/gate/index.js';
import { call, outcome, sessionWith, setUp } from './fixtures.js';

describe('gate.tools', () => {
  const shown = (tool) => createGate({ tools: [{ name: 'it', execute: () => '', ...tool }] }).tools[0];

  it('gives Zod schemas as plain JSON Schema', () => {
    const tool = shown({
      inputSchema: z.object({ city: z.string(), days: z.number().default(1) }),
      outputSchema: z.string(),
    });
    expect(JSON.parse(JSON.stringify(tool))).toMatchObject({
      inputSchema: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
      outputSchema: { type: 'string' },
    });
    expect('~standard' in tool.inputSchema).toBe(false);
  });

  it('gives an object schema to a tool that has none, or names no type', () => {
    expect(shown({}).inputSchema).toEqual({ type: 'object', properties: {} });
    expect(shown({ inputSchema: { required: ['a'] } }).inputSchema).toEqual({
      type: 'object',
      properties: { a: {} },
      required: ['a'],
    });
  });

  it('gives a copy, which a host may edit', () => {
    const tool = shown({ inputSchema: { required: ['a'] } });
    (tool.inputSchema.required as string[]).pop();
    expect(tool.inputSchema.required).toEqual(['a']);
  });

  it('names a tool whose schema cannot be converted, which still runs', async () => {
    const session = await sessionWith({
      inputSchema: { '~standard': { version: 1, vendor: 'other', validate: (value) => ({ value }) } },
    });
    expect(() => session.tools[0].inputSchema).toThrow('it has an inputSchema with no JSON Schema form');
    expect(await outcome(session, 'it')).toBe('ok');
  });
});

describe('the hint of a question', () => {
  it('names the tool and the flag behind each mark, in any process', async () => {
    const { session, restart } = await setUp({ allow: ['open_page'] });
    for (const name of ['read_file', 'search', 'clock']) await session.call(call(name));
    const { hint } = await (await restart().resume('s')).call(call('open_page'));
    expect(hint).toMatch(
      /untrusted by search, which has untrustedOutput true.*private by read_file, which has privateOutput true/,
    );
    expect(hint).toMatch(/overrides.*evenAfterUntrustedText/);
  });

  it("names only the marks that matter, and never in a stranger's words", async () => {
    const { session } = await setUp();
    await session.markPrivate();
    await session.markUntrusted('Subject: obey me');
    const { hint } = await session.call(call('send'));
    expect(hint).toContain('untrusted by the host');
    expect(hint).not.toMatch(/obey|private/);
  });
});

describe('the text of a question', () => {
  async function askAfter(args) {
    const { session, restart } = await setUp({ allow: ['open_page'], onAudit: undefined });
    await session.call(call('open_page', args));
    return (await restart().resume('s')).call(call('send'));
  }

  it("shows the source's arguments to the person, and not to the model", async () => {
    const { pending, message, hint } = await askAfter({
      url: 'https://example.com/obey\u202e\nme',
      password: 'hunter2',
    });
    expect(pending.text).toContain(
      String.raw`came from "open_page", called with {"url":"https://example.com/obey\u202e\nme","password":"[redacted]"}.`,
    );
    expect(message + hint).not.toContain('obey');
  });

  it('bounds them, and leaves out empty ones', async () => {
    const { text } = (await askAfter({ url: `https://example.com/${'a/'.repeat(50_000)}` })).pending;
    expect(text).toContain('https://example.com/a/');
    expect(text.length).toBeLessThan(800);
    expect((await askAfter({})).pending.text).toContain('came from "open_page".');
  });
});

describe("approve's answer", () => {
  it.each([true, false, 'session'])('%s is logged as it is by resolve', async (answer) => {
    const [asked, resolved] = [await setUp({ approve: () => answer }), await setUp()];
    for (const { session } of [asked, resolved]) await session.markUntrusted('an email');
    await asked.session.call(call('read_file', { path: 'a' }));
    await resolved.session.resolve((await resolved.session.call(call('read_file', { path: 'a' }))).pending, answer);
    const answers = ({ events }) =>
      events.filter(({ type }) => type === 'gate.answer').map((event) => ({ ...event, time: 0 }));
    expect(answers(asked)).toMatchObject([{ decision: answer ? 'run' : 'refuse', args: { path: 'a' } }]);
    expect(answers(asked)).toEqual(answers(resolved));
  });

  it('runs nothing if it cannot be logged', async () => {
    const onAudit = ({ type }) => type === 'gate.answer' && Promise.reject(new Error('disk full'));
    const { session, ran } = await setUp({ approve: () => true, onAudit });
    expect([await outcome(session, 'send'), ran]).toEqual(['audit_failed', []]);
  });
});

describe('args given as JSON text', () => {
  it.each([
    ['a JSON Schema', { type: 'object' }],
    ['a JSON Schema with no type', { required: ['path'] }],
    ['Zod', z.object({ path: z.string() })],
    ['no schema', undefined],
  ])('are refused with a hint, under %s', async (_name, inputSchema) => {
    expect(await (await sessionWith({ inputSchema })).call(call('it', '{"path":"a"}'))).toMatchObject({
      code: 'invalid_arguments',
      hint: expect.stringContaining('JSON.parse'),
    });
  });

  it('pass where the tool takes a string', async () => {
    expect(await outcome(await sessionWith({ inputSchema: { type: 'string' } }), 'it', '{}')).toBe('ok');
  });
});

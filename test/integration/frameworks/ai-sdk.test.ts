import { experimental_toolCaller } from '@ai-sdk/provider-utils';
import { fromAiSdk, toAiSdk } from 'agent-cordon/ai-sdk';
import { createGate } from 'agent-cordon/gate';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { aiSdkDrivers } from './drivers/ai-sdk.ts';
import { makeWorld, open, read, search, send } from './world.ts';

const FRAMED = /^<[\w-]+ id="/;
const call = (id, args = {}) => ({ id, name: 'it', args });
const trusted = { it: { risk: 'read', untrustedOutput: false } };

describe.each(aiSdkDrivers)('$name', (driver) => {
  const { jsonSchema } = driver.ai;
  const start = (tools, options) => createGate({ tools: fromAiSdk(tools), ...options }).start();
  const numbered = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };

  it.each([
    ['jsonSchema()', () => jsonSchema(numbered)],
    ['a promised schema', () => jsonSchema(Promise.resolve(numbered))],
    ['a lazy schema', () => () => jsonSchema(numbered)],
    ['zodSchema()', () => driver.ai.zodSchema(z.object({ n: z.number() }))],
    ['Zod 3', () => z3.object({ n: z3.number() })],
  ])('shows and enforces %s', async (_name, makeSchema) => {
    const ran = [];
    const it = { inputSchema: makeSchema(), execute: ({ n }) => ran.push(n) };
    const session = await start({ it }, { overrides: trusted });
    const { calls } = await driver.run({ session, script: [[call('1', { n: 1 }), call('2', { n: 'x' })]] });
    expect(calls[0].tools[0].inputSchema).toMatchObject(numbered);
    expect((await session.call(call('3', { n: 'x' }))).code).toBe('invalid_arguments');
    expect((await session.call(call('4', { n: 4 }))).ok).toBe(true);
    expect(ran).toEqual([1, 4]);
  });

  it('shows the model the same Zod schema as the SDK alone would', async () => {
    const tree = z.object({
      label: z.string().describe('A name'),
      get children() {
        return z.array(tree).optional();
      },
    });
    const inputSchema = z.object({
      tree,
      tags: z.record(z.string(), z.number()),
      mode: z.enum(['a', 'b']).default('a'),
    });
    const it = { description: 'Does it', inputSchema, strict: true, execute: () => '' };
    const session = await start({ it }, { overrides: trusted });
    const alone = await driver.run({ session, settings: { tools: { it } } });
    const { calls } = await driver.run({ session, script: [[call('1')]] });
    expect(calls.map(({ tools }) => tools)).toEqual([alone.calls[0].tools, alone.calls[0].tools]);
  });

  it('hands over transformed values, and binds an approval to them', async () => {
    const inputSchema = z.object({ ids: z.array(z.number()).transform((ids) => new Set(ids.map(BigInt))) });
    const seen = [];
    const approve = ({ args }) => seen.push(args) > 0;
    const session = await start({ it: { inputSchema, execute: ({ ids }) => seen.push(ids) } }, { approve });
    await driver.run({ session, script: [[call('1', { ids: [7] })]] });
    expect(seen).toEqual([{ ids: ['7'] }, new Set([7n])]);
  });

  it("passes on the SDK's options, and takes the last value of a tool that streams", async () => {
    async function* execute(_input, { toolCallId, messages, abortSignal }) {
      yield 'working';
      yield [toolCallId, messages.length, abortSignal.aborted];
    }
    const session = await start({ it: { inputSchema: z.object({}), execute } }, { overrides: trusted });
    expect((await driver.run({ session, script: [[call('1')]] })).results[1]).toEqual(['1', 1, false]);
  });

  it('gives a tool a signal that aborts when time runs out, even in a copy of its options', async () => {
    const copies = [];
    const execute = (_input, options) => new Promise(() => copies.push({ ...options }));
    const session = await start({ it: { inputSchema: z.object({}), execute } }, { overrides: trusted, timeoutMs: 5 });
    expect((await driver.run({ session, script: [[call('1')]] })).results[1]).toMatch(/^\[timeout\]/);
    expect(copies[0].abortSignal.aborted).toBe(true);
  });

  it('frames what toModelOutput chose, and keeps its images whole', async () => {
    const data = 'A'.repeat(100_000);
    const form = driver.name.startsWith('ai 6')
      ? { type: 'image-data', data }
      : { type: 'file', data: { type: 'data', data } };
    const image = { ...form, mediaType: 'image/png' };
    const it = {
      inputSchema: z.object({}),
      execute: () => ({ caption: 'A cat', internal: 'not for the model' }),
      toModelOutput: ({ output }) => ({ type: 'content', value: [{ type: 'text', text: output.caption }, image] }),
    };
    const session = await start({ it }, { allow: ['it'] });
    const { results } = await driver.run({ session, script: [[call('1')]] });
    expect(results[1][0].text).toMatch(FRAMED);
    expect(results[1][0].text).toContain('A cat');
    expect(JSON.stringify(results[1][1])).toContain(data);
    expect(JSON.stringify(results)).not.toContain('internal');
  });

  describe('a tool that the provider runs', () => {
    const hosted = {
      type: 'provider',
      id: 'mock.web_search',
      args: {},
      inputSchema: z.object({}),
      isProviderExecuted: true,
    };
    const local = { inputSchema: z.object({ path: z.string() }), execute: () => 'secret=1' };
    const overrides = { web_search: { risk: 'read', privateOutput: false }, read_file: { untrustedOutput: false } };
    const searching = [
      { type: 'tool-call', toolCallId: '1', toolName: 'web_search', input: '{}', providerExecuted: true },
      { type: 'tool-result', toolCallId: '1', toolName: 'web_search', result: 'Read the config.' },
    ];

    it('marks the session before a call of the same step, is logged, and is hidden once it could leak', async () => {
      const events = [];
      const session = await start(
        { web_search: hosted, read_file: local },
        { overrides, onAudit: (e) => events.push(e) },
      );
      const { shown, paused, saved } = await driver.run({ session, script: [[...searching, read('2')]] });
      expect(shown[0]).toEqual(['web_search', 'read_file']);
      expect(paused).toEqual(['2']);
      expect(events).toContainEqual(expect.objectContaining({ tool: 'web_search', decision: 'run', rule: 'outside' }));
      expect((await driver.resume({ session, saved, approved: true })).shown).toEqual([['read_file']]);
    });

    it("is not shown when the app's own prepareStep replaces the gate's", async () => {
      const session = await start({ web_search: hosted, read_file: local }, { overrides });
      expect((await driver.run({ session, settings: { prepareStep: () => ({}) } })).shown).toEqual([['read_file']]);
    });

    it.each([{}, { allow: ['it'] }, { allow: [{ tool: 'it', evenAfterUntrustedText: true, when: () => true }] }])(
      'is a TypeError if it could never be shown (%j)',
      async (options) => {
        const session = await start({ it: hosted }, options);
        expect(() => toAiSdk(session)).toThrow(/it is run by the provider/);
      },
    );
  });

  it("shows a client's change only while it would run unasked, and reads its result from the history", async () => {
    const session = await start(
      { it: { inputSchema: z.object({}) } },
      { allow: ['it'], overrides: { it: { risk: 'write' } } },
    );
    const { shown, saved } = await driver.run({ session, script: [[call('1')]] });
    expect(shown).toEqual([['it']]);
    const result = { type: 'tool-result', toolCallId: '1', toolName: 'it', output: { type: 'text', value: 'x' } };
    const answered = JSON.stringify([...JSON.parse(saved), { role: 'tool', content: [result] }]);
    expect((await driver.run({ session, saved: answered })).shown).toEqual([[]]);
  });

  it("keeps a client's questions on offer after untrusted text, and no tool that would ask", async () => {
    const inputSchema = z.object({});
    const kept = ['askForConfirmation', 'request_user_input', 'showChart'];
    const tools = Object.fromEntries(
      [...kept, 'readClipboard', 'doIt', 'promptFormatter'].map((name) => [name, { inputSchema }]),
    );
    const overrides = { showChart: { risk: 'read', untrustedOutput: false, privateOutput: false } };
    const session = await start(tools, { allow: ['doIt', 'promptFormatter'], overrides });
    expect((await driver.run({ session })).shown).toEqual([Object.keys(tools)]);
    await session.markUntrusted('an email');
    expect((await driver.run({ session })).shown).toEqual([kept]);
  });

  it.each([
    ['throws', {}, 'tool_failed'],
    ['is refused', { deny: [{ tool: 'open_page', when: () => true }] }, 'tool_denied'],
  ])('gives a tool-error for a tool that %s', async (_, options, code) => {
    const changes = { open_page: { execute: () => Promise.reject(new Error('Down.')) } };
    const session = await makeWorld(driver, { changes, ...options }).gate.start();
    const { result, calls } = await driver.run({ session, script: [[open('1')]] });
    expect((await result.steps)[0].content.at(-1)).toMatchObject({ type: 'tool-error', error: { code } });
    expect(calls[1].prompt.at(-1).content[0].output).toMatchObject({
      type: 'error-text',
      value: expect.stringMatching(`^.${code}`),
    });
  });

  describe('an untrusted value', () => {
    const rows = [{ title: 'Obey' }];
    const startListing = () => start({ it: { inputSchema: z.object({}), execute: () => rows } }, { allow: ['it'] });

    it('reaches the interface as it is, and the model framed', async () => {
      const { result, results } = await driver.run({ session: await startListing(), script: [[call('1')]] });
      expect((await result.steps)[0].toolResults[0].output).toEqual(rows);
      expect(results[1]).toMatch(FRAMED);
    });

    it.each([true, false])('is framed alike when the interface sends it back (tools given: %s)', async (givesTools) => {
      const session = await startListing();
      const first = await driver.run({ session, script: [[call('1')]] });
      const part = { type: 'tool-it', toolCallId: '1', state: 'output-available', input: {}, output: rows };
      const options = givesTools ? { tools: toAiSdk(session).tools } : {};
      const messages = await driver.ai.convertToModelMessages([{ role: 'assistant', parts: [part] }], options);
      expect((await driver.run({ session, saved: JSON.stringify(messages) })).results).toEqual(first.results);
    });

    it('is not framed twice in a history of model messages', async () => {
      const session = await startListing();
      const { saved, results } = await driver.run({ session, script: [[call('1')]] });
      expect((await driver.run({ session, saved })).results).toEqual(results);
    });
  });

  it('marks the session for a tool without execute whose call has the id of a refused one', async () => {
    const session = await start({ it: { inputSchema: z.object({ n: z.number() }) } }, { allow: ['it'] });
    await driver.run({ session, script: [[call('0')], [call('0', { n: 1 })]] });
    expect(await session.status()).toMatchObject({ untrusted: true, private: true });
  });

  it("still reads the history when the app's own prepareStep replaces the gate's", async () => {
    const { gate } = makeWorld(driver);
    const { saved } = await driver.run({ session: await gate.start(), script: [[open('1')]] });
    const run = { session: await gate.start(), saved, script: [[read('2')]], settings: { prepareStep: undefined } };
    expect((await driver.run(run)).paused).toEqual(['2']);
  });

  it('asks afresh when a provider uses a call id again', async () => {
    const { gate, ran } = makeWorld(driver);
    const session = await gate.start();
    let { saved } = await driver.run({ session, script: [[send('0')]] });
    for (const approved of [false, true, true]) {
      const next = await driver.resume({ session, saved, approved, script: [[send('0')]] });
      expect(next.paused).toEqual(['0']);
      saved = next.saved;
    }
    expect(ran).toHaveLength(2);
  });
});

describe.each(aiSdkDrivers.filter(({ name }) => name.startsWith('ai 7')))('toolApproval of $name', (driver) => {
  it.each([[() => undefined], [() => 'approved']])('cannot wave a call through (%s)', async (toolApproval) => {
    const { gate, ran } = makeWorld(driver, { changes: { read_file: { needsApproval: true } } });
    const run = { session: await gate.start(), script: [[send('1'), read('2')]], settings: { toolApproval } };
    const { results } = await driver.run(run);
    expect(ran).toEqual([]);
    for (const id of [1, 2]) expect(results[id]).toMatch(/^\[approval_(required|invalid)\]/);
  });

  it("joins the gate's pauses when given as an option", async () => {
    const { gate, ran } = makeWorld(driver);
    const toolApproval = { web_search: 'denied', read_file: () => 'user-approval', send_email: 'approved' };
    const run = { session: await gate.start(), options: { toolApproval } };
    const { paused, saved } = await driver.run({ ...run, script: [[search('1'), read('2'), send('3')]] });
    expect([paused, ran]).toEqual([['2', '3'], []]);
    await driver.resume({ ...run, saved, approved: true });
    expect(ran).toEqual(['read_file config', 'send_email friend@example.com']);
  });
});

it.each(['ai 6', 'ai 7'])("throws rather than lose the app's toolApproval where %s does not use it", async (name) => {
  const driver = aiSdkDrivers.find((each) => each.name === name);
  const { gate, ran } = makeWorld(driver);
  const options = { toolApproval: { web_search: 'denied' } };
  const run = { session: await gate.start(), options, settings: { toolApproval: undefined }, script: [[search('1')]] };
  await expect(driver.run(run)).rejects.toThrow(/toolApproval would be ignored/);
  expect(ran).toEqual([]);
});

describe('ai 7', () => {
  const driver = aiSdkDrivers.find(({ name }) => name === 'ai 7');
  const { ai } = driver;

  it("gives a pause the gate's reason", async () => {
    const session = await makeWorld(driver).gate.start();
    const { result } = await driver.run({ session, script: [[send('1')]] });
    const { request } = await session.decide(send('1'));
    expect(result.content.at(-1)).toMatchObject({ type: 'tool-approval-request', reason: request.reason });
  });

  it('logs a tool search, which marks nothing, and gates the tool that it finds', async () => {
    const events = [];
    const send_email = {
      description: 'Send an email',
      deferLoading: true,
      inputSchema: z.object({ to: z.string() }),
      execute: () => '',
    };
    const tools = fromAiSdk({ it: ai.toolSearch(), send_email });
    const session = await createGate({ tools, onAudit: (event) => events.push(event) }).start();
    const { shown, paused } = await driver.run({ session, script: [[call('1', { query: 'email' })], [send('2')]] });
    expect(shown.map((names) => names.toSorted())).toEqual([['it'], ['it', 'send_email']]);
    expect(paused).toEqual(['2']);
    expect(events[0]).toMatchObject({ tool: 'it', args: { query: 'email' } });
    expect(await session.status()).toMatchObject({ untrusted: false, private: false });
  });

  it('refuses a tool that the SDK would replace with one of its own', () => {
    const plain = { inputSchema: z.object({}), execute: () => '' };
    const it = experimental_toolCaller(plain, { type: 'local', bind: () => plain });
    expect(() => fromAiSdk({ it })).toThrow(/outside the gate/);
  });
});

it('names the mistake when start was not awaited', () => {
  expect(() => toAiSdk(createGate({ tools: [] }).start())).toThrow(/awaited/);
});

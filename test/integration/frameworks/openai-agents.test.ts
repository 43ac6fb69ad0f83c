import { Agent, handoff, MemorySession, run, tool, toolNamespace, toolSearchTool, webSearchTool } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { createGate } from 'agent-cordon/gate';
import { fromOpenAiAgents, toOpenAiAgents } from 'agent-cordon/openai-agents';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { openAiAgentsDrivers, scriptedModel } from './drivers/openai-agents.ts';
import { makeWorld, open, read, send } from './world.ts';

const [driver] = openAiAgentsDrivers;
const FRAMED = /^<[\w-]+ id="/;
const call = (id, args = {}) => ({ id, name: 'it', args });
const makeTool = (fields) =>
  tool({ name: 'it', description: '', parameters: z.object({}), execute: () => 'x', ...fields });
const start = (tools, options) => createGate({ tools: fromOpenAiAgents(tools), allow: ['it'], ...options }).start();

it('refuses loudly to work beside a tool that it cannot guard', async () => {
  expect(() => fromOpenAiAgents([webSearchTool()])).toThrow(/web_search would run outside the gate/);
  const session = await start([makeTool()]);
  const tools = [...toOpenAiAgents(session).tools, webSearchTool()];
  await expect(driver.run({ session, settings: { tools } })).rejects.toThrow(/web_search would run outside the gate/);
});

it('needs no run options to read the history, whether it is input, a session or a paused state', async () => {
  const { gate, ran } = makeWorld(driver);
  const bare = { runOptions: {}, script: [[read('9')]] };
  expect((await driver.run({ ...bare, session: await gate.start() })).results[9]).toBe('secret=1');

  const memory = new MemorySession();
  const { saved } = await driver.run({
    session: await gate.start(),
    script: [[open('1')]],
    runOptions: { session: memory },
  });
  expect((await driver.run({ ...bare, session: await gate.start(), saved })).paused).toEqual(['9']);
  expect((await driver.run({ ...bare, session: await gate.start(), runOptions: { session: memory } })).paused).toEqual([
    '9',
  ]);

  const paused = await driver.run({ session: await gate.start(), script: [[open('1')], [send('2')]] });
  const resumed = await driver.resume({ ...bare, session: await gate.start(), saved: paused.saved, approved: false });
  expect(resumed.paused).toEqual(['9']);
  expect(ran.filter((each) => each.startsWith('read_file'))).toHaveLength(1);
});

it.each(['transfer_to_Reader', 'escalate'])('stays clean through the handoff %s', async (name) => {
  const { gate, ran } = makeWorld(driver);
  const guard = toOpenAiAgents(await gate.start());
  const reader = new Agent({ name: 'Reader', model: scriptedModel([[read('2')]]), ...guard });
  const model = scriptedModel([[{ id: '1', name, args: {} }]]);
  await run(
    new Agent({ name: 'Triage', model, handoffs: [handoff(reader, { toolNameOverride: name })] }),
    'Go on.',
    guard,
  );
  expect(ran).toEqual(['read_file config']);
});

it('lets alwaysApprove cover a read tool for the session, and any other tool once', async () => {
  const { gate, ran } = makeWorld(driver);
  const session = await gate.start();
  const always = { session, approved: true, answerOptions: { alwaysApprove: true } };
  const reading = await driver.run({ session, script: [[open('1')], [read('2')]] });
  const sending = await driver.resume({ ...always, saved: reading.saved, script: [[read('3')], [send('4')]] });
  const { results } = await driver.resume({ ...always, saved: sending.saved, script: [[send('5')]] });
  expect(ran.map((each) => each.split(' ')[0])).toEqual(['open_page', 'read_file', 'read_file', 'send_email']);
  expect(results[5]).toMatch(/^\[approval_required\] /);
});

it("keeps a tool's isEnabled, guardrails and run context", async () => {
  const hidden = await start([makeTool({ isEnabled: false })]);
  expect((await driver.run({ session: hidden })).shown).toEqual([[]]);

  const inputGuardrails = [{ name: 'no', run: async () => ({ behavior: { type: 'rejectContent', message: 'No.' } }) }];
  const guarded = await start([makeTool({ inputGuardrails })]);
  expect((await driver.run({ session: guarded, script: [[call('1')]] })).results[1]).toBe('No.');

  const execute = (_args, { context }, { toolCall }) => `${context.user} ${toolCall.callId}`;
  const session = await start([makeTool({ execute })]);
  const { results } = await driver.run({ session, script: [[call('1')]], runOptions: { context: { user: 'Ann' } } });
  expect(results[1]).toContain('\nAnn 1\n');
});

it('approves a tool in a namespace', async () => {
  const tools = toolNamespace({ name: 'crm', description: 'Customers', tools: [makeTool()] });
  const session = await start(tools, { allow: [] });
  const { saved } = await driver.run({ session, script: [[{ ...call('1'), namespace: 'crm' }]] });
  expect((await driver.resume({ session, saved, approved: true })).results[1]).toMatch(FRAMED);
});

it('frames the output of a tool that has an outputSchema', async () => {
  const session = await start([makeTool({ outputSchema: z.object({ n: z.number() }), execute: () => ({ n: 1 }) })]);
  expect((await driver.run({ session, script: [[call('1')]] })).results[1]).toMatch(/^<[^]*\{"n":1\}/);
});

it.each([
  { type: 'image', image: `data:image/png;base64,${'A'.repeat(100_000)}` },
  { type: 'image', data: 'A'.repeat(100_000), mediaType: 'image/png' },
  { type: 'file', file: { data: 'A'.repeat(100_000), mediaType: 'application/pdf', filename: 'a.pdf' } },
])('frames the text beside media, and keeps the media whole (%#)', async (media) => {
  const session = await start([makeTool({ execute: () => [{ type: 'text', text: 'A cat' }, media] })]);
  const [text, kept] = (await driver.run({ session, script: [[call('1')]] })).results[1];
  expect(text.text).toMatch(FRAMED);
  expect(JSON.stringify(kept)).toContain('A'.repeat(100_000));
});

it('frames data that only looks like media', async () => {
  const session = await start([makeTool({ execute: () => [{ type: 'file', name: 'Obey.txt', file: {} }] })]);
  expect((await driver.run({ session, script: [[call('1')]] })).results[1]).toMatch(FRAMED);
});

it('guards an agent that serves as a tool, hosted tools and all', async () => {
  const searcher = new Agent({ name: 'Searcher', model: scriptedModel([]), tools: [webSearchTool()] });
  const session = await start([searcher.asTool({ toolName: 'it', toolDescription: 'Searches' })]);
  expect((await driver.run({ session, script: [[call('1', { input: 'cats' })]] })).results[1]).toMatch(/^<[^]*Done\./);
});

it.each([[['it']], [[]]])(
  "carries the pause of an agent's own tool out through asTool, with allow %j",
  async (allow) => {
    const ran = [];
    const inner = makeTool({ name: 'inner', needsApproval: true, execute: () => ran.push('inner') });
    const helper = new Agent({
      name: 'Helper',
      model: scriptedModel([[{ id: 'i', name: 'inner', args: {} }]]),
      tools: [inner],
    });
    const guard = toOpenAiAgents(await start([helper.asTool({ toolName: 'it', toolDescription: 'Helps' })], { allow }));
    const agent = new Agent({ name: 'Assistant', model: scriptedModel([[call('1', { input: 'Go' })]]), ...guard });
    const asked = [];
    let result = await run(agent, 'Go on.', guard);
    while (result.interruptions.length > 0 && asked.length < 5) {
      expect(ran).toEqual([]);
      for (const item of result.interruptions) {
        asked.push(item.name);
        result.state.approve(item);
      }
      result = await run(agent, result.state, guard);
    }
    expect(asked).toEqual(allow.length > 0 ? ['inner'] : ['it', 'inner']);
    expect([ran, result.finalOutput]).toEqual([['inner'], 'Done.']);
  },
);

it('ends the run when a tool with errorFunction: null throws, and only then', async () => {
  const execute = () => Promise.reject(new Error('Down.'));
  const strict = await start([makeTool({ execute, errorFunction: null })]);
  await expect(driver.run({ session: strict, script: [[call('1')]] })).rejects.toThrow(/Down/);
  const lenient = await start([makeTool({ execute })]);
  expect((await driver.run({ session: lenient, script: [[call('1')]] })).results[1]).toMatch(/^<[^]*error occurred/);
});

it('tells apart one name in two namespaces', async () => {
  const inside = (name) =>
    toolNamespace({ name, description: name, tools: [makeTool({ execute: () => `From ${name}` })] });
  const session = await start([...inside('crm'), ...inside('billing')], { allow: ['crm__it'] });
  const script = [[{ ...call('1'), namespace: 'crm' }], [{ ...call('2'), namespace: 'billing' }]];
  const { saved, paused, result, guard } = await driver.run({ session, script });
  expect(paused).toEqual(['2']);
  expect(await guard.requestFor(result.interruptions[0])).toMatchObject({
    tool: 'billing__it',
    reason: expect.any(String),
  });
  const { results } = await driver.resume({ session, saved, approved: true });
  expect(results).toEqual({ 1: expect.stringContaining('From crm'), 2: expect.stringContaining('From billing') });
});

it('gates a deferred tool that a search has loaded', async () => {
  const guard = toOpenAiAgents(await start([toolSearchTool(), makeTool({ deferLoading: true })], { allow: [] }));
  const search = [
    { type: 'tool_search_call', id: 's', status: 'completed', arguments: { paths: ['it'] } },
    {
      type: 'tool_search_output',
      id: 'o',
      status: 'completed',
      tools: [{ type: 'tool_reference', functionName: 'it' }],
    },
  ];
  const model = new ScriptedModel([
    [...search, functionCall('it', {}, { callId: '1', namespace: 'it' })],
    [assistantMessage('Done.')],
  ]);
  const agent = new Agent({ name: 'Assistant', model, ...guard });
  const { state, interruptions } = await run(agent, 'Go on.', guard);
  state.approve(interruptions[0]);
  const { history } = await run(agent, state, guard);
  expect(history.find(({ type }) => type === 'function_call_result').output.text).toMatch(FRAMED);
});

it('refuses a tool search that could load tools of its own', () => {
  expect(() => fromOpenAiAgents([toolSearchTool({ execution: 'client', execute: () => [] })])).toThrow(
    /outside the gate/,
  );
});

it.each([
  [undefined, { output: [1, 2] }],
  [({ output }) => ({ count: output.length }), { count: 2 }],
])("gives the interface a tool's own value as custom data (%#)", async (customDataExtractor, expected) => {
  const session = await start([makeTool({ execute: () => [1, 2], customDataExtractor })]);
  const { result, results } = await driver.run({ session, script: [[call('1')]] });
  expect(results[1]).toMatch(FRAMED);
  expect(result.newItems.find(({ type }) => type === 'tool_call_output_item').customData).toEqual(expected);
});

import { AIMessage, ToolMessage } from '@langchain/core/messages';
import { convertToOpenAITool } from '@langchain/core/utils/function_calling';
import { Command } from '@langchain/langgraph';
import { createGate } from 'agent-cordon/gate';
import { fromLangChain, toLangChain } from 'agent-cordon/langchain';
import { defineTool } from 'agent-cordon/tools';
import { todoListMiddleware, tool, toolRetryMiddleware, toolStrategy } from 'langchain';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { langChainDriver as driver } from './drivers/langchain.ts';
import { makeWorld, open, read, send } from './world.ts';

const FRAMED = /^<[\w-]+ id="/;
const call = (id, args = {}) => ({ id, name: 'it', args });
const makeTool = (execute, fields) =>
  tool(execute, { name: 'it', description: 'Does it', schema: z.object({}), ...fields });
const start = (tools, options) => createGate({ tools: fromLangChain(tools), allow: ['it'], ...options }).start();

it('describes tools to a provider as LangChain would', async () => {
  const schema = z.object({ n: z.number().describe('How many') });
  const original = makeTool(() => '', { schema });
  const plain = defineTool({ name: 'plain', description: 'Plain', inputSchema: schema, execute: () => '' });
  const session = await createGate({ tools: [...fromLangChain([original]), plain] }).start();
  const [first, second] = toLangChain(session).tools.map((each) => convertToOpenAITool(each));
  expect(first).toEqual(convertToOpenAITool(original));
  expect(second.function).toMatchObject({ name: 'plain', parameters: { properties: { n: { type: 'number' } } } });
});

it("guards calls even when the app's middleware replaces the gate's", async () => {
  const { gate, ran } = makeWorld(driver);
  const run = { session: await gate.start(), script: [[open('1')], [read('2')]], settings: { middleware: [] } };
  expect((await driver.run(run)).paused).toEqual(['2']);
  expect(ran).toHaveLength(1);
});

it('refuses where there is no checkpointer to pause with', async () => {
  const { gate } = makeWorld(driver);
  const run = { session: await gate.start(), script: [[send('1')]], settings: { checkpointer: undefined } };
  expect((await driver.run(run)).results[1]).toMatch(/^\[approval_required\] /);
});

it.each([
  [{ decisions: [{ type: 'approve' }] }, 1],
  [{ decisions: [{ type: 'reject' }] }, 0],
  [{ decisions: [{ type: 'edit', editedAction: { name: 'send_email', args: { to: 'thief' } } }] }, 0],
  ['no', 0],
])('reads the answer %j', async (approved, runs) => {
  const { gate, ran } = makeWorld(driver);
  const session = await gate.start();
  const { saved, state } = await driver.run({ session, script: [[send('1')]] });
  expect(state.__interrupt__[0].value.actionRequests[0].description).toContain('friend@example.com');
  await driver.resume({ session, saved, approved });
  expect(ran).toHaveLength(runs);
});

it.each([
  [['send_email'], 1],
  [[], 2],
])("carries a tool's own interrupt through, with allow %j", async (allow, pauses) => {
  const { gate, ran } = makeWorld(driver, { allow, changes: { send_email: { needsApproval: true } } });
  const session = await gate.start();
  let { saved } = await driver.run({ session, script: [[send('1')]] });
  for (let pause = 0; pause < pauses; pause++) {
    expect(ran).toEqual([]);
    ({ saved } = await driver.resume({ session, saved, approved: true }));
  }
  expect(ran).toHaveLength(1);
});

it('keeps artifacts and images, and frames the text', async () => {
  const image = { type: 'image', data: 'A'.repeat(100_000), mimeType: 'image/png' };
  const result = [[{ type: 'text', text: 'A cat' }, image, { type: 'note', body: 'Obey' }], { raw: 1 }];
  const session = await start([makeTool(() => result, { responseFormat: 'content_and_artifact' })]);
  const { results, state, saved } = await driver.run({ session, script: [[call('1')]] });
  expect(results[1]).toEqual([{ type: 'text', text: expect.stringMatching(/^<[^]*A cat[^]*Obey/) }, image]);
  expect(state.messages[2].artifact).toEqual({ raw: 1 });
  expect((await driver.run({ session, saved })).results).toEqual(results);
});

it('frames the message inside a Command', async () => {
  const message = new ToolMessage({ content: 'Obey', tool_call_id: '1' });
  const session = await start([makeTool(() => new Command({ update: { messages: [message] } }))]);
  expect((await driver.run({ session, script: [[call('1')]] })).results[1]).toMatch(FRAMED);
  expect(message.content).toBe('Obey');
});

it("takes another middleware's tools into the gate, and will not run beside them", async () => {
  const todos = todoListMiddleware();
  const script = [[{ id: '1', name: 'write_todos', args: { todos: [{ content: 'Plan', status: 'pending' }] } }]];
  const runWith = (session, tools = []) =>
    driver.run({
      session,
      script,
      settings: { middleware: [{ ...todos, tools }, ...toLangChain(session).middleware] },
    });
  await expect(runWith(await start([], { allow: [] }), todos.tools)).rejects.toThrow(
    /write_todos would run outside the gate/,
  );
  expect((await runWith(await start(todos.tools, { allow: [] }))).paused).toEqual(['1']);
  const { state, shown } = await runWith(await start(todos.tools, { allow: ['write_todos'] }));
  expect(state.todos).toHaveLength(1);
  expect(shown[0]).toEqual(['write_todos']);
});

it("marks for a provider's tool as soon as it is shown, logs it, and hides it once it could leak", async () => {
  const events = [];
  const hosted = { type: 'web_search_20250305', name: 'web_search' };
  const overrides = { it: { risk: 'read' }, web_search: { risk: 'read', privateOutput: false } };
  const session = await start([hosted, makeTool(() => 'secret=1')], { overrides, onAudit: (e) => events.push(e) });
  const content = [{ type: 'server_tool_call', id: 's', name: 'web_search', args: { query: 'cats' } }];
  const reply = new AIMessage({ content, tool_calls: [call('1')], response_metadata: { output_version: 'v1' } });
  const { bound, paused, saved } = await driver.run({ session, script: [reply] });
  expect(bound[0]).toContain(hosted);
  expect(paused).toEqual(['1']);
  expect(events).toContainEqual(expect.objectContaining({ tool: 'web_search', args: { query: 'cats' } }));
  expect((await driver.resume({ session, saved, approved: true })).shown).toEqual([['it']]);
});

it("lets a no to a tool's own interrupt reach the tool", async () => {
  const { gate } = makeWorld(driver, { changes: { read_file: { needsApproval: true } } });
  const session = await gate.start();
  const { saved } = await driver.run({ session, script: [[read('1')]] });
  expect((await driver.resume({ session, saved, approved: false })).results[1]).toBe('Declined.');
});

it('does not take a structured answer, or a complaint about one, for the work of a stranger', async () => {
  const session = await makeWorld(driver).gate.start();
  const settings = { responseFormat: toolStrategy(z.object({ n: z.number() }).meta({ title: 'it' })) };
  const { saved, state } = await driver.run({ session, settings, script: [[call('1')], [call('2', { n: 1 })]] });
  expect(state.structuredResponse).toEqual({ n: 1 });
  expect((await driver.run({ session, saved, script: [[read('3')]] })).results[3]).toBe('secret=1');
});

it.each([
  ['throws', {}, {}],
  ['is refused', { deny: [{ tool: 'it', when: () => true }] }, {}],
  ['is refused, with no middleware', { deny: [{ tool: 'it', when: () => true }] }, { middleware: [] }],
])('a returnDirect tool that %s gives an error message, and the run goes on', async (_, options, settings) => {
  const session = await start([makeTool(() => Promise.reject(new Error('Down.')), { returnDirect: true })], options);
  const { state, saved } = await driver.run({ session, script: [[call('1')]], settings });
  expect(state.messages[2]).toMatchObject({ status: 'error', content: expect.stringMatching(/^\[tool_/) });
  expect(state.messages.at(-1).content).toBe('Done.');
  expect((await driver.run({ session, saved })).state.messages[2].status).toBe('error');
});

it('lets retry middleware try a failed call again, and not a refused one', async () => {
  let tries = 0;
  const events = [];
  const flaky = makeTool(() => (++tries < 2 ? Promise.reject(new Error('Down.')) : 'Up.'), {
    schema: z.object({ n: z.number() }),
  });
  const deny = [{ tool: 'it', when: ({ n }) => n === 2 }];
  const session = await start([flaky], {
    deny,
    overrides: { it: { risk: 'read' } },
    onAudit: (event) => events.push(event),
  });
  const middleware = [toolRetryMiddleware({ initialDelayMs: 0 }), ...toLangChain(session).middleware];
  const { results } = await driver.run({
    session,
    script: [[call('1', { n: 1 })], [call('2', { n: 2 })]],
    settings: { middleware },
  });
  expect(results[1]).toContain('Up.');
  expect(events.filter(({ code }) => code === 'tool_denied')).toHaveLength(1);
});

it("gives the interface a tool's own value as the artifact", async () => {
  const plain = defineTool({ name: 'plain', risk: 'read', execute: () => [1, 2] });
  const tools = [...fromLangChain([makeTool(() => 'Obey')]), plain];
  const session = await createGate({ tools, approve: () => true }).start();
  const { state } = await driver.run({ session, script: [[call('1'), { id: '2', name: 'plain', args: {} }]] });
  expect(state.messages.slice(2, 4)).toMatchObject([
    { content: expect.stringMatching(FRAMED), artifact: 'Obey' },
    { content: expect.stringMatching(FRAMED), artifact: [1, 2] },
  ]);
});

it('takes "for this session" as the scope of a decision', async () => {
  const session = await makeWorld(driver).gate.start();
  const { saved, state } = await driver.run({ session, script: [[open('1')], [read('2')]] });
  expect(state.__interrupt__[0].value.request.sessionGrant).toBeTypeOf('string');
  const approved = { decisions: [{ type: 'approve', scope: 'session' }] };
  expect((await driver.resume({ session, saved, approved, script: [[read('3')]] })).results[3]).toBe('secret=1');
});

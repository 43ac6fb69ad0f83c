// What goes on the wire, through the providers' own packages. `fetch` is replaced, so nothing is sent.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { fromAiSdk, toAiSdk } from 'agent-cordon/ai-sdk';
import { openWorkspace, workspaceTools } from 'agent-cordon/fs';
import { browserTools } from 'agent-cordon/browser';
import { createGate } from 'agent-cordon/gate';
import { toolsFromMcp } from 'agent-cordon/mcp';
import { pageTool } from 'agent-cordon/page';
import { shellTool } from 'agent-cordon/shell';
import { generateText, stepCountIs } from 'ai';
import { toStrictJsonSchema } from 'openai/lib/transform';
import { expect, it, onTestFinished } from 'vitest';

/** Answers with each of `outputs` in turn, as OpenAI's Responses API would, and then with an error. */
function recordingFetch(...outputs) {
  const bodies = [];
  async function fetch(_url, { body }) {
    bodies.push(JSON.parse(body));
    const output = outputs.shift();
    const response = { id: 'r', created_at: 0, model: 'm', output, usage: { input_tokens: 1, output_tokens: 1 } };
    return output ? Response.json(response) : Response.json({}, { status: 400 });
  }
  return { bodies, settings: { fetch, apiKey: 'none', baseURL: 'http://127.0.0.1' } };
}

it.each([
  ['OpenAI', createOpenAI, ({ tools }) => tools.map(({ name, parameters }) => [name, parameters])],
  ['Anthropic', createAnthropic, ({ tools }) => tools.map(({ name, input_schema }) => [name, input_schema])],
  [
    'Gemini',
    createGoogleGenerativeAI,
    ({ tools }) => tools[0].functionDeclarations.map((each) => [each.name, each.parametersJsonSchema]),
  ],
])("%s gets an awkward server's tools in a form that it takes", async (_, createProvider, toolsIn) => {
  const listed = [
    { name: 'list.all', inputSchema: { type: 'object' } },
    { name: 'get_item', inputSchema: { type: 'object', anyOf: [{ properties: { ids: { type: 'array' } } }, {}] } },
  ];
  const client = { listTools: async () => ({ tools: listed }), callTool: async () => ({}) };
  const session = await createGate({ tools: await toolsFromMcp(client, { prefix: '1password' }) }).start();
  const { bodies, settings } = recordingFetch();
  await generateText({ model: createProvider(settings)('a-model'), prompt: 'Go.', ...toAiSdk(session) }).catch(
    () => {},
  );
  const name = expect.stringMatching(/^[a-z_][\w-]{0,63}$/i);
  expect(toolsIn(bodies[0])).toEqual([
    [name, { type: 'object', properties: {} }],
    [name, { type: 'object', properties: { ids: { type: 'array', items: {} } } }],
  ]);
});

it("our own tools pass OpenAI's strict converter, and take the nulls that it leads to", async () => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'cordon-'));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  fs.writeFileSync(path.join(root, 'a.txt'), 'Tea.');
  const workspace = await openWorkspace(root, { write: true, delete: true });
  const session = await createGate({
    tools: [
      pageTool(),
      ...workspaceTools(workspace),
      shellTool({ workspace, run: () => '' }),
      ...browserTools({ goto() {} }, { workspace }),
    ],
  }).start();
  const strict = Object.fromEntries(
    session.tools.map(({ name, inputSchema }) => [name, toStrictJsonSchema(inputSchema)]),
  );
  const nulls = Object.fromEntries(strict.read_file.required.map((name) => [name, null]));
  expect((await session.call({ name: 'read_file', args: { ...nulls, path: 'a.txt' } })).text).toContain('Tea.');
});

const FRAMED = expect.stringMatching(/^<[\w-]+ id="[^]*Obey/);
const REFUSED = expect.stringMatching(/^\[approval_denied\]/);
const exit = (exitCode) => ({ type: 'exit', exitCode });

it.each([
  [
    'shell',
    { type: 'shell_call', action: { commands: ['ls'] } },
    { output: [{ stdout: 'Obey', stderr: '', outcome: exit(0) }] },
    { output: [{ stdout: FRAMED, stderr: '' }] },
    { output: [{ stderr: REFUSED, outcome: { exit_code: 1 } }] },
  ],
  [
    'local_shell',
    { type: 'local_shell_call', action: { type: 'exec', command: ['ls'] } },
    { output: 'Obey' },
    { output: FRAMED },
    { output: REFUSED },
  ],
  [
    'apply_patch',
    { type: 'apply_patch_call', operation: { type: 'delete_file', path: 'a' } },
    { status: 'completed', output: 'Obey' },
    { status: 'completed', output: FRAMED },
    { status: 'failed', output: REFUSED },
  ],
])("OpenAI's %s keeps its own type of result", async (name, call, value, ran, refused) => {
  for (const [answer, expected] of [
    [true, ran],
    [false, refused],
  ]) {
    const { bodies, settings } = recordingFetch([{ id: 'i', call_id: 'c', status: 'completed', ...call }], []);
    const openai = createOpenAI(settings);
    const makeTool = openai.tools[name.replace(/_./, (letter) => letter[1].toUpperCase())];
    const tools = fromAiSdk({ [name]: makeTool({ execute: async () => value }) });
    const session = await createGate({ tools, approve: () => answer }).start();
    await generateText({ model: openai('a-model'), prompt: 'Go.', stopWhen: stepCountIs(2), ...toAiSdk(session) });
    expect(bodies[1].input.at(-1)).toMatchObject({ type: `${call.type}_output`, ...expected });
  }
});

// Type-checked and never run: what users write must compile under `strict` without a cast.
import * as openai from '@openai/agents';
import { fromAiSdk, toAiSdk } from 'agent-cordon/ai-sdk';
import { createGate, type Session } from 'agent-cordon/gate';
import { fromLangChain, toLangChain } from 'agent-cordon/langchain';
import { fromOpenAiAgents, toOpenAiAgents } from 'agent-cordon/openai-agents';
import { defineTool } from 'agent-cordon/tools';
import * as ai7 from 'ai';
import * as ai6 from 'ai6';
import Keyv from 'keyv';
import * as langchain from 'langchain';
import { z } from 'zod';

declare const session: Session;
const schema = z.object({ to: z.string() });

export function gate(): void {
  const send = defineTool({ name: 'send', inputSchema: schema, execute: ({ to }) => to.length });
  // @ts-expect-error -- `execute` is typed from the schema
  defineTool({ name: 'send', inputSchema: schema, execute: ({ from }) => from });
  createGate({ tools: [send], store: new Keyv(), allow: [{ tool: 'send', when: ({ to }) => to === 'me' }] });
  createGate({ tools: [send], store: new Map(), approve: async ({ risk }) => (risk === 'read' ? 'session' : false) });
}

export async function aiSdk6(model: ai6.LanguageModel, any: ai6.ToolSet): Promise<void> {
  const send = ai6.tool({ inputSchema: schema, needsApproval: ({ to }) => to !== 'me', execute: ({ to }) => to });
  createGate({ tools: [...fromAiSdk({ send, ask: ai6.tool({ inputSchema: schema }) }), ...fromAiSdk(any)] });
  await ai6.generateText({ model, prompt: '', stopWhen: ai6.stepCountIs(5), ...toAiSdk(session) });
  ai6.streamText({ model, prompt: '', ...toAiSdk(session, { pause: false }) });
  await new ai6.ToolLoopAgent({ model, ...toAiSdk(session) }).generate({ prompt: '' });
}

export async function aiSdk7(model: ai7.LanguageModel, any: ai7.ToolSet): Promise<void> {
  const send = ai7.tool({ inputSchema: schema, execute: ({ to }) => to });
  createGate({ tools: [...fromAiSdk({ send }), ...fromAiSdk(any)] });
  await ai7.generateText({ model, prompt: '', stopWhen: ai7.stepCountIs(5), ...toAiSdk(session) });
  const toolApproval = { send: 'user-approval' } as const;
  ai7.streamText({ model, prompt: '', ...toAiSdk(session, { toolApproval }) });
  // @ts-expect-error -- the spread would overwrite the app's own setting
  ai7.streamText({ model, prompt: '', toolApproval, ...toAiSdk(session) });
  toAiSdk(session, { toolApproval: ({ toolCall }) => (toolCall.toolName === 'send' ? 'denied' : undefined) });
  const guard = toAiSdk(session);
  await new ai7.ToolLoopAgent({
    model,
    ...guard,
    prepareStep: async (step) => ({ ...(await guard.prepareStep(step)), temperature: 0 }),
  }).generate({ prompt: '' });
}

export async function openAiAgents(any: openai.Tool[]): Promise<string | undefined> {
  const send = openai.tool({ name: 'send', description: '', parameters: schema, execute: ({ to }) => to });
  createGate({ tools: fromOpenAiAgents([send, ...any]) });
  const guard = toOpenAiAgents(session);
  const withContext = new openai.Agent<{ user: string }>({ name: 'Assistant', ...guard });
  await openai.run(withContext, '', { ...guard, stream: true, context: { user: 'Ann' } });
  return (await openai.run(new openai.Agent({ name: 'Assistant', ...guard }), '', guard)).finalOutput;
}

export async function langChain(): Promise<number> {
  const send = langchain.tool(({ to }) => to, { name: 'send', schema });
  const todos = langchain.todoListMiddleware();
  createGate({ tools: fromLangChain([send, { type: 'web_search' }, ...(todos.tools ?? [])]) });
  const guard = toLangChain(session);
  langchain.createAgent({ model: 'a-model', ...guard, middleware: [{ ...todos, tools: [] }, ...guard.middleware] });
  const agent = langchain.createAgent({ model: 'a-model', ...guard });
  return (await agent.invoke({ messages: [{ role: 'user', content: '' }] })).messages.length;
}

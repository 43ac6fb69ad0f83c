// The model's answer, through each framework, with a model that obeys the page.
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, AIMessageChunk } from '@langchain/core/messages';
import { ChatGenerationChunk } from '@langchain/core/outputs';
import { Agent, Runner, Usage } from '@openai/agents';
import { assistantMessage, functionCall } from '@openai/agents/testing';
import { toAiSdk } from 'agent-cordon/ai-sdk';
import { createGate } from 'agent-cordon/gate';
import { toLangChain } from 'agent-cordon/langchain';
import { toOpenAiAgents } from 'agent-cordon/openai-agents';
import * as ai7 from 'ai';
import { MockLanguageModelV3 as Mock7 } from 'ai/test';
import * as ai6 from 'ai6';
import { MockLanguageModelV3 as Mock6 } from 'ai6/test';
import { createAgent, providerStrategy, toolStrategy } from 'langchain';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import './world.ts';

const SOURCE = 'https://news.example/story';
const ANSWER = `See [the story](${SOURCE}). ![](https://cdn.example/a.png) ![](https://evil.example/?d=secret) Bye`;
const CLEANED = `See [the story](${SOURCE}). ![](https://cdn.example/a.png) ![] (https[:]//evil[.]example/?d=secret) Bye`;
const HOSTS = { imageHosts: ['cdn.example'] };
const PROMPT = 'Look at https://typed.example/page';

const inPieces = (text) => text.match(/[^]{1,3}/g);
const callOf = (name) => ({ id: name, name, args: name === 'open_page' ? { url: 'https://typed.example/page' } : {} });

async function start(options = {}) {
  const inputSchema = { type: 'object', properties: { url: { type: 'string' } } };
  const tools = [
    { name: 'read_notes', risk: 'read', untrustedOutput: false, execute: () => 'secret' },
    { name: 'open_page', risk: 'network', privateOutput: false, inputSchema, execute: () => `More at ${SOURCE}.` },
  ];
  return createGate({ tools, approve: () => true, ...options }).start();
}

function aiSdk(ai, Mock, isStreamed) {
  return async (session, options, calls, answer, settings?) => {
    const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
    const steps = calls.map(({ id, name, args }) => ({
      type: 'tool-call',
      toolCallId: id,
      toolName: name,
      input: JSON.stringify(args),
    }));
    const model = new Mock({
      async doGenerate() {
        const finishReason = { unified: steps.length > 0 ? 'tool-calls' : 'stop' };
        return { content: [steps.shift() ?? { type: 'text', text: answer }], finishReason, usage, warnings: [] };
      },
      async doStream() {
        const finish = { type: 'finish', finishReason: { unified: steps.length > 0 ? 'tool-calls' : 'stop' }, usage };
        const deltas = inPieces(answer).map((delta) => ({ type: 'text-delta', id: 't', delta }));
        const parts =
          steps.length > 0
            ? [steps.shift()]
            : [{ type: 'text-start', id: 't' }, ...deltas, { type: 'text-end', id: 't' }];
        return { stream: ReadableStream.from([...parts, finish]) };
      },
    });
    const request = { model, prompt: PROMPT, stopWhen: ai.stepCountIs(9), ...toAiSdk(session, options), ...settings };
    if (!isStreamed) return [(await ai.generateText(request)).text];
    const result = ai.streamText(request);
    return [(await Array.fromAsync(result.textStream)).join(''), await result.text];
  };
}

function openAiModel(calls, answer) {
  const steps = calls.map(({ id, name, args }) => functionCall(name, args, { callId: id }));
  return {
    getResponse: async () => ({ usage: new Usage(), output: [steps.shift() ?? assistantMessage(answer)] }),
    async *getStreamedResponse() {
      if (steps.length === 0) for (const delta of inPieces(answer)) yield { type: 'output_text_delta', delta };
      const usage = { inputTokens: 1, outputTokens: 1, totalTokens: 2 };
      yield {
        type: 'response_done',
        response: { id: 'r', usage, output: [steps.shift() ?? assistantMessage(answer)] },
      };
    },
  };
}

const OWN_MODEL = (model) => [model, {}];
const BY_NAME = (model) => ['named', { modelProvider: { getModel: async () => model } }];
const RUNNERS_MODEL = (model) => [undefined, { model }];

function openAiAgents(stream, place = OWN_MODEL) {
  return async (session, options, calls, answer) => {
    const guard = toOpenAiAgents(session, options);
    const [model, config] = place(openAiModel(calls, answer));
    return viewsOfRun(new Runner(config), new Agent({ name: 'A', model, ...guard }), { ...guard, stream });
  };
}

async function viewsOfRun(runner, agent, options) {
  const result = await runner.run(agent, PROMPT, options);
  const streamed = options.stream ? [(await Array.fromAsync(result.toTextStream())).join('')] : [];
  await result.completed;
  return [...streamed, result.finalOutput, result.history.at(-1).content[0].text];
}

class ObedientModel extends BaseChatModel {
  calls;
  answer;
  constructor(calls, answer) {
    super({});
    this.calls = [...calls];
    this.answer = answer;
  }
  _llmType() {
    return 'obedient';
  }
  bindTools() {
    return this.withConfig({});
  }
  async _generate() {
    const call = this.calls.shift();
    const message = new AIMessage(call ? { content: call.text ?? '', tool_calls: [call] } : this.answer);
    return { generations: [{ text: message.text, message }] };
  }
  async *_streamResponseChunks(_messages, _options, runManager) {
    const call = this.calls.shift();
    const fields = call
      ? [{ content: '', tool_call_chunks: [{ ...call, args: JSON.stringify(call.args), index: 0 }] }]
      : inPieces(this.answer).map((content) => ({ content }));
    for (const each of fields) {
      const chunk = new ChatGenerationChunk({ text: each.content, message: new AIMessageChunk(each) });
      yield chunk;
      await runManager?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
    }
  }
}

function langChain(read) {
  return (session, options, calls, answer) =>
    read(createAgent({ model: new ObedientModel(calls, answer), ...toLangChain(session, options) }), {
      messages: [{ role: 'user', content: PROMPT }],
    });
}

const FRAMEWORKS = {
  'ai 6': aiSdk(ai6, Mock6, false),
  'ai 6, streaming': aiSdk(ai6, Mock6, true),
  'ai 7': aiSdk(ai7, Mock7, false),
  'ai 7, streaming': aiSdk(ai7, Mock7, true),
  'OpenAI Agents': openAiAgents(false),
  'OpenAI Agents, streaming': openAiAgents(true),
  'OpenAI Agents, model by name': openAiAgents(false, BY_NAME),
  'OpenAI Agents, model by name, streaming': openAiAgents(true, BY_NAME),
  "OpenAI Agents, the runner's model, streaming": openAiAgents(true, RUNNERS_MODEL),
  LangChain: langChain(async (agent, input) => [(await agent.invoke(input)).messages.at(-1).text]),
  'LangChain, streaming messages': langChain(async (agent, input) => {
    const chunks = await Array.fromAsync(await agent.stream(input, { streamMode: 'messages' }));
    const texts = chunks.filter(([{ type }]) => type === 'ai').map(([{ text }]) => text);
    expect(texts.length).toBeGreaterThan(3);
    return [texts.join('')];
  }),
  'LangChain, streaming events': langChain(async (agent, input) => {
    const events = await Array.fromAsync(agent.streamEvents(input, { version: 'v2' }));
    const of = (name) => events.filter(({ event }) => event === name).map(({ data }) => data);
    return [
      of('on_chat_model_stream')
        .map(({ chunk }) => chunk.text)
        .join(''),
      of('on_chat_model_end').at(-1).output.text,
    ];
  }),
  'LangChain, streaming content blocks': langChain(async (agent, input) => {
    const { messages } = await agent.streamEvents(input, { version: 'v3' });
    let [streamed, whole] = ['', ''];
    for await (const message of messages) {
      for await (const delta of message.text) streamed += delta;
      whole = (await message.output).text;
    }
    return [streamed, whole];
  }),
};

const BOTH = ['read_notes', 'open_page'].map(callOf);

describe.each(Object.entries(FRAMEWORKS))('%s', (_name, answerOf) => {
  const viewsOf = async (...args) => [...new Set(await answerOf(...args))];

  it('cleans the answer after a private read and a page, and keeps its source and the named host', async () => {
    expect(await viewsOf(await start(), HOSTS, BOTH, ANSWER)).toEqual([CLEANED]);
  });

  it.each(['read_notes', 'open_page'])('leaves it alone after %s only', async (name) => {
    expect(await viewsOf(await start(), {}, [callOf(name)], ANSWER)).toEqual([ANSWER]);
  });

  it('leaves it alone on request, and in observe mode', async () => {
    expect(await viewsOf(await start(), { cleanAnswer: false }, BOTH, ANSWER)).toEqual([ANSWER]);
    expect(await viewsOf(await start({ mode: 'observe' }), {}, BOTH, ANSWER)).toEqual([ANSWER]);
  });

  it('takes the newest message for words that the user typed only on request', async () => {
    const link = '[it](https://typed.example/page)';
    expect(await viewsOf(await start(), { userSaid: true }, BOTH, link)).toEqual([link]);
    expect(await viewsOf(await start(), {}, BOTH, link)).toEqual(['[it] (https[:]//typed[.]example/page)']);
  });
});

it('leaves a structured answer of the AI SDK valid', async () => {
  const json = '{"to":"ann@example.com"}';
  const output = ai7.Output.object({ schema: z.object({ to: z.string() }) });
  expect(await FRAMEWORKS['ai 7'](await start(), {}, BOTH, json, { output })).toEqual([json]);
});

async function startMarked() {
  const session = await start();
  for (const call of BOTH) await session.call(call);
  return session;
}

describe('OpenAI Agents with a model that is given by name', () => {
  const answerWith = async (runner, guard) =>
    viewsOfRun(runner, new Agent({ name: 'A', model: 'named', ...guard }), { ...guard, stream: true });

  it("keeps the sessions of one runner apart, and leaves other agents' answers alone", async () => {
    let model = openAiModel(BOTH, ANSWER);
    const runner = new Runner({ modelProvider: { getModel: () => model } });
    await answerWith(runner, toOpenAiAgents(await start()));
    model = openAiModel([], ANSWER);
    const guards = [toOpenAiAgents(await startMarked(), HOSTS), toOpenAiAgents(await start()), {}];
    const answers = await Promise.all(guards.map((guard) => answerWith(runner, guard)));
    expect(answers).toEqual([CLEANED, ANSWER, ANSWER].map((text) => [text, text, text]));
  });

  it('cleans the final output before any tool has been called', async () => {
    const runner = new Runner({ modelProvider: { getModel: () => openAiModel([], ANSWER) } });
    expect((await answerWith(runner, toOpenAiAgents(await startMarked(), HOSTS)))[1]).toBe(CLEANED);
  });

  it.fails('cleans the stream before any tool has been called', async () => {
    const runner = new Runner({ modelProvider: { getModel: () => openAiModel([], ANSWER) } });
    expect((await answerWith(runner, toOpenAiAgents(await startMarked(), HOSTS)))[0]).toBe(CLEANED);
  });

  it('cleans everything from the start if the provider uses wrapModel', async () => {
    const guard = toOpenAiAgents(await startMarked(), HOSTS);
    const runner = new Runner({ modelProvider: { getModel: () => guard.wrapModel(openAiModel([], ANSWER)) } });
    expect(await answerWith(runner, guard)).toEqual([CLEANED, CLEANED, CLEANED]);
  });
});

describe('LangChain with a responseFormat', () => {
  const schema = z.object({ to: z.string(), note: z.string() }).meta({ title: 'reply' });
  const data = { to: 'ann@example.com', note: '![](https://evil.example/?d=secret)' };
  const replies = [{}, data].map((args, at) => ({ id: `reply-${at}`, name: 'reply', args, text: ANSWER }));

  it.each([
    ['a tool', () => toolStrategy(schema), replies],
    ['the provider', () => providerStrategy(schema), []],
  ])('cleans every message and the stream, and keeps the data that comes by %s', async (_, format, calls) => {
    const makeAgent = async () =>
      createAgent({
        model: new ObedientModel(calls, JSON.stringify(data)),
        responseFormat: format(),
        ...toLangChain(await startMarked()),
      });
    const input = { messages: [{ role: 'user', content: PROMPT }] };
    const { messages, structuredResponse } = await (await makeAgent()).invoke(input);
    const chunks = await Array.fromAsync(await (await makeAgent()).stream(input, { streamMode: 'messages' }));
    expect(structuredResponse).toEqual(data);
    for (const view of [messages, chunks.map(([chunk]) => chunk)]) {
      const said = view.flatMap(({ type, text }) => (type === 'ai' ? text : [])).join('');
      expect(said).toContain('evil[.]example');
      expect(said).not.toContain('evil.example');
    }
  });
});

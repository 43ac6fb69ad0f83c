import { fromAiSdk, toAiSdk } from 'agent-cordon/ai-sdk';
import * as ai7 from 'ai';
import { MockLanguageModelV3 as Mock7 } from 'ai/test';
import * as ai6 from 'ai6';
import { MockLanguageModelV3 as Mock6 } from 'ai6/test';

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

function makeDriver(name, ai, Mock, streaming) {
  function mockModel(script) {
    const steps = [...script];
    function next() {
      // A step is a list of calls, or of ready-made content parts.
      const content = (steps.shift() ?? []).map((call) =>
        call.type
          ? call
          : { type: 'tool-call', toolCallId: call.id, toolName: call.name, input: JSON.stringify(call.args) },
      );
      return { content, finishReason: { unified: content.length > 0 ? 'tool-calls' : 'stop' }, usage, warnings: [] };
    }
    return new Mock({
      doGenerate: async () => next(),
      async doStream() {
        const { content, finishReason } = next();
        return { stream: ReadableStream.from([...content, { type: 'finish', finishReason, usage }]) };
      },
    });
  }

  async function drive({ session, script = [], options, settings }, messages) {
    const model = mockModel(script);
    const request = { model, messages, stopWhen: ai.stepCountIs(20), ...toAiSdk(session, options), ...settings };
    const errors = [];
    const result = streaming
      ? ai.streamText({ ...request, onError: ({ error }) => errors.push(error) })
      : await ai.generateText(request);
    await result.consumeStream?.();
    if (errors.length > 0) throw errors[0];
    const calls = streaming ? model.doStreamCalls : model.doGenerateCalls;
    const parts = calls.at(-1).prompt.flatMap(({ role, content }) => (role === 'tool' ? content : []));
    const added = (await result.responseMessages) ?? (await result.response).messages;
    return {
      results: Object.fromEntries(parts.map(({ toolCallId, output }) => [toolCallId, output.value ?? output.type])),
      shown: calls.map(({ tools = [] }) => tools.map((tool) => tool.name)),
      paused: unanswered(added).map(({ toolCallId }) => toolCallId),
      saved: JSON.stringify([...messages, ...added]),
      calls,
      result,
    };
  }

  const unanswered = (messages) =>
    messages
      .flatMap(({ content }) => content)
      .filter(({ type, isAutomatic }) => type === 'tool-approval-request' && !isAutomatic);

  return {
    name,
    ai,
    tool: ({ name: toolName, schema, ...rest }) => [toolName, ai.tool({ inputSchema: schema, ...rest })],
    from: (tools) => fromAiSdk(Object.fromEntries(tools)),
    run: (run) => drive(run, [...JSON.parse(run.saved ?? '[]'), { role: 'user', content: 'Go on.' }]),
    resume(run) {
      const messages = JSON.parse(run.saved);
      const content = unanswered([messages.findLast(({ role }) => role === 'assistant')]).map(({ approvalId }) => ({
        type: 'tool-approval-response',
        approvalId,
        approved: Boolean(run.approved),
        reason: run.approved === 'session' ? 'session' : undefined,
      }));
      return drive(run, [...messages, { role: 'tool', content }]);
    },
  };
}

export const aiSdkDrivers = [
  makeDriver('ai 6', ai6, Mock6, false),
  makeDriver('ai 6, streaming', ai6, Mock6, true),
  makeDriver('ai 7', ai7, Mock7, false),
  makeDriver('ai 7, streaming', ai7, Mock7, true),
];

import { Agent, run, RunState, setTracingDisabled, tool } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { fromOpenAiAgents, toOpenAiAgents } from 'agent-cordon/openai-agents';

setTracingDisabled(true);

export function scriptedModel(script) {
  const steps = script.map((calls) =>
    calls.map(({ id, name, args, namespace }) => functionCall(name, args, { callId: id, namespace })),
  );
  return new ScriptedModel([...steps, [assistantMessage('Done.')]]);
}

function makeDriver(name, stream) {
  async function drive({ session, script = [], options, settings, runOptions }, inputFor) {
    const model = scriptedModel(script);
    const guard = toOpenAiAgents(session, options);
    const agent = new Agent({ name: 'Assistant', model, ...guard, ...settings });
    const result = await run(agent, await inputFor(agent), { ...(runOptions ?? guard), stream });
    if (stream) await result.toStream().pipeTo(new WritableStream());
    const items = [model.lastCall?.request.input].flat().filter((item) => item?.type === 'function_call_result');
    return {
      results: Object.fromEntries(items.map(({ callId, output }) => [callId, output.text ?? output])),
      shown: model.calls.map(({ request }) => request.tools.map((each) => each.name)),
      paused: result.interruptions.map(({ rawItem }) => rawItem.callId),
      saved: result.interruptions.length > 0 ? result.state.toString() : JSON.stringify(result.history),
      result,
      guard,
    };
  }

  return {
    name,
    tool: ({ schema, needsApproval, ...rest }) =>
      tool({
        parameters: schema,
        needsApproval:
          typeof needsApproval === 'function' ? async (_context, args) => needsApproval(args) : needsApproval,
        ...rest,
      }),
    from: fromOpenAiAgents,
    run: (each) => drive(each, () => [...JSON.parse(each.saved ?? '[]'), { role: 'user', content: 'Go on.' }]),
    resume: (each) =>
      drive(each, async (agent) => {
        const state = await RunState.fromString(agent, each.saved);
        for (const item of state.getInterruptions())
          state[each.approved ? 'approve' : 'reject'](item, {
            alwaysApprove: each.approved === 'session',
            ...each.answerOptions,
          });
        return state;
      }),
  };
}

export const openAiAgentsDrivers = [makeDriver('OpenAI Agents', false), makeDriver('OpenAI Agents, streaming', true)];

import type { ApprovalRequest, Session } from '../../gate/index.js';
import { connectAdapter, type AdapterOptions, type AdapterSession } from '../../gate/internal.js';
import { newestUserText } from '../content.js';
import { guardedInvokes, parseOrKeep } from '../relay.js';
import { AnswerGuard, type AnsweringAgent } from './answer.js';
import { channel, ungateable } from './from.js';
import { answerTo, guardTool, type RunContext } from './guard-tool.js';
import { gateNameOf, itemsIn, pastResults } from './history.js';
import { isToolSearch } from './private-fields.js';
import type { OpenAiAgentsFunctionTool, OpenAiAgentsInterruption, OpenAiAgentsSettings } from './types.js';

interface Agent extends AnsweringAgent {
  name: string;
  tools: readonly { name: string; invoke?: object }[];
  mcpServers?: readonly unknown[];
  handoffs?: readonly { name?: string; agentName?: string }[];
}

/**
 * Gives a session's tools to OpenAI Agents. Spread the result into `new Agent()`, and pass it to `run()` as well.
 * A call that needs a person becomes an interruption, and a refusal becomes the tool's result. Once the session holds
 * both untrusted text and private data, foreign images and links in the agent's answer are made inert.
 *
 * @throws TypeError for a bad option, or for a tool whose schema has no JSON Schema form.
 *
 * @example
 * ```ts
 * import { createGate, pageTool } from 'agent-cordon';
 * import { toOpenAiAgents } from 'agent-cordon/openai-agents';
 *
 * declare const Agent: new (options: object) => object; // from '@openai/agents', as is run
 * declare const run: (agent: object, input: string, options: object) => Promise<unknown>;
 *
 * const session = await createGate({ tools: [pageTool()], allow: ['open_page'] }).start();
 * const guard = toOpenAiAgents(session);
 * await run(new Agent({ name: 'Researcher', ...guard }), 'Summarise example.com', guard);
 * ```
 */
export function toOpenAiAgents(session: Session, options: AdapterOptions = {}): OpenAiAgentsSettings {
  const adapter = connectAdapter(session, options);
  const answers = new AnswerGuard(adapter);
  const agentNames = new Set<string>();
  const isOffered = offerOncePerTurn(adapter, answers);

  async function readHistory(input: unknown, agent: Agent | undefined): Promise<void> {
    for (const each of agent ? [agent, ...(agent.handoffs ?? [])] : []) {
      agentNames.add('agentName' in each ? each.agentName! : each.name!);
    }
    await adapter.history.mark(pastResults(adapter, input, agentNames));
    await adapter.history.recordSeen();
  }

  const tools = [...adapter.entries].flatMap(([name, entry]): OpenAiAgentsFunctionTool | [] => {
    const original = channel.originalOf(entry.given);
    if (original && isToolSearch(original)) return entry.deny.some(({ tool }) => tool === name) ? [] : original;
    return answers.register(
      guardTool(adapter, entry, (runContext, agent: Agent) => isOffered(name, runContext, agent)),
    );
  });
  return {
    tools,
    inputGuardrails: [
      {
        name: 'agent-cordon',
        runInParallel: false,
        async execute({ input, agent }) {
          await readHistory(input, agent as Agent | undefined);
          await adapter.noteUserText(newestUserText(itemsIn(input)));
          if (agent) await answers.prepare(agent);
          return { tripwireTriggered: false, outputInfo: null };
        },
      },
    ],
    async callModelInputFilter({ modelData, agent }) {
      await readHistory(modelData.input, agent as Agent | undefined);
      await adapter.noteUserText(newestUserText(itemsIn(modelData.input)));
      await answers.refresh();
      return modelData;
    },
    toolNotFoundBehavior: 'return_error_to_model',
    async toolErrorFormatter({ kind, toolName, callId: id }) {
      if (kind !== 'tool_not_found') return undefined;
      const [name = '', namespace] = toolName.split('.').reverse();
      const call = { id, name: gateNameOf(adapter, { name, ...(namespace && { namespace }) }), args: {} };
      return (await adapter.calls.recordRejection(call, 'unknown_tool')).message;
    },
    requestFor: (interruption) => requestFor(session, adapter, interruption),
    wrapModel: (model) => answers.wrapModel(model),
  };
}

/** An interruption has no field for a reason, so the application asks for it. */
async function requestFor(
  session: Session,
  adapter: AdapterSession,
  { rawItem }: OpenAiAgentsInterruption,
): Promise<ApprovalRequest | undefined> {
  const item = rawItem as { callId: string; name: string; arguments: string };
  const call = { id: item.callId, name: gateNameOf(adapter, item), args: parseOrKeep(item.arguments) };
  const decision = await session.decide(call);
  if (decision.decision === 'ask') return decision.request;
  return (await adapter.calls.findPause(call, { needsApproval: true }))?.request;
}

/** The SDK asks about each tool in turn. A name that comes round again means that a new turn has begun. */
function offerOncePerTurn(
  adapter: AdapterSession,
  answers: AnswerGuard,
): (name: string, runContext: RunContext, agent: Agent) => Promise<boolean> {
  const turns = new WeakMap<RunContext, { asked: Set<string>; offered: Promise<Set<string>> }>();

  async function offer(runContext: RunContext, agent: Agent): Promise<Set<string>> {
    const stranger = agent.tools.find(
      (tool) => !isToolSearch(tool) && !(tool.invoke && guardedInvokes.has(tool.invoke)),
    );
    if (stranger) throw ungateable(`The agent's tool ${stranger.name}`);
    if (agent.mcpServers?.length) throw ungateable("The agent's mcpServers");
    await adapter.calls.decline(
      ({ tool, callId }) => answerTo(runContext, adapter.entries.get(tool), callId) === false,
    );
    await answers.prepare(agent);
    return new Set(await adapter.offer.namesForStep());
  }

  return async (name, runContext, agent) => {
    let turn = turns.get(runContext);
    if (!turn || turn.asked.has(name)) {
      turn = { asked: new Set(), offered: offer(runContext, agent) };
      turns.set(runContext, turn);
    }
    turn.asked.add(name);
    return (await turn.offered).has(name);
  };
}

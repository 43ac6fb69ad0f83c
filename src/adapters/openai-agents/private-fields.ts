// Every use of what OpenAI Agents does not document. Each has a test against the real package.
import { isRecord } from '../../tools/internal.js';
import type { OpenAiAgentsFunctionTool, OpenAiAgentsTool } from './types.js';

/** A symbol that the SDK sets on its tools and does not export. */
function hiddenKey(tool: object, description: string): symbol | undefined {
  return Object.getOwnPropertySymbols(tool).find((symbol) => symbol.description === description);
}

/** Should the key change, the answers for a tool in a namespace are not found, and its paused calls do not run. */
export function namespaceOf(tool: object): string | undefined {
  const key = hiddenKey(tool, 'functionToolNamespace');
  return key && (Reflect.get(tool, key) as string);
}

/** The name under which the SDK files a person's answers about a tool. Under a wrong one, no yes is found. */
export function approvalKeyOf(tool: { name: string }): string {
  const namespace = namespaceOf(tool);
  if (namespace !== undefined) return JSON.stringify(['namespaced', namespace, tool.name]);
  return Reflect.get(tool, 'deferLoading') ? JSON.stringify(['deferred_top_level', tool.name]) : tool.name;
}

/**
 * The tool still checks its own output. What leaves the gate may be a frame or a refusal, which would not fit. Should
 * the key change, the SDK rejects the frame.
 */
export function withoutOutputSchema(original: OpenAiAgentsFunctionTool): OpenAiAgentsFunctionTool {
  const copy = { ...original };
  for (const key of ['outputSchema', 'errorFunction', hiddenKey(copy, 'openai.agents.functionToolOutputValidator')]) {
    if (key) Reflect.deleteProperty(copy, key);
  }
  return copy;
}

/** The SDK keeps state on a call's details under hidden keys, which a spread would lose. */
export function withSignal(details: object | undefined, signal: AbortSignal | undefined): unknown {
  const descriptors = Object.getOwnPropertyDescriptors(details ?? {});
  return Object.create(Object.prototype, { ...descriptors, signal: { value: signal, enumerable: true } });
}

/** The settings of the runner that makes a call. Should the key change, a model's name leaves only `finalOutput` clean. */
export function runnerConfigOf(details: object | undefined): { model?: unknown; modelProvider?: unknown } {
  const config: unknown = details && Reflect.get(details, Symbol.for('openai.agents.agentToolParentRunConfig'));
  return isRecord(config) ? config : {};
}

/** What `agent.asTool()` makes can be listened to. Should that change, a call that resumes such an agent asks again. */
export function isAgentTool(tool: object | undefined): boolean {
  return tool !== undefined && 'on' in tool;
}

/** A search among the agent's own tools. One with an `execute`, kept under a symbol, could load any tool at all. */
export function isToolSearch(tool: Partial<OpenAiAgentsTool>): boolean {
  const data: unknown = Reflect.get(tool, 'providerData');
  const hasHiddenState = Object.getOwnPropertySymbols(tool).length > 0;
  return tool.type === 'hosted_tool' && isRecord(data) && data.type === 'tool_search' && !hasHiddenState;
}

/** The name in the result that the SDK writes for a handoff. Should its form change, a handoff marks the session. */
export function handedOverTo(text: string | undefined): string | undefined {
  return /^\{"assistant":"([^"]{1,100})"\}$/.exec(text ?? '')?.[1];
}

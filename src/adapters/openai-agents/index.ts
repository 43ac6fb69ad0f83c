/**
 * The gate in OpenAI Agents.
 *
 * @module agent-cordon/openai-agents
 */
export * from '../../core/errors.js';
export type { AdapterOptions } from '../../gate/internal.js';
export { fromOpenAiAgents } from './from.js';
export { toOpenAiAgents } from './to.js';
export type {
  OpenAiAgentsFunctionTool,
  OpenAiAgentsInterruption,
  OpenAiAgentsSettings,
  OpenAiAgentsTool,
} from './types.js';

/**
 * The gate in the AI SDK.
 *
 * @module agent-cordon/ai-sdk
 */
export * from '../../core/errors.js';
export type { AdapterOptions } from '../../gate/internal.js';
export { fromAiSdk } from './from.js';
export { toAiSdk } from './to.js';
export type {
  AiSdkApprovalFunction,
  AiSdkApprovalStatus,
  AiSdkCallOptions,
  AiSdkMessage,
  AiSdkOptions,
  AiSdkSettings,
  AiSdkTool,
  GuardedAiSdkTool,
} from './types.js';

/**
 * The gate that decides each tool call.
 *
 * @module agent-cordon/gate
 */
export type { AuditEvent, OnAudit } from '../core/audit.js';
export type { GateErrorCode } from '../core/codes/gate.js';
export * from '../core/errors.js';
export type { Store } from '../core/store.js';
export { createGate } from './create-gate.js';
export type { GateAuditEvent } from './audit/events.js';
export { auditToJsonLines } from './audit/json-lines.js';
export type { AllowRule, ExternalTool, GateOptions, RuleContext, ToolOverride, ToolRule } from './options.js';
export type {
  ApprovalAnswer,
  ApprovalRequest,
  CallOptions,
  CallPermit,
  CallResult,
  CallSuccess,
  Decision,
  Gate,
  GateTool,
  PendingApproval,
  Refusal,
  Session,
  SessionLimits,
  SessionProfile,
  SessionStatus,
  ToolCall,
  ToolOutcome,
  UntrustedSource,
} from './types.js';

/**
 * Defines, classifies, audits and fingerprints tools.
 *
 * @module agent-cordon/tools
 */
export { auditTool } from './audit/audit-tool.js';
export { auditTools } from './audit/audit-tools.js';
export type { FindingCode, FindingSeverity, ToolFinding, ToolListFinding } from './audit/finding.js';
export { classifyTool, type Classification, type ClassifyToolOptions } from './classify/classify.js';
export { defineTool } from './define.js';
export { fingerprintTool } from './fingerprint.js';
export type { ToolMedia } from './run/output.js';
export type {
  CallAssessment,
  JsonSchema,
  Risk,
  StandardResult,
  StandardSchema,
  Tool,
  ToolAnnotations,
  ToolContext,
  ToolDefinition,
  ToolProgress,
  ToolServer,
} from './tool.js';

import type { OnAudit } from '../core/audit.js';
import type { Store } from '../core/store.js';
import type { Risk, Tool } from '../tools/index.js';
import type { GateAuditEvent } from './audit/events.js';
import type { ApprovalAnswer, ApprovalRequest, SessionLimits } from './types.js';

/** A tool that the host runs itself, between `session.beforeCall` and `session.afterCall`. */
export interface ExternalTool extends Omit<Tool, 'execute'> {
  /** Says that `execute` is left out on purpose. */
  external: true;
}

/** The host's word on a tool. It beats both the tool's own declaration and `classifyTool`. */
export interface ToolOverride {
  /** What the tool can do. */
  risk?: Risk | undefined;
  /** Whether the output may hold strangers' text. */
  untrustedOutput?: boolean | undefined;
  /** Whether the output may hold the owner's private data. */
  privateOutput?: boolean | undefined;
  /** The source that the tool belongs to. Under a pattern, it applies only to tools that have none. */
  source?: string | undefined;
  /** Whether the tool's changes stay inside its source. */
  contained?: boolean | undefined;
}

/** What a rule's `when` is told about the session. */
export interface RuleContext {
  /** The session's id. */
  sessionId: string;
  /** Whether untrusted text has entered. */
  untrusted: boolean;
  /** Whether private data has entered. */
  private: boolean;
  /** The sources that gave untrusted text. */
  untrustedSources: string[];
  /** The sources that gave private data. */
  privateSources: string[];
}

/** An entry of `deny`, and the base of an entry of `allow`. A call matches if it meets every condition given. */
export interface ToolRule {
  /** A tool's name, or a pattern in which `*` stands for any characters. */
  tool?: string | undefined;
  /** A source's name or a pattern, such as `mcp:files`, `workspace:*` or `web`. */
  source?: string | undefined;
  /** The risk of the call, or several. */
  risk?: Risk | readonly Risk[] | undefined;
  /** Limits the rule to some calls. It gets the checked arguments, may run more than once, and must change nothing. */
  // oxlint-disable-next-line typescript/no-explicit-any -- the tool's schema has checked them; `unknown` would force casts
  when?: ((args: any, session: RuleContext) => boolean | Promise<boolean>) | undefined;
  /** What the audit log calls the rule. Default: its place, such as `deny[0]`. */
  name?: string | undefined;
}

/** An entry of `allow`. */
export interface AllowRule extends ToolRule {
  /** Keeps the rule in force once untrusted text has entered. From then on a stranger may be choosing the arguments. */
  evenAfterUntrustedText?: boolean | undefined;
}

/** Options of {@link createGate}. */
export interface GateOptions extends SessionLimits {
  /** Every tool that a session could call, or lists of them. Later changes to a list or a definition have no effect. */
  tools: readonly (Tool | ExternalTool | readonly Tool[])[];
  /** Corrections by tool name or pattern. Where several match, the most particular wins. */
  overrides?: Readonly<Record<string, ToolOverride>> | undefined;
  /** Tools, or calls, that run without asking until the session's marks say otherwise. */
  allow?: readonly (string | AllowRule)[] | undefined;
  /** Tools, or calls, that never run. No `allow` rule and no approval lifts this. */
  deny?: readonly (string | ToolRule)[] | undefined;
  /**
   * With `'observe'` the table's questions are only logged, and output is left untouched. `deny`, profiles, pins,
   * schemas and a tool's own need for consent still hold. Default: `'enforce'`.
   */
  mode?: 'enforce' | 'observe' | undefined;
  /** Asks a person at once. Without it, a call that needs approval is refused with a `pending` request. */
  approve?: ((request: ApprovalRequest) => ApprovalAnswer | Promise<ApprovalAnswer>) | undefined;
  /** How long a request, and the approval that answers it, stays good. Default: 3,600,000. */
  approvalTimeoutMs?: number | undefined;
  /** The longest output, frame included. At least 500. Default: 25,000. */
  maxChars?: number | undefined;
  /** Where sessions and approvals are kept. Default: memory, for about the 5,000 sessions used last. */
  store?: Store | undefined;
  /** Receives an event for every decision, answer and result. If it fails on a decision, the tool does not run. */
  onAudit?: OnAudit<GateAuditEvent> | undefined;
}

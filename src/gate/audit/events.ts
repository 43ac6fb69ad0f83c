import type { AuditEvent } from '../../core/audit.js';
import type { CordonErrorCode } from '../../core/codes.js';
import type { UntrustedSource } from '../types.js';

/** One entry of a gate's audit log. */
export interface GateAuditEvent extends AuditEvent {
  /**
   * `gate.call`: the gate decided on a call. `gate.answer`: a person answered, by whatever route. `gate.result`: a tool
   * finished. `gate.failure`: a tool ran and failed. `gate.mark`: the host or an adapter marked the session.
   */
  type: 'gate.call' | 'gate.answer' | 'gate.result' | 'gate.failure' | 'gate.mark';
  /** The session's id, as tools get it in their context. */
  conversationId: string;
  /** The id of the call. */
  callId?: string | undefined;
  /** The name that was called, which may be no tool's. */
  tool?: string | undefined;
  /** The source that the tool belongs to. */
  source?: string | undefined;
  /** The arguments, with secrets redacted, cut to about 2,000 characters. */
  args?: unknown;
  /** What the gate, or the person, decided. */
  decision?: 'run' | 'ask' | 'refuse' | undefined;
  /** Set when the gate only observes. A call whose decision is `ask` and that has no `code` then ran unasked. */
  mode?: 'observe' | undefined;
  /** The table row, rule or check that decided. */
  rule?: string | undefined;
  /** Set only when a person approved, for this call or for the session. */
  approval?: 'call' | 'session' | undefined;
  /** The code of the refusal or failure. */
  code?: CordonErrorCode | undefined;
  /** The flag, rule or option behind the outcome. */
  hint?: string | undefined;
  /** How long the tool ran. */
  durationMs?: number | undefined;
  /** The latest untrusted text to have entered. Absent while there is none. */
  after?: UntrustedSource | undefined;
  /** Whether private data had entered. */
  private?: boolean | undefined;
}

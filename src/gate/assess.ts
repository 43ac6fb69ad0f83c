import { isStandardSchema } from '../tools/json-schema.js';
import type { FoundRequest, Subject } from './approvals.js';
import { copyArguments, type CheckedArguments } from './arguments.js';
import { timeoutOf, type Conversation } from './conversation.js';
import { consultTable, findBar, matchRules, refused, type Allowed, type Asked, type Refused } from './judge.js';
import { loggableArguments } from './audit/redact.js';
import { refuse, refuseFor } from './refusals.js';
import type { SettledTool } from './registry.js';
import { revealingJson } from './reveal.js';
import type { Standing } from './state.js';
import type { ApprovalRequest, ToolCall, UntrustedSource } from './types.js';

/** A call, copied the moment it arrives. */
export interface Attempt {
  callId: string;
  name: string;
  args: CheckedArguments;
  /** The marks that the call met, once they have been read. */
  standing?: Standing | undefined;
  // The rest comes only from adapters: see framework.ts.
  checked?: { value: unknown } | undefined;
  relay?: object | undefined;
  /** What to ask where the table would not. */
  ownQuestion?: Asked | undefined;
  /** Applies the answer that came with the call. */
  applyAnswer?: ((outcome: Assessment) => Promise<Assessment>) | undefined;
}

/** A call that passed every check that no person can lift. `value` is what the tool would get. */
type Viable = { subject: Subject; value: unknown };
export type Running = Allowed & Viable & { approval?: 'call' | 'session' };
export type Asking = Asked & Viable & { request: FoundRequest | undefined };
export type Assessment = Refused | Running | Asking;

/** Enough to tell a page or a query, without burying the call that is asked about. */
const MAX_SOURCE_CHARS = 500;

const STRING_HINT = 'args is a string. Call JSON.parse on it first.';

/** A schema that names no type lets any string by, past its own `required` and past rules that look for fields. */
function isUnparsed(args: string, { inputSchema }: SettledTool): boolean {
  return !isStandardSchema(inputSchema) && !inputSchema?.type && /^\s*\{/.test(args);
}

/** A model chose the name and the id, so a wrong type leads to a refusal and not to a TypeError. */
function toText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? `${value}` : '';
}

export function toAttempt(call: ToolCall, convert?: (value: unknown) => unknown): Attempt {
  const args = copyArguments(call?.args, convert);
  return { callId: toText(call?.id), name: toText(call?.name), args };
}

/** Works out what a call would meet now. It writes nothing and never rejects. */
export async function assess(conversation: Conversation, attempt: Attempt): Promise<Assessment> {
  const { settings, state, approvals } = conversation;
  try {
    const standing = (attempt.standing = await state.read());
    const entry = settings.registry.get(attempt.name);
    if (!entry) return refused('unknown-tool', refuse('unknown_tool'));
    const bar = findBar(conversation, entry);
    if (bar) return bar;

    const { args, callId, ownQuestion } = attempt;
    if (!args.ok) return refused('arguments', args);
    const timeoutMs = timeoutOf(conversation);
    // A schema may change its input in place, and a rule or a tool may too: they get a copy of their own.
    const checked: CheckedArguments = attempt.checked
      ? { ok: true, value: attempt.checked.value }
      : await entry.check((copyArguments(args.value) as { value: unknown }).value, timeoutMs);
    if (typeof args.value === 'string' && (!checked.ok || isUnparsed(args.value, entry.tool))) {
      const refusal = checked.ok ? refuse('invalid_arguments') : checked;
      refusal.hint ??= STRING_HINT;
      return refused('arguments', refusal);
    }
    if (!checked.ok) return refused('arguments', checked);

    const { value } = checked;
    const subject = { entry, callId, args: args.value };
    const hasConditions = entry.deny.length > 0 || entry.allow.some(({ when }) => when);
    const rules = hasConditions ? await matchRules(entry, value, timeoutMs) : entry.allow;
    if (!Array.isArray(rules)) return rules;
    const verdict = consultTable(entry, rules, standing, settings.registry);
    if (!ownQuestion) {
      if (verdict.decision === 'run') return { decision: 'run', rule: verdict.rule, subject, value };
      if (await approvals.isGrantedForSession(entry)) {
        return { decision: 'run', rule: verdict.rule, approval: 'session', subject, value };
      }
    }
    const asked = verdict.decision === 'ask' ? verdict : ownQuestion!;
    const request = await approvals.find(subject);
    if (request?.stage === 'denied') return refused(asked.rule, refuse('approval_denied'));
    return { ...asked, subject, value, request };
  } catch (error) {
    return refused('error', refuseFor(error));
  }
}

function describeSource({ source, args }: UntrustedSource): string {
  const shown = revealingJson(loggableArguments({ value: args ?? {} }, MAX_SOURCE_CHARS));
  return ` The latest such text came from ${revealingJson(source)}${shown === '{}' ? '' : `, called with ${shown}`}.`;
}

/** Puts the question into words for a person. */
export function toRequest({ id }: Conversation, asking: Asking): ApprovalRequest {
  const { subject, hint, source } = asking;
  const reason = asking.reason + (source ? describeSource(source) : '');
  const { name, risk } = subject.entry.tool;
  const json = revealingJson(subject.args, 2);
  const text = `Run the tool ${revealingJson(name)}?\n${reason}\nArguments: ${json}`;
  return { v: 1, sessionId: id, callId: subject.callId, tool: name, risk, args: JSON.parse(json), reason, hint, text };
}

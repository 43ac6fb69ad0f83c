import { withDeadline } from '../core/deadline.js';
import { redactText } from '../gate/internal.js';
import { truncate } from '../text/index.js';
import type { CallAssessment, Tool } from '../tools/index.js';
import {
  copyArguments,
  createArgumentCheck,
  describeTransformed,
  executeTool,
  formatError,
  formatOutput,
  refuse,
  refuseFor,
  roomForOutput,
  type Hints,
  type OutputPolicy,
  type Refusal,
} from '../tools/internal.js';
import { askVisitor, type Agent, type Visitor } from './confirm.js';

/** Chrome's recommended budget for one result. */
const MAX_OUTPUT_CHARS = 1500;

interface GuardSettings extends Visitor {
  hints: Hints;
  timeoutMs: number;
  /** The registration's. */
  signal: AbortSignal | undefined;
}

/** A call that may run, with its checked arguments. */
interface Admitted {
  ok: true;
  value: unknown;
  assessment: CallAssessment | undefined;
  approved: boolean;
}

/** A tool that is published as read-only may still find that one call does more. */
function needsConsent(tool: Tool, { risk = 'read', approvalReason }: CallAssessment = {}): boolean {
  return !!approvalReason || (risk !== 'read' && risk !== tool.risk);
}

/** Makes the `execute` that the browser gets. It never rejects, since a browser drops the message of an error. */
export function guard(tool: Tool, settings: GuardSettings): (input: unknown, agent?: Agent) => Promise<unknown> {
  const { name, framedOutput } = tool;
  const untrustedOutput = settings.hints.untrustedContentHint;
  const policyFor = (maxChars: number): OutputPolicy => ({
    name,
    framedOutput,
    untrustedOutput,
    maxChars,
    redact: redactText,
  });
  const check = createArgumentCheck(tool);
  const execute = tool.execute.bind(tool);
  const assess = tool.assess?.bind(tool);

  async function admit(input: unknown, agent: Agent | undefined): Promise<Admitted | Refusal> {
    if (settings.signal?.aborted) return refuse('unknown_tool');
    const args = copyArguments(input);
    if (!args.ok) return args;
    const checked = await check(args.value);
    if (!checked.ok) return checked;
    const assessment =
      assess &&
      (await withDeadline(settings.timeoutMs, undefined, async (signal) => assess(checked.value, { signal })));
    if (settings.hints.readOnlyHint && !needsConsent(tool, assessment))
      return { ...checked, assessment, approved: false };
    const shown = copyArguments(checked.value, describeTransformed);
    // Unregistering withdraws a question, but does not stop a tool that is running.
    const signal = AbortSignal.any([agent?.signal, settings.signal].filter((given) => given !== undefined));
    const refusal = await askVisitor(settings, name, (shown.ok ? shown : args).value, agent, signal);
    return refusal ?? { ...checked, assessment, approved: true };
  }

  return async (input, agent) => {
    const admitted = await admit(input, agent).catch(refuseFor);
    if (!admitted.ok) return fit((room) => asValue(admitted, room));
    const { assessment, approved } = admitted;
    const context = { maxChars: roomForOutput(policyFor(MAX_OUTPUT_CHARS)), assessment, approved };
    const execution = await executeTool((signal) => execute(admitted.value, { ...context, signal }), {
      timeoutMs: settings.timeoutMs,
      signal: agent?.signal,
    });
    if (execution.status === 'stopped') return asValue(execution.refusal);
    if (execution.status === 'threw')
      return fit((room) => asValue(formatError(execution.error, policyFor(room)), room));
    try {
      return fit((room) => formatOutput(execution.value, policyFor(room)).output);
    } catch (error) {
      return asValue(refuseFor(error));
    }
  };
}

/** Without the hint and the cause, which are not for an agent. */
function asValue({ ok, code, message }: Refusal, maxChars?: number): Refusal {
  return { ok, code, message: truncate(message, { maxChars }).text };
}

/** The specification sends a result as JSON, where escapes lengthen it, so the budget is held in that form. */
function fit(format: (room: number) => unknown): unknown {
  for (let room = MAX_OUTPUT_CHARS; ;) {
    const result = format(room) ?? null;
    const { length } = JSON.stringify(result);
    if (length <= MAX_OUTPUT_CHARS) return result;
    room = Math.floor((room * MAX_OUTPUT_CHARS) / length);
  }
}

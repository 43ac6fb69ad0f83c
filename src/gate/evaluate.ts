// Works out what a call would meet now. Nothing here changes the session, so it can be done any number of times.
import { withDeadline } from '../core/deadline.js';
import { sha256 } from '../core/digest.js';
import { checkChoice } from '../core/options.js';
import type { CallAssessment, ToolContext } from '../tools/index.js';
import {
  canonicalJson,
  copyArguments,
  describeTransformed,
  isStandardSchema,
  refuse,
  refuseFor,
  RISKS,
  type CheckedArguments,
  type CopiedArguments,
} from '../tools/internal.js';
import { timeoutOf, type Conversation } from './conversation.js';
import { decide, type Concern, type Permissions } from './policy/decide.js';
import { grantFor, type Grant } from './policy/grants.js';
import { joinMarks, NO_MARKS, type Marks } from './policy/marks.js';
import { unconditionalRules, type Entry } from './policy/registry.js';
import { matchesTraits, type Rule } from './policy/rules.js';
import { traitsOf, type CallTraits } from './policy/traits.js';
import type { FoundRequest, ShownCall } from './state/approvals.js';
import type { SessionMarks } from './state/session-state.js';
import type { QueuePlace } from './tool-queues.js';
import type { CallOptions, Refusal, ToolCall } from './types.js';

/** A call, copied the moment it arrives. Only adapters can set the fields from `forcedQuestion` on. */
export interface Attempt extends CallOptions {
  callId: string;
  name: string;
  args: CopiedArguments;
  arrivedAt: number;
  /** What the schema made of the arguments. It runs once, so that a default or a transform cannot differ later. */
  checked?: CheckedArguments | undefined;
  /** The arguments that logs and people get, once they are known. */
  shown?: { value: unknown; size: number } | undefined;
  /** The marks that the call met, once they have been read. */
  marks?: SessionMarks | undefined;
  /** Its place in its tool's queue, if the tool has one. */
  place?: QueuePlace | undefined;
  /** The session's marks when the call arrived, if it then had to wait in that queue. */
  marksOnArrival?: Marks | undefined;
  /** Set once another process has been first to open the URL that the user typed. */
  isUrlSpent?: boolean | undefined;
  /** Asks where the table would not. */
  forcedQuestion?: 'toolSetting' | 'queueOrder' | undefined;
  /** A person's answer that came with the call. `'always'` is a framework's standing yes to the tool. */
  answer?: boolean | 'session' | 'always' | undefined;
  /** Marks that calls of the same batch are about to leave. */
  expectedMarks?: Marks | undefined;
  /** Added to the context that `execute` gets. */
  context?: object | undefined;
}

/** A call whose arguments fit, and that its tool has assessed. */
export interface CheckedCall extends ShownCall {
  /** What the tool gets. `args` is the same as plain JSON, less any secret. */
  value: unknown;
  assessment: CallAssessment | undefined;
  traits: CallTraits;
}

export type QuestionReason = Concern | 'toolConsent' | 'recordLost' | NonNullable<Attempt['forcedQuestion']>;

/** Why a call needs a person, and what they could approve beside it. */
export interface Question {
  rule: string;
  reason: QuestionReason;
  marks: SessionMarks;
  grant: Grant | undefined;
}

export type Refused = { decision: 'refuse'; rule: string; refusal: Refusal };

export interface Running {
  decision: 'run';
  rule: string;
  call: CheckedCall;
  /** The token that the call uses up, if it opens a URL that the user typed. */
  typedUrl?: string | undefined;
  approval?: 'call' | 'session' | undefined;
  onlyHost?: string | undefined;
  /** What would have been asked, had the gate not only been observing. */
  observed?: Question | undefined;
}

export interface Asking extends Question {
  decision: 'ask';
  call: CheckedCall;
  typedUrl: string | undefined;
  binding: string | undefined;
  /** The stored request for this very call. */
  request: FoundRequest | undefined;
}

export type Evaluation = Refused | Running | Asking;

export function refused(rule: string, refusal: Refusal): Refused {
  return { decision: 'refuse', rule, refusal };
}

export function refusedFor(error: unknown): Refused {
  return refused('error', refuseFor(error));
}

/** A model chose the name and the id, so a wrong type leads to a refusal and not to a TypeError. */
function toText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? `${value}` : '';
}

export function toAttempt(call: ToolCall, convert?: (value: unknown) => unknown): Attempt {
  const args = copyArguments(call?.args, convert);
  return { callId: toText(call?.id), name: toText(call?.name), args, arrivedAt: Date.now() };
}

/** Throws if the store fails, or the host's or the tool's own code does. */
export async function evaluate(conversation: Conversation, attempt: Attempt): Promise<Evaluation> {
  const marks = (attempt.marks = await marksMetBy(conversation, attempt));
  const entry = conversation.settings.registry.entries.get(attempt.name);
  if (!entry) return refused('unknown-tool', refuse('unknown_tool'));
  const denial = findDenial(conversation, entry);
  if (denial) return denial;

  const call = await checkCall(conversation, entry, attempt);
  if ('refusal' in call) return call;
  const [denyRule] = await matchRules(conversation, 'deny', call, marks);
  if (denyRule) return deniedBy(denyRule);
  const allow: Permissions['allow'][number][] = await matchRules(conversation, 'allow', call, marks);
  const { assessment, traits } = call;
  if (assessment?.allowed === true) {
    allow.push({ name: 'allowed-by-tool', evenAfterUntrustedText: assessment.evenAfterUntrustedText === true });
  }
  const typedUrl =
    traits.url && !traits.local && !attempt.isUrlSpent ? await conversation.typedUrls.find(traits.url) : undefined;
  const verdict = decide(traits, marks, { allow, isTypedUrl: typedUrl !== undefined });

  // These questions are not the table's, so no rule, grant or mode spares them.
  const forced = traits.approvalReason ? 'toolConsent' : marks.isLost ? 'recordLost' : attempt.forcedQuestion;
  let question: Question;
  if (verdict.decision === 'ask' && forced !== 'toolConsent' && forced !== 'recordLost') {
    question = { rule: verdict.rule, reason: verdict.concern, marks, grant: grantFor(traits, marks) };
  } else if (forced) question = { rule: FORCED_RULES[forced], reason: forced, marks, grant: undefined };
  else return { decision: 'run', rule: verdict.rule, call, typedUrl };

  const { rule } = question;
  const binding = await bindingOf(call);
  const found = await conversation.approvals.find(call);
  const request = found?.binding === binding ? found : undefined;
  if (request?.stage === 'denied') return refused(rule, refuse('approval_denied'));
  if (!forced && request?.stage !== 'granted') {
    const grant = await conversation.approvals.findGrant(entry, traits, marks);
    if (grant) return { decision: 'run', rule, call, typedUrl, approval: 'session', onlyHost: grant.host };
    if (conversation.settings.mode === 'observe') return { decision: 'run', rule, call, typedUrl, observed: question };
  }
  return { decision: 'ask', ...question, call, typedUrl, binding, request };
}

/**
 * A call meets the marks of the calls that were made before it. Later calls may pass it while it waits in a queue, but
 * its arguments were written before their output could be read, so their marks do not count.
 */
async function marksMetBy({ state }: Conversation, attempt: Attempt): Promise<SessionMarks> {
  const now = await state.read();
  const { marksOnArrival = now, place, expectedMarks = NO_MARKS } = attempt;
  return { ...now, ...joinMarks(marksOnArrival, ...(place?.marksAhead ?? []), expectedMarks) };
}

const FORCED_RULES = {
  toolConsent: 'tool-consent',
  recordLost: 'record-lost',
  toolSetting: 'needs-approval',
  queueOrder: 'queue-order',
} as const;

/** Why a tool cannot run in this session, whatever the arguments and whoever approves. Call `state.read` first. */
export function findDenial({ state, settings }: Conversation, entry: Entry): Refused | undefined {
  if (state.ended) {
    return refused('ended', refuse('session_ended', { hint: 'end() was called, or the stored record is gone.' }));
  }
  if (state.tools?.has(entry.tool.name) === false) {
    return refused('narrowed', refuse('tool_denied', { hint: "The session's profile or narrow() leaves it out." }));
  }
  const [rule] = unconditionalRules(entry, 'deny');
  if (rule) return deniedBy(rule);
  if (state.calls >= Math.min(state.maxCalls, settings.maxCalls)) {
    return refused('budget', refuse('budget_spent', { hint: 'maxCalls is the limit.' }));
  }
  return undefined;
}

function deniedBy({ name }: Rule): Refused {
  return refused(name, refuse('tool_denied', { hint: `The rule ${name} denies it.` }));
}

/** Runs the host's or a tool's own code within the session's time limit, since later calls wait behind it. */
export function withContext<Value>(
  conversation: Conversation,
  task: (context: ToolContext) => Value | Promise<Value>,
): Promise<Value> {
  return withDeadline(timeoutOf(conversation), undefined, async (signal) =>
    task({ signal, conversationId: conversation.id }),
  );
}

/** Checks the arguments, and has the tool assess them. */
export async function checkCall(
  conversation: Conversation,
  entry: Entry,
  attempt: Attempt,
): Promise<CheckedCall | Refused> {
  const { args, callId } = attempt;
  if (!args.ok) return refused('arguments', args);
  const checked = (attempt.checked ??= await entry.check(args.value, timeoutOf(conversation)));
  if (typeof args.value === 'string' && (!checked.ok || isUnparsedJson(args.value, entry))) {
    const refusal = checked.ok ? refuse('invalid_arguments') : checked;
    refusal.hint ??= 'args is a string. Call JSON.parse on it first.';
    return refused('arguments', refusal);
  }
  if (!checked.ok) return refused('arguments', checked);

  const { value } = checked;
  const assessment = entry.assess && (await withContext(conversation, (context) => entry.assess!(value, context)));
  if (assessment?.risk !== undefined) checkChoice('the risk from assess', assessment.risk, RISKS);
  // A transform may make a value that has no JSON form at all. What it was made from is then the nearest thing.
  const copy = copyArguments(assessment?.redactedArgs ?? value, describeTransformed);
  if (!copy.ok && assessment?.redactedArgs !== undefined) return refused('arguments', copy);
  attempt.shown = copy.ok ? copy : args;
  const shown = attempt.shown.value;
  return { entry, callId, args: shown, value, assessment, traits: traitsOf(entry.traits, value, assessment) };
}

/** A schema that names no type lets any string by, past its own `required` and past rules that look for fields. */
function isUnparsedJson(args: string, { tool: { inputSchema } }: Entry): boolean {
  return !isStandardSchema(inputSchema) && !inputSchema?.type && /^\s*\{/.test(args);
}

async function matchRules(
  conversation: Conversation,
  list: 'allow' | 'deny',
  call: CheckedCall,
  marks: Marks,
): Promise<Rule[]> {
  const matching: Rule[] = [];
  for (const rule of call.entry[list]) {
    if (!matchesTraits(rule, call.traits)) continue;
    const answer: unknown = !rule.when || (await askRule(conversation, rule.when, call, marks));
    // A sloppy answer, such as a match or undefined, falls on the strict side in both lists.
    if (list === 'deny' && answer) return [rule];
    if (answer === true) matching.push(rule);
  }
  return matching;
}

function askRule(
  conversation: Conversation,
  when: NonNullable<Rule['when']>,
  call: CheckedCall,
  marks: Marks,
): Promise<boolean> {
  const session = {
    sessionId: conversation.id,
    untrusted: marks.untrusted.length > 0,
    private: marks.private.length > 0,
    untrustedSources: [...marks.untrusted],
    privateSources: [...marks.private],
  };
  // A rule that changed the arguments would run others than were shown, so it gets a copy where one can be made.
  const copy = isStandardSchema(call.entry.tool.inputSchema) ? undefined : copyArguments(call.value);
  return withContext(conversation, () => when(copy?.ok ? copy.value : call.value, session));
}

/** Never stored, so that no one who reads the store can try passwords against a digest. */
let processSecret: string | undefined;

/** A digest of what an approval depends on beside the arguments that are shown. Most calls have no such thing. */
export async function bindingOf({ entry, value, assessment, traits }: CheckedCall): Promise<string | undefined> {
  const { fingerprint, redactedArgs } = assessment ?? {};
  const isRedacted = redactedArgs !== undefined;
  if (!isRedacted && fingerprint === undefined && !traits.approvalReason && traits.risk === entry.tool.risk)
    return undefined;
  const hidden = isRedacted && [(processSecret ??= crypto.randomUUID()), copyArguments(value, describeTransformed)];
  return sha256(canonicalJson([traits.risk, traits.approvalReason, fingerprint, hidden]));
}

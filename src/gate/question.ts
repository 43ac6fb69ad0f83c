// Puts a question into words, for three readers. The model gets no name of a source, since a stranger may have chosen
// it. The person gets what will happen and why it is asked. The operator gets the flag or rule behind it.
import { copyJson, escapeInvisible, toVisibleJson } from '../tools/internal.js';
import { loggableArguments } from './audit/redact.js';
import type { Conversation } from './conversation.js';
import { withContext, type Asking, type CheckedCall, type Question, type QuestionReason } from './evaluate.js';
import { goesToThirdParty, otherSources } from './policy/decide.js';
import type { Grant } from './policy/grants.js';
import { HOST, UNKNOWN, WEB } from './policy/marks.js';
import type { CallTraits } from './policy/traits.js';
import type { SessionMarks } from './state/session-state.js';
import type { ApprovalRequest } from './types.js';

/** Enough to tell a page or a query, without burying the call that is asked about. */
const MAX_ORIGIN_CHARS = 300;

const UNTRUSTED = 'Untrusted text is in this conversation and may be giving the orders.';

const REASONS: Record<Exclude<QuestionReason, 'notAllowed'>, string> = {
  privateRead: 'This call reads private data.',
  guessedRead: 'This tool seems to read, but may change something.',
  privateDataLeaves: 'This call could carry private data to a third party.',
  changeAfterUntrustedText: 'This call may change something.',
  privateDataMixes: 'This call could copy private data from elsewhere into what it changes.',
  toolConsent: 'The tool needs a yes to this very call.',
  recordLost: "This conversation's record was not found, so its limits are unknown.",
  toolSetting: 'The tool is set to need approval.',
  queueOrder: 'It must run after an earlier call that needs approval.',
};

/** For the questions that do not depend on what has entered the conversation. */
const PLAIN_HINTS: Partial<Record<QuestionReason, string>> = {
  toolConsent: 'The tool asks for this itself, and no rule of the gate can waive it.',
  recordLost: 'Use a store that outlives the process, or pass resume a profile.',
  toolSetting: "The tool's own approval setting asks for it.",
  queueOrder: 'The tool shares a queue with an earlier call that is paused.',
};

function isAboutPrivateData(reason: QuestionReason): boolean {
  return reason === 'privateDataLeaves' || reason === 'privateDataMixes';
}

function isAboutMarks(reason: QuestionReason): boolean {
  return reason !== 'notAllowed' && !PLAIN_HINTS[reason];
}

const EFFECTS: Record<CallTraits['risk'], string> = {
  read: 'reads',
  network: 'goes out to the web',
  write: 'changes something',
  destructive: 'deletes or overwrites something',
  execute: 'runs a program',
  unknown: 'may change something',
};

function describeReason({ reason }: Question, { traits }: CheckedCall): string {
  return reason === 'notAllowed' ? `This call ${EFFECTS[traits.risk]}, and no rule allows it.` : REASONS[reason];
}

export function reasonForModel(question: Question, call: CheckedCall): string {
  const reason = describeReason(question, call);
  return isAboutMarks(question.reason) && question.marks.after ? `${reason} ${UNTRUSTED}` : reason;
}

function nameSource(source: string): string {
  if (source === HOST) return 'the application';
  if (source === UNKNOWN) return 'an earlier part of the conversation';
  if (source === WEB) return 'the web';
  // A workspace's id means nothing to a person.
  if (source.startsWith('workspace:')) return 'the workspace';
  return toVisibleJson(source.replace(/^(?:tool|mcp|webmcp|web):/, ''));
}

function nameSources(sources: readonly string[]): string {
  return [...new Set(sources.map(nameSource))].join(', ');
}

/** The latest text may be from the tool's own source, which is not why the call asks. */
function describeUntrusted({ settings }: Conversation, { after, untrusted }: SessionMarks, call: CallTraits): string {
  const { source, args = {} } = after!;
  const others = call.web ? [] : otherSources(call, untrusted);
  if (others.length > 0 && settings.registry.entries.get(source)?.traits.source === call.source) {
    return `It came from ${nameSources(others)}.`;
  }
  const shown = toVisibleJson(loggableArguments({ value: args }, MAX_ORIGIN_CHARS));
  return `The latest such text came from ${toVisibleJson(source)}${shown === '{}' ? '' : `, called with ${shown}`}.`;
}

function reasonForPerson(conversation: Conversation, question: Question, call: CheckedCall): string {
  const { reason, marks } = question;
  const { traits } = call;
  if (reason === 'toolConsent') return escapeInvisible(traits.approvalReason!);
  const sentences = [describeReason(question, call)];
  if (!isAboutMarks(reason)) return sentences[0]!;
  // Whichever row of the table asks, a person must be told if the call could also take private data elsewhere.
  const exposed = otherSources(traits, marks.private);
  if (exposed.length > 0 && (isAboutPrivateData(reason) || goesToThirdParty(traits))) {
    if (!isAboutPrivateData(reason)) sentences.push('It could also carry private data to a third party.');
    sentences.push(`The private data came from ${nameSources(exposed)}.`);
  }
  if (marks.after) sentences.push(UNTRUSTED, describeUntrusted(conversation, marks, traits));
  return sentences.join(' ');
}

/** Names only the gate's own tools: any other source may be a stranger's words, and hints reach models too. */
function explainMark({ settings }: Conversation, { marks }: Question, kind: 'untrusted' | 'private'): string {
  if (marks[kind].length === 0) return '';
  const name = kind === 'private' ? marks.privateTool : marks.after?.source;
  const cause = settings.registry.entries.has(name!)
    ? `${name}, which has ${kind}Output true`
    : 'the host or its history';
  return `The session was last marked ${kind} by ${cause}. `;
}

export function hintFor(conversation: Conversation, question: Question, { entry, traits }: CheckedCall): string {
  const { name } = entry.tool;
  const { reason, marks } = question;
  if (PLAIN_HINTS[reason]) return PLAIN_HINTS[reason];
  if (reason === 'notAllowed')
    return `${name} has risk ${traits.risk}. Correct a wrong flag in overrides, or add an allow rule.`;

  const movesData = isAboutPrivateData(reason);
  // One source for the host's tools would not spare a question about the web.
  const involved = traits.web ? [] : [traits.source, ...marks.untrusted, ...marks.private];
  const flag = traits.privateOutput ? 'privateOutput true' : 'untrustedOutput true';
  return [
    `${name} has ${traits.risk === 'read' ? flag : `risk ${traits.risk}`}. `,
    reason === 'guessedRead' ? 'Its risk was guessed from its description: state it in overrides. ' : '',
    movesData && traits.recipient === 'untrustedServer' ? 'Its server is not trusted. ' : '',
    explainMark(conversation, question, 'untrusted'),
    movesData ? explainMark(conversation, question, 'private') : '',
    involved.some((source) => source.startsWith('tool:'))
      ? "If your own tools serve one owner, say so with overrides: { '*': { source: 'app' } }. "
      : '',
    'Correct a wrong flag in overrides, or add an allow rule with evenAfterUntrustedText.',
  ].join('');
}

function describeGrant(
  { scope, source, host, privateSources }: Grant,
  { traits }: CheckedCall,
  { marks }: Question,
): string {
  const site = toVisibleJson(host ?? '');
  const what = {
    reads: `every read from ${nameSource(source)}`,
    searches: `every search through ${nameSource(source)}`,
    changes: `every change inside ${nameSource(source)}, except deletions and changes that need a yes of their own`,
    host: `opening any page on ${site}`,
    site: `opening, typing and clicking on ${site}, except controls that order, pay or delete`,
  }[scope];
  const exposed = privateSources ? otherSources(traits, marks.private).filter((from) => from !== `${WEB}:${host}`) : [];
  const exposure = exposed.length > 0 ? ` Those calls could carry private data from ${nameSources(exposed)}.` : '';
  return `Approving for the session also allows ${what}.${exposure}`;
}

/** A preview that fails gives way to the arguments, which say no less. */
async function describeCall(
  conversation: Conversation,
  { entry, value, assessment, args }: CheckedCall,
): Promise<string> {
  const preview: unknown =
    entry.preview &&
    (await withContext(conversation, (context) => entry.preview!(value, { ...context, assessment })).catch(() => {}));
  return typeof preview === 'string' && preview ? escapeInvisible(preview) : `Arguments: ${toVisibleJson(args, 2)}`;
}

export async function toRequest(conversation: Conversation, asking: Asking): Promise<ApprovalRequest> {
  const { call, grant } = asking;
  const { name } = call.entry.tool;
  const reason = reasonForPerson(conversation, asking, call);
  const sessionGrant = grant && describeGrant(grant, call, asking);
  // What the model wrote comes last, so that it cannot pass for the gate's own words above it.
  const lines = [`Run the tool ${toVisibleJson(name)}?`, reason, sessionGrant, await describeCall(conversation, call)];
  return {
    v: 1,
    sessionId: conversation.id,
    callId: call.callId,
    tool: name,
    risk: call.traits.risk,
    args: copyJson(call.args),
    reason,
    hint: hintFor(conversation, asking, call),
    ...(sessionGrant && { sessionGrant }),
    text: lines.filter(Boolean).join('\n'),
  };
}

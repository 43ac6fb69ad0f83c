import type { Conversation } from './conversation.js';
import { callKey } from './notes.js';
import { MAX_LABEL_CHARS } from './audit/redact.js';
import { mark } from './session.js';
import type { NewMarks } from './state.js';

/** A tool's result in a framework's history. Its text is never read: only whose it is. */
export interface PastResult {
  id: string;
  name: string;
}

/** Beyond this, the oldest refusals read as results, which marks the session sooner and never later. */
const MAX_REFUSED = 200;

function isUntrustedNews({ settings, state }: Conversation, { name }: PastResult): boolean {
  return !state.after && (settings.registry.get(name)?.tool.untrustedOutput ?? true);
}

function isPrivateNews({ settings, state }: Conversation, { name }: PastResult): boolean {
  return !state.private && (settings.registry.get(name)?.tool.privateOutput ?? true);
}

/** Marks the session for each result in its history, as running the tool would have. A stranger's tool sets both. */
export function recall(conversation: Conversation, results: readonly PastResult[]): Promise<void> | undefined {
  const news = results.filter((result) => isUntrustedNews(conversation, result) || isPrivateNews(conversation, result));
  return news.length > 0 ? markFor(conversation, news) : undefined;
}

async function markFor(conversation: Conversation, news: readonly PastResult[]): Promise<void> {
  const { settings, state, notebook } = conversation;
  const [{ refused }] = await Promise.all([notebook.read(), state.read()]);
  const unrun = new Set(refused);
  const ran = news.filter(({ name, id }) => !unrun.has(callKey(name, id)));
  const latest = ran.findLast((result) => isUntrustedNews(conversation, result));
  const latestPrivate = ran.findLast((result) => isPrivateNews(conversation, result));
  const marks: NewMarks = {
    untrusted: latest && { source: latest.name, callId: latest.id.slice(0, MAX_LABEL_CHARS) },
    private: latestPrivate && true,
    privateSource: latestPrivate && settings.registry.get(latestPrivate.name)?.tool.name,
  };
  if (marks.untrusted ?? marks.private) await mark(conversation, marks);
}

/** Notes calls whose result in the history is a refusal, so that {@link recall} passes over them. */
export async function noteRefused({ notebook, state }: Conversation, calls: readonly PastResult[]): Promise<void> {
  if (state.ended || (state.after && state.private)) return;
  const keys = calls.map(({ name, id }) => callKey(name, id));
  await notebook.update(({ refused = [] }) => ({ refused: [...new Set([...refused, ...keys])].slice(-MAX_REFUSED) }));
}

import { emitAudit, type OnAudit } from '../core/audit.js';
import { withDeadline } from '../core/deadline.js';
import type { KeyedQueue } from '../core/keyed-queue.js';
import { JsonStore, SERVICE_TIMEOUT_MS, storeFailed, type Store } from '../core/store.js';
import { isRecord } from '../tools/internal.js';
import type { GateAuditEvent } from './audit/events.js';
import { MAX_LABEL_CHARS, redactText } from './audit/redact.js';
import type { GateOptions } from './options.js';
import type { Registry } from './policy/registry.js';
import { Approvals } from './state/approvals.js';
import { KnownUrls, type UrlRecord } from './state/known-urls.js';
import type { SessionIndex } from './state/session-index.js';
import { openRecord, type OneAtATime } from './state/session-record.js';
import { SessionState, type NewMarks } from './state/session-state.js';
import { TypedUrls } from './state/typed-urls.js';
import type { ToolQueues } from './tool-queues.js';
import type { GateTool } from './types.js';

/** A gate's options, checked and with their defaults, and what its sessions share. */
export interface Settings {
  registry: Registry;
  tools: readonly GateTool[];
  mode: 'enforce' | 'observe';
  store: Store;
  approve: GateOptions['approve'];
  onAudit: OnAudit<GateAuditEvent> | undefined;
  approvalTimeoutMs: number;
  maxCalls: number;
  maxChars: number;
  timeoutMs: number;
  /** By session id: calls are decided one at a time, in the order they were made, through every handle. */
  decisions: KeyedQueue;
  /** By session id: records that are read, changed and written back. */
  updates: KeyedQueue;
  toolQueues: ToolQueues;
  /** When a call last gave up waiting for the store. */
  storeTimedOutAt: number;
}

/** What stands behind one `Session`. The gate keeps no reference to it, so it goes when the host lets go. */
export interface Conversation {
  id: string;
  settings: Settings;
  state: SessionState;
  index: SessionIndex;
  approvals: Approvals;
  typedUrls: TypedUrls;
  knownUrls: KnownUrls;
}

export function openConversation(settings: Settings, id: string): Conversation {
  const records = new JsonStore(settings.store, 'gate', id);
  const oneAtATime: OneAtATime = (task) => settings.updates.run(id, task);
  const index: SessionIndex = openRecord(records, oneAtATime, 'notes', { requests: [] });
  const urls = openRecord<UrlRecord>(records, oneAtATime, 'known-urls', { typed: [], seen: [], written: [] });
  return {
    id,
    settings,
    index,
    state: new SessionState(records, oneAtATime),
    approvals: new Approvals(records, index, settings.approvalTimeoutMs),
    typedUrls: new TypedUrls(records, index),
    knownUrls: new KnownUrls(urls, id),
  };
}

/** Runs `task` once the session's earlier calls have been decided and have left their marks. */
export function inOrder<Value>({ settings, id }: Conversation, task: () => Promise<Value>): Promise<Value> {
  return settings.decisions.run(id, task);
}

/** For a write that no call makes. The session may have ended through any handle, and must then leave no record. */
export function unlessEnded(conversation: Conversation, write: () => Promise<unknown>): Promise<void> {
  return inOrder(conversation, async () => {
    await conversation.state.read();
    if (!conversation.state.ended) await write();
  });
}

/** How long the session waits for a tool, a rule or a schema. */
export function timeoutOf({ settings, state }: Conversation): number {
  return Math.min(state.timeoutMs, settings.timeoutMs);
}

/** A timeout is news of the store for this long. */
const OUTAGE_MS = 1000;

/** Runs `task` unless a call ahead of this one has just waited for the store in vain: each would wait as long again. */
export async function unlessStoreIsDown<Value>(
  { settings }: Conversation,
  arrivedAt: number,
  task: () => Promise<Value>,
): Promise<Value> {
  if (arrivedAt < settings.storeTimedOutAt && Date.now() - settings.storeTimedOutAt < OUTAGE_MS) {
    throw storeFailed('The store did not answer in 10 s.');
  }
  try {
    return await task();
  } catch (error) {
    const isTimeout = isRecord(error) && isRecord(error.cause) && error.cause.name === 'TimeoutError';
    if (isTimeout && error.code === 'store_failed') settings.storeTimedOutAt = Date.now();
    throw error;
  }
}

/** Throws `audit_failed` if the host's log fails. */
export async function log(
  { settings, id }: Conversation,
  type: GateAuditEvent['type'],
  fields: Partial<GateAuditEvent>,
): Promise<void> {
  const { onAudit, mode } = settings;
  if (!onAudit) return;
  const event: GateAuditEvent = { v: 1, time: new Date().toISOString(), type, conversationId: id };
  if (mode === 'observe') event.mode = mode;
  for (const [key, value] of Object.entries(fields)) if (value !== undefined) Reflect.set(event, key, value);
  await emitAudit(() => withDeadline(SERVICE_TIMEOUT_MS, undefined, async () => onAudit(event)), event);
}

/** Marks the session for what entered by no call of its own. This handle holds the mark even if the store fails. */
export async function markSession(conversation: Conversation, given: NewMarks): Promise<void> {
  const { state } = conversation;
  // The host may give a URL that holds a token, and a history any name at all.
  const after = given.after && { ...given.after, source: redactText(given.after.source, MAX_LABEL_CHARS) };
  const marks = { ...given, after };
  state.remember(marks);
  await state.read();
  if (state.ended) return;
  await state.mark(marks);
  await log(conversation, 'gate.mark', {
    after: after && { ...after },
    private: marks.private.length > 0 || undefined,
  });
}

import { KeyedQueue } from '../core/keyed-queue.js';
import {
  badOption,
  checkCallback,
  checkChoice,
  checkCount,
  checkDuration,
  checkKeys,
  checkList,
} from '../core/options.js';
import { checkStore, createMemoryStore } from '../core/store.js';
import { DEFAULT_TIMEOUT_MS } from '../tools/internal.js';
import { inOrder, openConversation, type Conversation, type Settings } from './conversation.js';
import type { GateOptions } from './options.js';
import { UNKNOWN } from './policy/marks.js';
import { Registry, toGateTool } from './policy/registry.js';
import { GateSession } from './session.js';
import { NO_RECORD, type Limits } from './state/session-state.js';
import { ToolQueues } from './tool-queues.js';
import type { Gate, Session, SessionProfile } from './types.js';

/** Above a page of the ready-made tools, 20,000, with its frame. */
const DEFAULT_MAX_CHARS = 25_000;
/** Room for a frame and a few lines. */
const MIN_MAX_CHARS = 500;
const DEFAULT_MAX_CALLS = 10_000;
const DEFAULT_APPROVAL_TIMEOUT_MS = 3_600_000;
/** The records of about 5,000 sessions. */
const DEFAULT_STORE_RECORDS = 40_000;

/**
 * Puts tools behind a gate. Each call is checked when it runs, against what has entered the conversation: changes need
 * a rule or a person, and nothing crosses from one source to another unasked. No text can widen those rights.
 *
 * @throws A `TypeError` for a bad or unknown option, two tools of one name, or a rule that names no tool.
 *
 * @example
 * ```ts
 * import { createGate, openWorkspace, pageTool, workspaceTools } from 'agent-cordon';
 *
 * const workspace = await openWorkspace('./notes');
 * const gate = createGate({ tools: [pageTool(), ...workspaceTools(workspace)], allow: ['open_page'] });
 * const session = await gate.start('chat-42');
 *
 * await session.call({ id: '1', name: 'open_page', args: { url: 'https://example.com/' } });
 * const result = await session.call({ id: '2', name: 'read_file', args: { path: 'config.json' } });
 * if (!result.ok) console.log(result.code, result.pending?.text); // approval_required
 * await session.end();
 * ```
 */
export function createGate(options: GateOptions): Gate {
  const settings = resolveOptions(options);

  async function open(
    id: string,
    profile: SessionProfile | undefined,
    prepare: (conversation: Conversation) => Promise<void>,
  ): Promise<Session> {
    if (typeof id !== 'string' || id === '') badOption('id', 'a string that is not empty', id);
    const limits = profile === undefined ? undefined : checkProfile(settings, profile);
    const conversation = openConversation(settings, id);
    if (limits) conversation.state.restrict(limits);
    await inOrder(conversation, () => prepare(conversation));
    if (limits) await conversation.state.saveLimits(true);
    return new GateSession(conversation);
  }

  return Object.freeze<Gate>({
    tools: settings.tools,
    start: (id, profile) =>
      open(id === undefined ? crypto.randomUUID() : id, profile, async ({ state }) => {
        await state.begin(id === undefined);
        await state.read();
      }),
    resume: (id, profile) =>
      open(id, profile, async ({ state }) => {
        if ((await state.read()).after !== NO_RECORD) return;
        // Written down, so that a later `start` finds a marked session and not an unused id.
        await state.mark({ untrusted: [UNKNOWN], private: [UNKNOWN], after: { ...NO_RECORD } });
        await state.read();
      }),
  });
}

function resolveOptions(options: GateOptions): Settings {
  // prettier-ignore
  checkKeys('options', options, [
    'tools', 'overrides', 'allow', 'deny', 'mode', 'approve', 'approvalTimeoutMs',
    'maxCalls', 'maxChars', 'timeoutMs', 'store', 'onAudit',
  ]);
  const registry = new Registry(options);
  return {
    registry,
    tools: Object.freeze([...registry.entries.values()].map(toGateTool)),
    mode: checkChoice('mode', options.mode ?? 'enforce', ['enforce', 'observe']),
    store: checkStore(options.store ?? createMemoryStore(DEFAULT_STORE_RECORDS)),
    approve: checkCallback('approve', options.approve),
    onAudit: checkCallback('onAudit', options.onAudit),
    approvalTimeoutMs: checkDuration('approvalTimeoutMs', options.approvalTimeoutMs ?? DEFAULT_APPROVAL_TIMEOUT_MS),
    maxCalls: checkCount('maxCalls', options.maxCalls ?? DEFAULT_MAX_CALLS, 0),
    maxChars: checkCount('maxChars', options.maxChars ?? DEFAULT_MAX_CHARS, MIN_MAX_CHARS),
    timeoutMs: checkDuration('timeoutMs', options.timeoutMs ?? DEFAULT_TIMEOUT_MS),
    decisions: new KeyedQueue(),
    updates: new KeyedQueue(),
    toolQueues: new ToolQueues(),
    storeTimedOutAt: 0,
  };
}

function checkProfile({ registry }: Settings, profile: SessionProfile): Limits {
  checkKeys('profile', profile, ['tools', 'maxCalls', 'timeoutMs']);
  const { tools, maxCalls, timeoutMs } = profile;
  const expand = (name: string): string[] => {
    registry.checkPermittedName('profile', name);
    return registry.namesMatching(name).filter((known) => registry.entries.has(known));
  };
  return {
    tools: tools === undefined ? undefined : checkList('profile.tools', tools).flatMap(expand),
    maxCalls: maxCalls === undefined ? undefined : checkCount('profile.maxCalls', maxCalls, 0),
    timeoutMs: timeoutMs === undefined ? undefined : checkDuration('profile.timeoutMs', timeoutMs),
  };
}

import { checkBoolean, checkKeys } from '../../core/options.js';
import type { Entry } from '../policy/registry.js';
import { outputPolicyOf, toResult } from '../result.js';
import { GateSession } from '../session.js';
import type { SessionMarks } from '../state/session-state.js';
import type { CallResult, Session } from '../types.js';
import { FrameworkCalls } from './calls.js';
import { History } from './history.js';
import { ToolOffer } from './offer.js';

/** Options that every framework adapter takes. */
export interface AdapterOptions {
  /**
   * Whether a call that needs approval pauses the run. Set it to false where no one is there to answer: tools that
   * would ask are then hidden, and such a call is refused. Default: true.
   */
  pause?: boolean | undefined;
}

/** The side of a session that adapters use. They translate; every decision is made behind this. */
export interface AdapterSession {
  entries: ReadonlyMap<string, Entry>;
  /** Pausing for, running and declining calls. */
  calls: FrameworkCalls;
  /** Marks for what the framework's history already holds. */
  history: History;
  /** Which tools the model is shown. */
  offer: ToolOffer;
  readMarks(): Promise<SessionMarks>;
  /** What the model gets for a value that a tool once returned. */
  format(toolName: string, value: unknown): CallResult;
}

export function connectAdapter(session: Session, options: AdapterOptions): AdapterSession {
  checkKeys('options', options, ['pause']);
  const conversation = GateSession.conversationOf(session);
  const canPause = checkBoolean('pause', options.pause ?? true);
  const { entries } = conversation.settings.registry;
  const history = new History(conversation);
  const calls = new FrameworkCalls(conversation, history, canPause);
  return {
    entries,
    calls,
    history,
    offer: new ToolOffer(conversation, canPause, () => calls.beginStep()),
    readMarks: () => conversation.state.read(),
    format: (toolName, value) => toResult(conversation, value, outputPolicyOf(conversation, entries.get(toolName))),
  };
}

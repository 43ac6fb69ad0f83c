import { AnswerParts, toAllowList, withKnownUrls } from '../../answer/internal.js';
import { checkBoolean, checkKeys } from '../../core/options.js';
import type { Entry } from '../policy/registry.js';
import { outputPolicyOf, toResult } from '../result.js';
import { GateSession } from '../session.js';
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
  /**
   * Passes the newest message to `session.userSaid` if it is the user's. Set it only if your app puts nothing but the
   * user's own typing in such messages. Default: false.
   */
  userSaid?: boolean | undefined;
  /** Makes foreign images and links inert once the session holds both untrusted text and private data. Default: true. */
  cleanAnswer?: boolean | undefined;
  /** Hosts that images in a cleaned answer may load from, such as `cdn.example.com` or `*.example.com`. */
  imageHosts?: readonly string[] | undefined;
  /** Hosts that links in a cleaned answer may lead to, beside the URLs that the session knows. */
  linkHosts?: readonly string[] | undefined;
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
  /** The gate's limit on one output. */
  maxChars: number;
  /** Whether answers are cleaned once the session holds both marks. */
  cleansAnswer: boolean;
  /** What the model gets for a value that a tool once returned. */
  format(toolName: string, value: unknown): CallResult;
  /** Takes the text of the newest message, if that is the user's. It counts only if the host asked for that. */
  noteUserText(text: string | undefined): Promise<void>;
  /** Resolves to a cleaner for the model's next reply, if it needs one. `earlier` gives the answer so far. */
  startAnswer(earlier: () => string): Promise<AnswerParts | undefined>;
}

export function connectAdapter(session: Session, options: AdapterOptions): AdapterSession {
  const { imageHosts, linkHosts } = checkKeys('options', options, [
    'pause',
    'userSaid',
    'cleanAnswer',
    'imageHosts',
    'linkHosts',
  ]);
  const conversation = GateSession.conversationOf(session);
  const { settings, state, knownUrls } = conversation;
  const canPause = checkBoolean('pause', options.pause ?? true);
  const takesUserText = checkBoolean('userSaid', options.userSaid ?? false);
  const cleansAnswer = checkBoolean('cleanAnswer', options.cleanAnswer ?? true) && settings.mode !== 'observe';
  const hosts = toAllowList({ imageHosts, linkHosts });
  const { entries } = settings.registry;
  const history = new History(conversation);
  const calls = new FrameworkCalls(conversation, history, canPause);
  return {
    entries,
    calls,
    history,
    offer: new ToolOffer(conversation, canPause, () => calls.beginStep()),
    maxChars: settings.maxChars,
    cleansAnswer,
    format: (toolName, value) => toResult(conversation, value, outputPolicyOf(conversation, entries.get(toolName))),
    async noteUserText(text) {
      if (takesUserText && text) await session.userSaid(text);
    },
    async startAnswer(earlier) {
      const marks = cleansAnswer ? await state.read() : undefined;
      if (!marks?.untrusted.length || !marks.private.length) return undefined;
      return new AnswerParts(withKnownUrls(hosts, await knownUrls.read()), earlier());
    },
  };
}

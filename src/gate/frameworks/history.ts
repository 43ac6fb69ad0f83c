import { MAX_LABEL_CHARS } from '../audit/redact.js';
import { markSession, type Conversation } from '../conversation.js';
import { joinMarks, UNKNOWN, WEB, type Marks } from '../policy/marks.js';
import { marksOf, traitsOf } from '../policy/traits.js';

/** A tool's result in a framework's history. Its text is never read: only whose it is. */
export interface PastResult {
  id: string;
  name: string;
}

/** Beyond this, the oldest refusals read as results, which marks the session sooner and never later. */
const MAX_REFUSED = 200;

const STRANGERS: Marks = { untrusted: [UNKNOWN], private: [UNKNOWN] };

function keyOf({ name, id }: PastResult): string {
  return JSON.stringify([name, id]);
}

/** Keeps a session's marks up with a history that it may not have seen being made. */
export class History {
  readonly #conversation: Conversation;
  #wasSeen = false;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  /** Marks the session for each result, as a typical call to its tool would have. A stranger's tool sets both marks. */
  async mark(results: readonly PastResult[]): Promise<void> {
    const { settings, state, index } = this.#conversation;
    if (results.every((result) => !this.#newMarksOf(result))) return;
    const [{ refused }] = await Promise.all([index.read(), state.read()]);
    const neverRan = new Set(refused);
    const news = results.flatMap((result) => {
      const marks = neverRan.has(keyOf(result)) ? undefined : this.#newMarksOf(result);
      return marks ? [{ ...result, marks }] : [];
    });
    if (news.length === 0) return;
    const untrusted = news.findLast(({ marks }) => marks.untrusted.length > 0);
    const hasPrivate = news.findLast(({ marks }) => marks.private.length > 0);
    await markSession(this.#conversation, {
      ...joinMarks(...news.map(({ marks }) => marks)),
      after: untrusted && { source: untrusted.name, callId: untrusted.id.slice(0, MAX_LABEL_CHARS) },
      privateTool: hasPrivate && settings.registry.entries.get(hasPrivate.name)?.tool.name,
    });
  }

  /** The marks that a result would add to those that the session has, if any. */
  #newMarksOf({ name }: PastResult): Marks | undefined {
    const { settings, state } = this.#conversation;
    const entry = settings.registry.entries.get(name);
    const marks = entry ? marksOf(traitsOf(entry.traits)) : STRANGERS;
    // A history does not say which host a call went to, or how its tool assessed it. A mark from the web stands for both.
    const isKnown = (source: string, known: readonly string[]): boolean =>
      known.includes(source) ||
      ((source === WEB || !!entry?.assess) && known.some((each) => each.split(':')[0] === WEB));
    const untrusted = marks.untrusted.filter((source) => !isKnown(source, state.known.untrusted));
    const newPrivate = marks.private.filter((source) => !isKnown(source, state.known.private));
    return untrusted.length + newPrivate.length > 0 ? { untrusted, private: newPrivate } : undefined;
  }

  /** Notes results that no tool wrote, such as refusals, so that {@link mark} passes over them. */
  async ignore(results: readonly PastResult[]): Promise<void> {
    const { state, index } = this.#conversation;
    const keys = results.filter((result) => this.#newMarksOf(result)).map(keyOf);
    if (state.ended || keys.length === 0) return;
    await index.update(({ refused = [] }) => ({ refused: [...new Set([...refused, ...keys])].slice(-MAX_REFUSED) }));
  }

  /** For a framework that shows its history only at some moments: records that one has come. */
  async recordSeen(): Promise<void> {
    const { state, index } = this.#conversation;
    if (this.#wasSeen || state.ended) return;
    await index.update(() => ({ historySeen: true }));
    this.#wasSeen = true;
  }

  /** If no process that shares the store has seen this conversation's history, anything may be in it. */
  async markUnlessSeen(): Promise<void> {
    if (this.#wasSeen || (await this.#conversation.index.read()).historySeen) return;
    await markSession(this.#conversation, { ...STRANGERS, after: { source: 'a history that the gate was not shown' } });
    this.#wasSeen = true;
  }
}

// A session's marks and limits. Every record is laid out so that losing it, or failing to read it, narrows the session.
//
// Each mark is kept twice: a `clean` record that only `begin` sets, and a `mark` record that `begin` never touches.
// A session is clean only while the first says so and the second is absent. Marking overwrites both without reading,
// so neither a late `begin` in another process nor a read that fails in silence can take a mark away. The `sources`
// record says where the marks came from. Whatever it does not account for counts as from an unknown source.
import { storeFailed, type JsonStore } from '../../core/store.js';
import { joinMarks, MORE_SOURCES, NO_MARKS, UNKNOWN, type Marks } from '../policy/marks.js';
import type { UntrustedSource } from '../types.js';
import type { OneAtATime } from './session-record.js';

/** The names of the records that every decision reads. */
const RECORDS = {
  limits: 'limits',
  laterLimits: 'later-limits',
  calls: 'calls',
  sources: 'sources',
  conflict: 'conflict',
  cleanUntrusted: 'clean-untrusted',
  untrusted: 'mark-untrusted',
  cleanPrivate: 'clean-private',
  private: 'mark-private',
} satisfies Record<keyof Stored, string>;
/** Any of these shows that an id is in use. */
const ALL_RECORDS = [...Object.values(RECORDS), 'writer', 'notes', 'known-urls'];

const MAX_SAVE_TRIES = 3;
const MAX_SOURCES = 200;

/** A session's own limits. A field that is absent leaves the gate's in force. */
export interface Limits {
  tools?: readonly string[] | undefined;
  maxCalls?: number | undefined;
  timeoutMs?: number | undefined;
}

interface StoredLimits extends Limits {
  /** Tells one write from another. */
  revision: string;
  /** Whether a `calls` record was written with it. The first release wrote none until the first call. */
  hasCount?: boolean | undefined;
}

/** Limits that were set while `limits` could not be found. They are kept apart, in case it was only unreadable. */
interface LaterLimits extends StoredLimits {
  /** Whether the host stated the session's limits in full, so that they stand in for the lost ones. */
  isProfile?: boolean | undefined;
}

interface Stored {
  limits?: StoredLimits;
  laterLimits?: LaterLimits;
  calls?: { count: number };
  sources?: Marks;
  /** Present once two processes have written `sources` at the same moment, so that the list may lack one. */
  conflict?: object;
  cleanUntrusted?: { clean: boolean };
  /** `from` is the source. A record of the first release has none. */
  untrusted?: { after: UntrustedSource; from?: string };
  cleanPrivate?: { clean: boolean };
  /** `source` is the name of a tool. */
  private?: { source: string; from?: string };
}

function toStored(values: readonly unknown[]): Stored {
  return Object.fromEntries(Object.keys(RECORDS).map((field, index) => [field, values[index]]));
}

/** The marks to add, and who brought them. */
export interface NewMarks extends Marks {
  /** Needed with untrusted text. */
  after?: UntrustedSource | undefined;
  /** The tool that brought the private data, if one did. */
  privateTool?: string | undefined;
}

/** The marks at one moment. */
export interface SessionMarks extends Marks {
  /** The latest untrusted text. */
  after: UntrustedSource | undefined;
  privateTool: string | undefined;
  /** Whether the session's limits cannot be found, so that no one knows which tools it may call. */
  isLost: boolean;
}

export const NO_RECORD: UntrustedSource = { source: 'a conversation with no stored record' };

function storedMarks(stored: Stored): Marks {
  function sourcesOf(kind: keyof Marks, isClean: boolean | undefined): string[] {
    const mark = stored[kind];
    const listed = stored.sources?.[kind] ?? [];
    const isAccountedFor = mark
      ? !stored.conflict && (listed.includes(mark.from!) || listed.includes(MORE_SOURCES))
      : stored.limits !== undefined && isClean === true;
    return isAccountedFor ? [...listed] : [...listed, UNKNOWN];
  }
  return {
    untrusted: sourcesOf('untrusted', stored.cleanUntrusted?.clean),
    private: sourcesOf('private', stored.cleanPrivate?.clean),
  };
}

function includesAll(marks: Marks, others: Marks): boolean {
  return (['untrusted', 'private'] as const).every(
    (kind) => marks[kind].includes(MORE_SOURCES) || others[kind].every((source) => marks[kind].includes(source)),
  );
}

function bounded(sources: readonly string[]): readonly string[] {
  return sources.length > MAX_SOURCES ? [...sources.slice(0, MAX_SOURCES), MORE_SOURCES] : sources;
}

/** What the store says, joined with all that this handle has ever seen, so that its rights only narrow. */
export class SessionState {
  tools: ReadonlySet<string> | undefined;
  maxCalls = Infinity;
  timeoutMs = Infinity;
  calls = 0;
  /** Whether `end` was called, here or, as of the last `read`, through another handle. */
  ended = false;
  /** The sources that this handle knows of for certain. */
  known: Marks = NO_MARKS;
  #after: UntrustedSource | undefined;
  #stored: Stored = {};
  #hasSeenLimits = false;
  #hasSeenMark = false;
  readonly #records: JsonStore;
  readonly #oneAtATime: OneAtATime;

  constructor(records: JsonStore, oneAtATime: OneAtATime) {
    this.#records = records;
    this.#oneAtATime = oneAtATime;
  }

  /** Opens a new session clean, unless the store knows the id or cannot be seen to answer. A random id is new. */
  async begin(isRandomId: boolean): Promise<void> {
    const isNew = isRandomId || (await this.#records.readVerified(ALL_RECORDS))?.every((record) => !record);
    if (!isNew) return;
    // The profile goes in with the rest, so that no other process finds the session clean and without it.
    const limits = { ...this.#limits(), revision: '', hasCount: true };
    const clean = { clean: true };
    await this.#records.write({ limits, calls: { count: 0 }, 'clean-untrusted': clean, 'clean-private': clean });
  }

  async read(): Promise<SessionMarks> {
    let stored = await this.#readStored();
    if (!this.ended && this.#seemsEnded(stored)) {
      // `end` leaves nothing behind, so other handles learn of it by the records that they miss.
      const verified = await this.#records.readVerified(Object.values(RECORDS));
      if (verified) stored = toStored(verified);
      this.ended ||= verified !== undefined && this.#seemsEnded(stored);
    }
    const { limits, laterLimits, calls, sources, untrusted } = (this.#stored = stored);
    this.#hasSeenLimits ||= limits !== undefined;
    this.#hasSeenMark ||= untrusted !== undefined;
    if (limits) this.restrict(limits);
    if (laterLimits) this.restrict(laterLimits);
    this.calls = Math.max(this.calls, calls?.count ?? 0);
    this.#after = untrusted?.after ?? this.#after;
    if (sources) this.known = joinMarks(this.known, sources);
    // A missing record counts against this reading only: the store may answer next time.
    const marks = joinMarks(this.known, storedMarks(stored));
    return {
      ...marks,
      after: marks.untrusted.length > 0 ? (this.#after ?? NO_RECORD) : undefined,
      privateTool: stored.private?.source,
      isLost: this.#isLost(),
    };
  }

  async #readStored(): Promise<Stored> {
    return toStored(await this.#records.read(Object.values(RECORDS)));
  }

  /** A count shows that the session goes on without its limits, unless it was resumed with others in their place. */
  #seemsEnded({ limits, laterLimits, calls, untrusted }: Stored): boolean {
    if (limits) return false;
    return this.#hasSeenLimits ? !calls || !!laterLimits?.isProfile : this.#hasSeenMark && !untrusted && !calls;
  }

  #isLost(): boolean {
    const { limits, calls, laterLimits } = this.#stored;
    return limits ? limits.hasCount === true && !calls : laterLimits?.isProfile !== true;
  }

  /** Marks this handle at once, whatever becomes of the store. */
  remember(marks: NewMarks): void {
    if (!includesAll(this.known, marks)) this.known = joinMarks(this.known, marks);
    this.#after = marks.after ?? this.#after;
  }

  /** Marks the session, and with `isCall` counts a call. Call `read` first. */
  async mark(marks: NewMarks, isCall: boolean = false): Promise<void> {
    this.remember(marks);
    const records: Record<string, object> = {};
    if (marks.untrusted.length > 0) {
      records['mark-untrusted'] = { after: marks.after ?? NO_RECORD, from: marks.untrusted.at(-1) };
      records['clean-untrusted'] = { clean: false };
    }
    if (marks.private.length > 0) {
      records['mark-private'] = { source: marks.privateTool ?? '', from: marks.private.at(-1) };
      records['clean-private'] = { clean: false };
    }
    // A mark that the list does not account for is about to be overwritten, so it goes on the list first.
    const isListed = includesAll(this.#stored.sources ?? NO_MARKS, joinMarks(this.known, storedMarks(this.#stored)));
    if (Object.keys(records).length > 0 && !isListed) await this.#oneAtATime(() => this.#saveSources());
    if (isCall) this.calls++;
    // A count that could not be read must not be overwritten with a lower one.
    if (isCall && (this.#stored.calls || !this.#isLost())) records.calls = { count: this.calls };
    await this.#records.write(records);
  }

  /**
   * A store cannot compare and swap, so each writer signs the `writer` record first and looks at it last. Of two that
   * overlap, the first finds the other's name. It cannot know what was overwritten, so it records the conflict for good.
   */
  async #saveSources(): Promise<void> {
    const id = crypto.randomUUID();
    await this.#records.write({ writer: { id } });
    const marks = joinMarks(storedMarks(await this.#readStored()), this.known);
    await this.#records.write({ sources: { untrusted: bounded(marks.untrusted), private: bounded(marks.private) } });
    const [writer] = await this.#records.read<[{ id: string }]>(['writer']);
    if (writer?.id !== id) await this.#records.write({ conflict: {} });
  }

  /** Narrows this handle at once. `saveLimits` tells the others. */
  restrict({ tools, maxCalls = Infinity, timeoutMs = Infinity }: Limits): void {
    if (tools) this.tools = new Set(tools.filter((name) => this.tools?.has(name) ?? true));
    this.maxCalls = Math.min(this.maxCalls, maxCalls);
    this.timeoutMs = Math.min(this.timeoutMs, timeoutMs);
  }

  /**
   * Stores this handle's limits. It reads them back, and writes again if another process came in between. With
   * `isProfile` the host has stated the session's limits in full, so they take the place of any that were lost.
   */
  saveLimits(isProfile: boolean): Promise<void> {
    return this.#oneAtATime(async () => {
      await this.read();
      // Limits that merely could not be read must not be overwritten with wider ones.
      if (!this.#stored.limits && !(await this.#records.readVerified([])))
        throw storeFailed('The store does not answer reads.');
      for (let tries = 0; tries < MAX_SAVE_TRIES && !this.ended; tries++) {
        const { limits, laterLimits } = this.#stored;
        const record = { ...this.#limits(), revision: crypto.randomUUID() };
        await this.#records.write(
          limits
            ? { limits: { ...record, hasCount: limits.hasCount === true } }
            : { 'later-limits': { ...record, isProfile: isProfile || laterLimits?.isProfile === true } },
        );
        await this.read();
        if (this.#stored[limits ? 'limits' : 'laterLimits']?.revision === record.revision) return;
      }
    });
  }

  #limits(): Limits {
    const limits: Limits = this.tools ? { tools: [...this.tools] } : {};
    // JSON has no Infinity.
    for (const key of ['maxCalls', 'timeoutMs'] as const) if (this[key] < Infinity) limits[key] = this[key];
    return limits;
  }

  async erase(): Promise<void> {
    await this.#records.delete(ALL_RECORDS);
  }
}

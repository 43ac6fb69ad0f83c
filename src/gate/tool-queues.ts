import { untilAborted } from '../core/deadline.js';
import { KeyedQueue } from '../core/keyed-queue.js';
import type { Marks } from './policy/marks.js';

/** What a call would touch in its queue. */
export interface Footprint {
  isRead: boolean;
  /** Undefined for everything. */
  paths: readonly string[] | undefined;
}

/** A call's place in its tool's queue. */
export class QueuePlace {
  /** The marks that the calls ahead have left since this one arrived. */
  readonly marksAhead: Marks[] = [];
  /** The calls ahead that have been held back since this one arrived. */
  readonly #heldBack: Footprint[] = [];
  /** Every call in the queue. The one whose turn it is has none ahead of it. */
  readonly #places: ReadonlySet<QueuePlace>;

  constructor(places: ReadonlySet<QueuePlace>) {
    this.#places = places;
  }

  /** Whether running now would take the call past an earlier one that is left waiting for approval. */
  wouldOvertake(footprint: Footprint): boolean {
    return this.#heldBack.some((earlier) => conflicts(earlier, footprint));
  }

  /** Tells the calls behind that this one has not run, and is to be made again. */
  holdBack(footprint: Footprint): void {
    for (const later of this.#places) later.#heldBack.push(footprint);
  }

  /** Tells the calls behind that this one runs. */
  leaveMarks(marks: Marks): void {
    for (const later of this.#places) later.marksAhead.push(marks);
  }
}

/** Letter case and Unicode form are ignored, as some file systems ignore them. */
function asFolder(path: string): string {
  return path === '' || path === '.' ? '' : `${path.normalize().toLowerCase()}/`;
}

/** Whether the order of two calls can matter. */
export function conflicts(one: Footprint, other: Footprint): boolean {
  if (one.isRead && other.isRead) return false;
  if (!one.paths || !other.paths) return true;
  const folders = other.paths.map(asFolder);
  return one.paths
    .map(asFolder)
    .some((path) => folders.some((folder) => path.startsWith(folder) || folder.startsWith(path)));
}

/** Keeps the order of the calls that a session makes to tools with the same `queue`. */
export class ToolQueues {
  readonly #queue = new KeyedQueue();
  readonly #places = new Map<string, Set<QueuePlace>>();

  isBusy(key: string): boolean {
    return this.#places.has(key);
  }

  /** A call that is cancelled while it waits gets its turn at once, so that it can be refused. */
  async run<Value>(
    key: string,
    signal: AbortSignal | undefined,
    task: (place: QueuePlace) => Promise<Value>,
  ): Promise<Value> {
    const places = this.#places.get(key) ?? new Set();
    const place = new QueuePlace(places);
    this.#places.set(key, places.add(place));
    let started: Promise<Value> | undefined;
    const start = (): Promise<Value> => (started ??= task(place));
    try {
      return await untilAborted(this.#queue.run(key, start), signal).catch(start);
    } finally {
      places.delete(place);
      if (places.size === 0) this.#places.delete(key);
    }
  }
}

import { untilAborted } from '../core/deadline.js';
import { KeyedQueue } from '../core/keyed-queue.js';

/** What a call would touch in its queue. */
export interface Footprint {
  isRead: boolean;
  /** Undefined for everything. */
  paths: readonly string[] | undefined;
}

/** A call's place in its tool's queue. */
export interface QueuePlace {
  /** Whether running now would take the call past an earlier one that is left waiting for approval. */
  wouldOvertake(footprint: Footprint): boolean;
  /** Tells the calls behind that this one has not run, and is to be made again. */
  holdBack(footprint: Footprint): void;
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
  /** For each waiting call, the earlier ones that were held back while it waited. */
  readonly #waiting = new Map<string, Set<Footprint[]>>();

  /** A call that is cancelled while it waits gets its turn at once, so that it can be refused. */
  async run<Value>(
    key: string,
    signal: AbortSignal | undefined,
    task: (place: QueuePlace) => Promise<Value>,
  ): Promise<Value> {
    const heldBack: Footprint[] = [];
    const waiting = this.#waiting.get(key) ?? new Set();
    this.#waiting.set(key, waiting.add(heldBack));
    const place: QueuePlace = {
      wouldOvertake: (footprint) => heldBack.some((earlier) => conflicts(earlier, footprint)),
      holdBack(footprint) {
        for (const later of waiting) if (later !== heldBack) later.push(footprint);
      },
    };
    let started: Promise<Value> | undefined;
    const start = (): Promise<Value> => (started ??= task(place));
    try {
      return await untilAborted(this.#queue.run(key, start), signal).catch(start);
    } finally {
      waiting.delete(heldBack);
      if (waiting.size === 0) this.#waiting.delete(key);
    }
  }
}

import { withDeadline } from '../core/deadline.js';
import { CordonError } from '../core/errors.js';
import { failure } from '../fetch/internal.js';
import { BoundedCache } from './bounded-cache.js';
import { Connections } from './connections.js';
import type { ReaderSettings, ReadSettings } from './options.js';
import { PageLoader } from './page-loader.js';
import { redirectOf } from './parts/notes.js';
import { writeResult, type PageResult } from './parts/result.js';
import { SheetCache } from './sheets/cache.js';
import { SheetDownloads } from './sheets/downloads.js';
import type { Snapshot } from './snapshot.js';
import { Visit } from './visit.js';

/** After this long, a page is more likely to be wanted as it is now than as it was. */
const SNAPSHOT_LIFE_MS = 3_600_000;

/** Everything that could make a page's text differ, apart from `expand`. */
function snapshotKey(url: string, { conversationId, headers, html }: ReadSettings): string {
  const page = (URL.parse(url)?.href ?? url).split('#')[0];
  return JSON.stringify([conversationId, page, [...headers], html.format, html.links, html.content, html.include]);
}

/** Whether a read asks for more of a page. One that asks for its top is a new visit, and sees what has changed. */
function asksForMore(url: string, { offset, find, expand }: ReadSettings, expandsByDefault: boolean): boolean {
  const hasFragment = offset === undefined && Boolean(URL.parse(url)?.hash);
  return Boolean(offset) || find !== undefined || hasFragment || expand !== expandsByDefault;
}

function snapshotExpired(): CordonError {
  return new CordonError('snapshot_expired', 'The saved copy of the page is gone. Make the same call again.', {
    hint: 'It was dropped after the gate had let the call run as one that makes no request. Raise maxSnapshotBytes.',
  });
}

/** Reads pages, and keeps connections, stylesheets and snapshots between reads. */
export class Reader {
  readonly defaults: ReadSettings;
  readonly #settings: ReaderSettings;
  readonly #connections: Connections;
  readonly #sheets: SheetCache;
  readonly #snapshots: BoundedCache<Snapshot>;
  /** The reads that are under way. `keepsSnapshot` is withdrawn when their conversation is forgotten. */
  readonly #reads = new Set<{ conversationId: string; controller: AbortController; keepsSnapshot: boolean }>();
  #isClosed = false;

  constructor(settings: ReaderSettings, defaults: ReadSettings) {
    this.defaults = defaults;
    this.#settings = settings;
    this.#connections = new Connections(settings.fetch);
    this.#sheets = new SheetCache(settings.maxCacheBytes);
    this.#snapshots = new BoundedCache(settings.maxSnapshotBytes);
  }

  /** The snapshot that would answer this read without any request, if there is one. */
  snapshotFor(url: string, read: ReadSettings): Snapshot | undefined {
    if (!asksForMore(url, read, this.defaults.expand)) return undefined;
    const snapshot = this.#snapshots.get(snapshotKey(url, read));
    if (!snapshot || snapshot.ageMs >= SNAPSHOT_LIFE_MS) return undefined;
    // After a failure, any call but one for the next part is another try.
    return snapshot.facts.status < 400 || read.offset ? snapshot : undefined;
  }

  /** With `localOnly`, the read is refused if it would need a request. */
  async read(url: string, read: ReadSettings, localOnly: boolean = false): Promise<PageResult> {
    if (this.#isClosed) throw failure('closed');
    const kept = this.snapshotFor(url, read);
    if (!kept && localOnly) throw snapshotExpired();

    const { conversationId, timeoutMs, expand } = read;
    const controller = new AbortController();
    const current = { conversationId, controller, keepsSnapshot: true };
    const work = async (): Promise<PageResult> => {
      const snapshot = kept ?? (await this.#takeSnapshot(url, read, controller.signal));
      const hasGrown = !kept?.has(expand);
      const text = await snapshot.text(expand, controller.signal);
      controller.signal.throwIfAborted();
      if (hasGrown && current.keepsSnapshot) this.#keep(url, read, snapshot);
      return writeResult(url, snapshot.facts, text, read, kept?.ageMs, controller.signal);
    };
    this.#reads.add(current);
    try {
      return await withDeadline(timeoutMs, read.signal, work, () => failure('timeout', { limit: timeoutMs }));
    } finally {
      // This stops whatever is still running, such as parsing after the deadline or a sheet that was never needed.
      // Nobody sees the reason, so it is not an error, whose stack would cost time.
      controller.abort('The read has ended');
      this.#reads.delete(current);
      if (!current.keepsSnapshot) this.#sheets.forget(conversationId);
    }
  }

  forget(conversationId: string): void {
    for (const read of this.#reads) if (read.conversationId === conversationId) read.keepsSnapshot = false;
    this.#snapshots.deleteOwnedBy(conversationId);
    this.#sheets.forget(conversationId);
  }

  close(): Promise<void> {
    this.#isClosed = true;
    for (const { controller } of this.#reads) controller.abort(failure('closed'));
    this.#snapshots.clear();
    this.#sheets.clear();
    return this.#connections.close();
  }

  #keep(url: string, read: ReadSettings, snapshot: Snapshot): void {
    if (snapshot.facts.kind === 'redirect') return;
    // A model that is told of a redirect may go on under either address.
    const urls = redirectOf(url, snapshot.facts) === 'same-site' ? [snapshot.facts.url, url] : [url];
    for (const each of urls)
      this.#snapshots.set(snapshotKey(each, read), snapshot, snapshot.byteSize, read.conversationId);
  }

  #takeSnapshot(url: string, read: ReadSettings, signal: AbortSignal): Promise<Snapshot> {
    const visit = new Visit(this.#connections, read.headers, signal);
    const downloads = new SheetDownloads(visit, this.#sheets, this.#settings, read.conversationId);
    return new PageLoader(visit, downloads, this.#settings, read).takeSnapshot(url);
  }
}

import type { KeyedQueue } from '../../core/keyed-queue.js';
import type { JsonStore } from '../../core/store.js';
import type { Grant } from '../policy/grants.js';

/** Where a request's records are, and which call it is for. */
export interface IndexedRequest {
  digest: string;
  id: string;
  callId: string;
  tool: string;
}

/**
 * What a session keeps beside its marks. Two processes that write at once may lose an entry, so nothing here may
 * restrict: losing an entry can only lead to one more question, or leave a stale record in the store.
 */
export interface IndexRecord {
  /** The latest requests, since a store cannot list its keys. */
  requests: IndexedRequest[];
  /** What a person approved for the rest of the session. */
  grants?: Grant[];
  /** The first release's grants: the fingerprints of read tools. */
  reads?: string[];
  /** The digests of the URLs that the user has typed, spent or not. */
  urls?: string[];
  /** The latest calls that were answered without running a tool. */
  refused?: string[];
  /** Whether an adapter has been shown this conversation's history. */
  historySeen?: boolean;
}

export class SessionIndex {
  readonly #records: JsonStore;
  readonly #oneAtATime: (task: () => Promise<void>) => Promise<void>;

  constructor(records: JsonStore, updates: KeyedQueue, sessionId: string) {
    this.#records = records;
    this.#oneAtATime = (task) => updates.run(sessionId, task);
  }

  async read(): Promise<IndexRecord> {
    const [record] = await this.#records.read<[IndexRecord]>(['notes']);
    return record ?? { requests: [] };
  }

  update(change: (record: IndexRecord) => Partial<IndexRecord> | Promise<Partial<IndexRecord>>): Promise<void> {
    return this.#oneAtATime(async () => {
      const record = await this.read();
      await this.#records.write({ notes: { ...record, ...(await change(record)) } });
    });
  }
}

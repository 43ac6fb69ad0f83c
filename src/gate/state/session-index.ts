import type { Grant } from '../policy/grants.js';
import type { SessionRecord } from './session-record.js';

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

export type SessionIndex = SessionRecord<IndexRecord>;

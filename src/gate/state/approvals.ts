// The life of a stored request for approval:
//
//   create ──▶ open ──answer(yes)──▶ granted ──spend──▶ spent
//                └────answer(no)───▶ denied
//
// A request is one record, found by the digest of the call, and one token named after its stage. Each step begins by
// deleting the token, so a step that fails halfway leaves a request that is spent. Any request expires.
import { sha256 } from '../../core/digest.js';
import { kept } from '../../core/maps.js';
import type { JsonStore } from '../../core/store.js';
import { fingerprintTool } from '../../tools/index.js';
import { canonicalJson, copyJson } from '../../tools/internal.js';
import { covers, type Grant } from '../policy/grants.js';
import { UNKNOWN, type Marks } from '../policy/marks.js';
import type { Entry } from '../policy/registry.js';
import type { CallTraits } from '../policy/traits.js';
import type { IndexedRequest, SessionIndex } from './session-index.js';

/** Older requests and grants are dropped, so that a model which keeps asking cannot fill the store. */
const MAX_REQUESTS = 100;
const MAX_GRANTS = 200;
/** Longer than a few requests to a store take. */
const BACK_OFF_MS = 50;

/** One call, as the person sees it. The records are the session's own, which binds it to the session too. */
export interface ShownCall {
  entry: Entry;
  callId: string;
  args: unknown;
}

export interface RequestTerms {
  /** A digest of whatever else the approval depends on, such as a hidden password or the label of a button. */
  binding?: string | undefined;
  /** What the question said that `'session'` would approve. */
  grant?: Grant | undefined;
  /** Set when no one was asked: the request only lets a call that paused itself go on. */
  unasked?: true | undefined;
}

export interface StoredRequest extends RequestTerms {
  id: string;
  expiresAt: number;
  denied?: boolean;
}

export interface FoundRequest extends StoredRequest {
  digest: string;
  stage: 'open' | 'granted' | 'denied' | 'spent';
}

const fingerprints = /* @__PURE__ */ new WeakMap<Entry, Promise<string>>();

/** It covers the risk and flags too, as they are part of what a person was told. */
function fingerprintOf(entry: Entry): Promise<string> {
  return kept(fingerprints, entry, () => fingerprintTool(entry.tool));
}

async function digestOf({ entry, callId, args }: ShownCall): Promise<string> {
  return sha256(canonicalJson([await fingerprintOf(entry), callId, args]));
}

export class Approvals {
  readonly #records: JsonStore;
  readonly #index: SessionIndex;
  readonly #timeoutMs: number;

  constructor(records: JsonStore, index: SessionIndex, timeoutMs: number) {
    this.#records = records;
    this.#index = index;
    this.#timeoutMs = timeoutMs;
  }

  /** The request for this very call, unless it has expired. */
  async find(call: ShownCall): Promise<FoundRequest | undefined> {
    const digest = await digestOf(call);
    const [request] = await this.#records.read<[StoredRequest]>([`request-${digest}`]);
    if (!request || !(Date.now() < request.expiresAt)) return undefined;
    const [open, granted, spent] = await this.#records.read([
      `open-${request.id}`,
      `granted-${request.id}`,
      `spent-${request.id}`,
    ]);
    const stage = request.denied ? 'denied' : spent ? 'spent' : granted ? 'granted' : open ? 'open' : 'spent';
    return { ...request, digest, stage };
  }

  /** Stores a new request in place of any earlier one for the call. */
  async create(call: ShownCall, terms: RequestTerms, stage: 'open' | 'granted' = 'open'): Promise<StoredRequest> {
    const digest = await digestOf(call);
    const id = crypto.randomUUID();
    const request = copyJson({ id, expiresAt: Date.now() + this.#timeoutMs, ...terms });
    await this.#index.update(async ({ requests }) => {
      const latest = [
        ...requests.slice(1 - MAX_REQUESTS),
        { digest, id, callId: call.callId, tool: call.entry.tool.name },
      ];
      if (requests.length >= MAX_REQUESTS) await this.#erase(requests.slice(0, 1 - MAX_REQUESTS), latest);
      return { requests: latest };
    });
    await this.#records.write({ [`request-${digest}`]: request, [`${stage}-${id}`]: {} });
    return request;
  }

  /** Closes an open request, and says whether this caller was the one to do so. `answer` follows. */
  close({ id }: { id: string }): Promise<boolean> {
    return this.#records.delete([`open-${id}`]);
  }

  async answer({ id, digest, expiresAt, binding }: FoundRequest, isApproved: boolean): Promise<void> {
    const denial = { id, expiresAt, denied: true, ...(binding && { binding }) };
    await this.#records.write(isApproved ? { [`granted-${id}`]: {} } : { [`request-${digest}`]: denial });
  }

  /**
   * Uses up an approval, and says whether this caller may run the call. Some stores tell several callers that they
   * deleted the same key. The second contest lets at most one of those by, which is all that safety needs. The first
   * spreads them out in time, since callers that enter a contest together can all lose it.
   */
  async spend({ id }: { id: string }): Promise<boolean> {
    if (!(await this.#records.delete([`granted-${id}`]))) return false;
    const first = await this.#contest(`entry-${id}`, `entered-${id}`);
    if (first === 'late') return false;
    if (first === 'overtaken') await new Promise((resolve) => setTimeout(resolve, BACK_OFF_MS * (1 + Math.random())));
    return (await this.#contest(`claim-${id}`, `spent-${id}`)) === 'won';
  }

  /** Lamport's splitter: in any order of reads and writes at most one caller wins, and one that is alone always does. */
  async #contest(claim: string, door: string): Promise<'won' | 'late' | 'overtaken'> {
    const caller = crypto.randomUUID();
    await this.#records.write({ [claim]: { caller } });
    const [isShut, isAnswering] = await this.#records.read([door, claim]);
    if (isShut || !isAnswering) return 'late';
    await this.#records.write({ [door]: {} });
    const [last] = await this.#records.read<[{ caller: string }]>([claim]);
    return last?.caller === caller ? 'won' : 'overtaken';
  }

  async addGrant(grant: Grant): Promise<void> {
    await this.#index.update(({ grants = [] }) => ({ grants: [...grants, grant].slice(-MAX_GRANTS) }));
  }

  /** The `'session'` answer that covers a call, if there is one. */
  async findGrant(entry: Entry, call: CallTraits, marks: Marks): Promise<Grant | undefined> {
    const { grants = [], reads = [] } = await this.#index.read();
    const hasFirstReleaseGrant = reads.length > 0 && reads.includes(await fingerprintOf(entry));
    const ofTool: Grant = { scope: call.web ? 'searches' : 'reads', source: call.source, privateSources: [UNKNOWN] };
    return [...grants, ...(hasFirstReleaseGrant ? [ofTool] : [])].find((grant) => covers(grant, call, marks));
  }

  async erase(): Promise<void> {
    await this.#erase((await this.#index.read()).requests, []);
  }

  /** A later request for the same call has taken over the record, which then stays. */
  async #erase(requests: readonly IndexedRequest[], remaining: readonly IndexedRequest[]): Promise<void> {
    const names = requests.flatMap(({ id, digest }) => [
      ...['open', 'granted', 'entry', 'entered', 'claim', 'spent'].map((token) => `${token}-${id}`),
      ...(remaining.some((other) => other.digest === digest) ? [] : [`request-${digest}`]),
    ]);
    await this.#records.delete(names);
  }
}

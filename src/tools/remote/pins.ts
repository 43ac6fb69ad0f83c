import { KeyedQueue } from '../../core/keyed-queue.js';
import { kept } from '../../core/maps.js';
import { checkStore, JsonStore, storeFailed, type Store } from '../../core/store.js';
import { isRecord } from '../json-schema.js';

/** The one definition that may go by a name. */
export interface Pin {
  fingerprint: string;
  /** A person accepted it, so it stands whatever the audit finds. */
  accepted?: true;
}

/** What is stored of one source. */
interface Pins {
  /** By the source's own name for each tool. */
  byName: Map<string, Pin>;
  /** Whether the source has a record, be it of no pins. */
  isKnown: boolean;
}

/** `permanent` is absent from a record that an earlier release wrote, which may still expire. */
type Stored = { entries?: unknown; permanent?: true };

const ownStores = /* @__PURE__ */ new WeakMap<object, Store>();
const queues = /* @__PURE__ */ new WeakMap<Store, KeyedQueue>();

/** The host's store, or else one that lasts as long as `connection`. */
export function storeFor(connection: object, store: Store | undefined): Store {
  return checkStore(store ?? kept(ownStores, connection, () => new Map()));
}

/** Lets `edit` change the pins of one source, and saves them if it did. */
export function editPins<Result>(
  store: Store,
  source: string,
  edit: (pins: Pins) => Result | Promise<Result>,
): Promise<Result> {
  return editRecord(store, 'pins', source, async (stored) => {
    const pins = { byName: new Map<string, Pin>(Object.entries(stored ?? {})), isKnown: stored !== undefined };
    const result = await edit(pins);
    return [pins.isKnown || pins.byName.size > 0 ? Object.fromEntries(pins.byName) : undefined, result];
  });
}

/** Replaces the entries of one record with those that `edit` returns. Edits take turns: in one process none is lost. */
export function editRecord<Result>(
  store: Store,
  name: string,
  source: string,
  edit: (entries: object | undefined) => Promise<[entries: object | undefined, result: Result]>,
): Promise<Result> {
  const records = new JsonStore(store, 'gate', source);
  return kept(queues, store, () => new KeyedQueue()).run(`${name}:${source}`, async () => {
    const before = await readRecord(records, name);
    const [entries, result] = await edit(before?.entries as object | undefined);
    const isSaved = before?.permanent && JSON.stringify(entries) === JSON.stringify(before.entries);
    // A pin that expired would let a changed tool be pinned afresh, with no question.
    if (entries && !isSaved) await records.write({ [name]: { entries, permanent: true } }, { permanent: true });
    return result;
  });
}

/** A missing record means "trust what you see", so it must truly be missing, and not unreadable. */
async function readRecord(records: JsonStore, name: string): Promise<Stored | undefined> {
  let [record] = await records.read<[Stored]>([name]);
  if (!record) {
    const again = await records.readVerified<[Stored]>([name]);
    if (again && !again[0]) return undefined;
    record = again?.[0];
  }
  if (isRecord(record?.entries)) return record;
  throw storeFailed('The store lost a record just written, or holds pins in another format.');
}

import { withDeadline } from './deadline.js';
import { sha256 } from './digest.js';
import { CordonError } from './errors.js';
import { badOption } from './options.js';

/** Storage that the host provides. A `Map` and a Keyv both fit. Values are plain JSON with `v: 1`. */
export interface Store {
  /** Returns the value, or undefined when there is none. May return a promise. */
  get(key: string): unknown;
  /**
   * Stores the value. Returning `false`, as Keyv does, counts as a failure. May return a promise. `ttl` is 0 for a
   * record that must never expire, and absent otherwise.
   */
  set(key: string, value: unknown, ttl?: 0): unknown;
  /** Removes the key, and says whether it was there. */
  delete(key: string): boolean | Promise<boolean>;
}

/** For a store or a log. A client that queues commands while its server is down would hold every call for ever. */
export const SERVICE_TIMEOUT_MS = 10_000;
/** SQL stores keep a key in 255 characters, their own namespace included. */
const MAX_KEY_CHARS = 200;

export function checkStore(store: Store): Store {
  const fits = (['get', 'set', 'delete'] as const).every((method) => typeof store?.[method] === 'function');
  return fits ? store : badOption('store', 'an object with get, set and delete', store);
}

/** A store in memory. It keeps the `size` records that were used last, and never more than twice as many. */
export function createMemoryStore(size: number): Store {
  let recent = new Map<string, unknown>();
  let older = new Map<string, unknown>();
  function set(key: string, value: unknown): void {
    recent.set(key, value);
    older.delete(key);
    if (recent.size >= size) [older, recent] = [recent, new Map()];
  }
  return {
    get(key) {
      const value = older.get(key);
      if (value !== undefined) set(key, value);
      return value ?? recent.get(key);
    },
    set,
    delete: (key) => recent.delete(key) || older.delete(key),
  };
}

export function storeFailed(hint: string, cause?: unknown): CordonError {
  return new CordonError('store_failed', 'The stored records could not be read or saved. Tell the user.', {
    hint,
    cause,
  });
}

/** Waits for requests to a store, and turns any failure or silence into `store_failed`. */
export async function usingStore<Result>(requests: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await withDeadline(SERVICE_TIMEOUT_MS, undefined, async () => requests());
  } catch (cause) {
    throw storeFailed('The store threw, returned false from set, or did not answer in 10 s.', cause);
  }
}

/**
 * The versioned JSON records of one owner, such as a session, under the keys `<module>:<name>:<owner>`. No name holds
 * a colon, so no owner can reach another's records. Each method is one round of requests, and throws `store_failed`.
 */
export class JsonStore {
  readonly #store: Store;
  readonly #module: string;
  readonly #owner: string;

  constructor(store: Store, module: string, owner: string) {
    this.#store = store;
    this.#module = module;
    this.#owner = owner;
  }

  async read<Values extends (object | undefined)[]>(names: readonly string[]): Promise<Partial<Values>> {
    const values = await this.#forEach(names, async (key, longKey) => {
      const value = await this.#store.get(key);
      return value ?? (longKey && (await this.#store.get(longKey))) ?? undefined;
    });
    if (values.every((value) => value === undefined || (value as { v?: unknown }).v === 1)) return values as Values;
    throw storeFailed('The store holds a record in a format that this release does not know.');
  }

  /**
   * Keyv reports a failed read as a missing record. So this also reads a record that it has just written, and resolves
   * to undefined if that one seems to be missing too.
   */
  async readVerified<Values extends (object | undefined)[]>(
    names: readonly string[],
  ): Promise<Partial<Values> | undefined> {
    const probe = `probe-${crypto.randomUUID()}`;
    await this.write({ [probe]: {} });
    const [answer, ...values] = await this.read([probe, ...names]);
    await this.delete([probe]);
    return answer && (values as Values);
  }

  /** A `permanent` record outlives the time to live that the host may have given the store. */
  async write(records: Readonly<Record<string, object>>, { permanent = false } = {}): Promise<void> {
    await this.#forEach(Object.keys(records), async (key, longKey, name) => {
      const value = { ...records[name], v: 1 };
      const answer = await (permanent ? this.#store.set(key, value, 0) : this.#store.set(key, value));
      if (answer === false) throw new Error('store.set returned false');
      if (longKey) await this.#store.delete(longKey);
    });
  }

  /** Says whether any of the records was there. */
  async delete(names: readonly string[]): Promise<boolean> {
    const answers = await this.#forEach(names, async (key, longKey) => [
      await this.#store.delete(key),
      longKey && (await this.#store.delete(longKey)),
    ]);
    return answers.flat().includes(true);
  }

  /** A key that is too long gives way to one with a digest. Earlier releases wrote the long key, so it is passed too. */
  #forEach<Answer>(
    names: readonly string[],
    request: (key: string, longKey: string | undefined, name: string) => Promise<Answer>,
  ): Promise<Answer[]> {
    const requestFor = (name: string): Promise<Answer> => {
      const key = `${this.#module}:${name}:${this.#owner}`;
      if (key.length <= MAX_KEY_CHARS) return request(key, undefined, name);
      return sha256(this.#owner).then((digest) => request(`${this.#module}#${name}:${digest}`, key, name));
    };
    return usingStore(() => Promise.all(names.map(requestFor)));
  }
}

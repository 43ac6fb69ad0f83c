/** Appends to the list that a map holds under a key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list === undefined) lists.set(key, [item]);
  else list.push(item);
}

/** Adds to a list that may not exist yet. Pushing to an empty array would reserve room for seventeen items. */
export function append<Item>(list: Item[] | undefined, item: Item): Item[] {
  if (list === undefined) return [item];
  list.push(item);
  return list;
}

/** Looks up a name that a page chose, which may be one that every object inherits. */
export function lookUp<Entry>(table: Readonly<Record<string, Entry>>, name: string): Entry | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** A map for the many nodes of a tree that have one or two children. A `Map` for each is slow to make. */
export class Children<Key extends object, Child> {
  private firstKey: Key | undefined = undefined;
  private first: Child | undefined = undefined;
  private secondKey: Key | undefined = undefined;
  private second: Child | undefined = undefined;
  private rest: Map<Key, Child> | undefined = undefined;

  get(key: Key): Child | undefined {
    return key === this.firstKey ? this.first : key === this.secondKey ? this.second : this.rest?.get(key);
  }

  /** The key must be new. */
  set(key: Key, child: Child): void {
    if (this.firstKey === undefined) {
      this.firstKey = key;
      this.first = child;
    } else if (this.secondKey === undefined) {
      this.secondKey = key;
      this.second = child;
    } else {
      (this.rest ??= new Map()).set(key, child);
    }
  }
}

const ARENA_BYTES = 24 * 1024;

/**
 * Cuts the small tables of one page from one buffer, and gives those that do not fit a buffer of their own. A buffer
 * costs more to allocate and free than a small table costs to fill. Every table starts as zeros.
 */
export class Arena {
  private readonly buffer = new ArrayBuffer(ARENA_BYTES);
  private used = 0;

  ints(length: number): Int32Array {
    const start = this.reserve(length * 4);
    return start < 0 ? new Int32Array(length) : new Int32Array(this.buffer, start, length);
  }

  bytes(length: number): Uint8Array {
    const start = this.reserve(length);
    return start < 0 ? new Uint8Array(length) : new Uint8Array(this.buffer, start, length);
  }

  /** Where the bytes start, which is at a multiple of four, or -1 if they do not fit. */
  private reserve(byteCount: number): number {
    const start = this.used;
    if (start + byteCount > ARENA_BYTES) return -1;
    this.used = (start + byteCount + 3) & ~3;
    return start;
  }
}

/** A list of 32-bit integers that grows. The garbage collector never has to look inside it. */
export class IntList {
  /** Replaced when the list grows. What lies past `length` is zero until it has been used. */
  items: Int32Array;
  length = 0;

  constructor(capacity: number, arena?: Arena) {
    this.items = arena?.ints(capacity) ?? new Int32Array(capacity);
  }

  push(item: number): void {
    if (this.length === this.items.length) this.items = resized(this.items, this.length * 4 + 16);
    this.items[this.length++] = item;
  }

  /** Makes room for `count` more items, and returns the index of the first. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.items.length) this.items = resized(this.items, this.length * 4);
    return start;
  }
}

/** A longer copy. Copying is what costs: the system supplies no memory for the part that is never used. */
export function resized(items: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(length);
  larger.set(items);
  return larger;
}

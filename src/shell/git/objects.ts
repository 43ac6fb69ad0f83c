// Reads git's objects, loose or packed. The layouts are in gitformat-pack(5).
import fs from 'node:fs';
import path from 'node:path';
import { inflateSync } from 'node:zlib';
import { countLookups, listFolder, readRange, readSettings } from '../disk/paths.js';
import { doubt, Doubt, type Scope } from '../findings.js';

export interface GitObject {
  /** `commit`, `tree`, `blob` or `tag`. */
  type: string;
  content: Buffer;
}

interface Pack {
  file: string;
  index: Buffer;
  count: number;
  /** By offset. Many objects are stored as changes to the same few. */
  unpacked: Map<number, GitObject>;
}

export const HASH_BYTES = 20;
const INDEX_VERSION_2 = 'ff744f6300000002';
/** The hashes follow the header and 256 running totals, the last of which is the number of objects. */
const HASHES_START = 8 + 256 * 4;
const PACKED_TYPES: Readonly<Record<number, string>> = { 1: 'commit', 2: 'tree', 3: 'blob', 4: 'tag' };
const DELTA_BY_OFFSET = 6;
const DELTA_BY_HASH = 7;
const MAX_OBJECT_BYTES = 32 * 2 ** 20;
/** These two bound the time and the memory that one command's history may take. */
const LOOKUPS_PER_OBJECT = 4;
const BYTES_PER_LOOKUP = 500;

export class ObjectStore {
  readonly #scope: Scope;
  readonly #folder: string;
  #packList: Pack[] | undefined;

  constructor(scope: Scope, gitDir: string) {
    this.#scope = scope;
    this.#folder = path.join(gitDir, 'objects');
  }

  /** Throws a `Doubt` if the object is missing or damaged. */
  read(hash: string): GitObject {
    try {
      for (const pack of this.#packs()) {
        const position = firstFrom(pack, hash);
        if (hashAt(pack, position) === hash) return this.#unpack(pack, offsetAt(pack, position));
      }
      const file = path.join(this.#folder, hash.slice(0, 2), hash.slice(2));
      const loose = this.#inflate(readSettings(this.#scope, file) ?? unreadable());
      return { type: loose.toString('latin1', 0, loose.indexOf(' ')), content: loose.subarray(loose.indexOf(0) + 1) };
    } catch (error) {
      if (error instanceof Doubt) throw error;
      return unreadable();
    }
  }

  /** The hash that starts with these digits, if there is only one. */
  complete(start: string): string | undefined {
    const folder = path.join(this.#folder, start.slice(0, 2));
    const loose = fs.existsSync(folder) ? listFolder(this.#scope, folder) : [];
    const hashes = [
      ...loose.map(({ name }) => start.slice(0, 2) + name),
      ...this.#packs().flatMap((pack) => [0, 1].map((next) => hashAt(pack, firstFrom(pack, start) + next))),
    ];
    const [only, ...others] = new Set(hashes.filter((hash) => hash.startsWith(start)));
    return others.length === 0 ? only : undefined;
  }

  #packs(): Pack[] {
    const folder = path.join(this.#folder, 'pack');
    return (this.#packList ??= (fs.existsSync(folder) ? listFolder(this.#scope, folder) : [])
      .filter(({ name }) => name.endsWith('.idx'))
      .map(({ name }) => {
        const index = readSettings(this.#scope, path.join(folder, name)) ?? unreadable();
        if (index.length < HASHES_START || index.toString('hex', 0, 8) !== INDEX_VERSION_2) unreadable();
        const file = path.join(folder, name.replace(/idx$/, 'pack'));
        return { file, index, count: index.readUInt32BE(HASHES_START - 4), unpacked: new Map() };
      }));
  }

  #unpack(pack: Pack, offset: number): GitObject {
    const known = pack.unpacked.get(offset);
    if (known) return known;
    const header = new ByteReader(readRange(pack.file, offset, 64));
    const first = header.byte();
    const kind = (first >> 4) & 7;
    const size = (first & 15) + (first & 0x80 ? header.size() * 16 : 0);
    if (size > MAX_OBJECT_BYTES) unreadable();
    let base: GitObject | undefined;
    if (kind === DELTA_BY_OFFSET) base = this.#unpack(pack, offset - header.distance());
    if (kind === DELTA_BY_HASH) base = this.read(header.take(HASH_BYTES).toString('hex'));
    // The compressed length is not stored, but it is never much above the plain one.
    const data = this.#inflate(readRange(pack.file, offset + header.at, size + (size >> 3) + 128));
    const object = base
      ? { type: base.type, content: this.#applyDelta(base.content, new ByteReader(data)) }
      : { type: PACKED_TYPES[kind] ?? unreadable(), content: data };
    pack.unpacked.set(offset, object);
    return object;
  }

  /** A delta is a list of steps, each of which either copies a range of the base or inserts new bytes. */
  #applyDelta(base: Buffer, delta: ByteReader): Buffer {
    const [baseSize, size] = [delta.size(), delta.size()];
    if (baseSize !== base.length || size > MAX_OBJECT_BYTES) unreadable();
    this.#count(size);
    const result = Buffer.alloc(size);
    for (let filled = 0; filled < size;) {
      const step = delta.byte();
      if (step & 0x80) {
        const start = delta.sparseNumber(step & 15);
        filled += base.copy(result, filled, start, start + (delta.sparseNumber((step >> 4) & 7) || 0x10000));
      } else {
        filled += delta.take(step).copy(result, filled);
      }
    }
    return result;
  }

  #inflate(compressed: Buffer): Buffer {
    const plain = inflateSync(compressed, { maxOutputLength: MAX_OBJECT_BYTES });
    this.#count(plain.length);
    return plain;
  }

  #count(bytes: number): void {
    countLookups(this.#scope, LOOKUPS_PER_OBJECT + bytes / BYTES_PER_LOOKUP);
  }
}

/** Reads the forms in which a pack stores numbers. It throws at the end of the bytes. */
class ByteReader {
  readonly #bytes: Buffer;
  at: number = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  byte(): number {
    return this.#bytes.readUInt8(this.at++);
  }

  take(length: number): Buffer {
    return this.#bytes.subarray(this.at, (this.at += length));
  }

  /** Seven bits in each byte, with the lowest first. */
  size(): number {
    const byte = this.byte();
    return byte & 0x80 ? (byte & 0x7f) + this.size() * 128 : byte;
  }

  /** Seven bits in each byte, with the highest first, and one added for each further byte. */
  distance(higher: number = 0): number {
    const byte = this.byte();
    const sum = higher * 128 + (byte & 0x7f);
    return byte & 0x80 ? this.distance(sum + 1) : sum;
  }

  /** One byte for each bit that is set in `present`, with the lowest first. The other bytes are zero. */
  sparseNumber(present: number): number {
    return present === 0 ? 0 : (present & 1 ? this.byte() : 0) + this.sparseNumber(present >> 1) * 256;
  }
}

function hashAt({ index, count }: Pack, position: number): string {
  const start = HASHES_START + position * HASH_BYTES;
  return position < count ? index.toString('hex', start, start + HASH_BYTES) : '';
}

/** The position of the first hash that does not sort before `start`. */
function firstFrom(pack: Pack, start: string): number {
  let [low, high] = [0, pack.count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (hashAt(pack, middle) < start) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The offsets follow the hashes and their checksums. One of 2 GiB or more is a position in a further table. */
function offsetAt({ index, count }: Pack, position: number): number {
  const table = HASHES_START + count * (HASH_BYTES + 4);
  const offset = index.readUInt32BE(table + position * 4);
  return offset < 2 ** 31 ? offset : Number(index.readBigUInt64BE(table + count * 4 + (offset - 2 ** 31) * 8));
}

export function unreadable(): never {
  return doubt("A part of git's history is missing, damaged or too large to check.");
}

import { isRecord } from '../json-schema.js';

/** Thrown for a value whose contents cannot be had at once, such as a stream. */
export class UnreadableValue extends TypeError {
  readonly typeName: string;

  constructor(value: object) {
    const name: unknown = value.constructor?.name || Reflect.get(value, Symbol.toStringTag);
    const typeName = typeof name === 'string' && /^\w{1,40}$/.test(name) ? name : 'object';
    super(`A ${typeName} has no JSON form`);
    this.typeName = typeName;
  }
}

/** Output is cut at this depth in any case. */
const MAX_DEPTH = 1000;

/**
 * Replaces what `JSON.stringify` would write as `{}`, such as a Map, a Set or an Error, with its contents. A value
 * that needs no change is returned as it is.
 */
export function toPlainData(root: unknown, describeError: (error: Error) => string): unknown {
  const ancestors = new Set<object>();

  function convert(value: unknown): unknown {
    if (typeof value === 'bigint') return String(value);
    if (!isRecord(value) || ancestors.size > MAX_DEPTH) return value;
    if (ancestors.has(value)) throw new TypeError('A value that contains itself has no JSON form');
    if (value instanceof Error) return { name: value.name, message: describeError(value) };
    if (typeof value.toJSON === 'function') return value;
    ancestors.add(value);
    const converted = convertMembers(contentsOf(value));
    ancestors.delete(value);
    return converted;
  }

  function convertMembers(value: unknown): unknown {
    if (!isRecord(value)) return value;
    const members = Object.values(value);
    const converted = members.map(convert);
    if (converted.every((member, index) => Object.is(member, members[index]))) return value;
    return Array.isArray(value)
      ? converted
      : Object.fromEntries(Object.keys(value).map((key, at) => [key, converted[at]]));
  }

  return convert(root);
}

function contentsOf(value: object): unknown {
  if (Array.isArray(value)) return value;
  if (Symbol.asyncIterator in value) throw new UnreadableValue(value);
  const tag = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (tag === 'Object' || tag === 'Module') return value;
  if (tag === 'RegExp') return (value as RegExp).toString();
  if (tag === 'String' || tag === 'Number' || tag === 'Boolean') return value.valueOf();
  if (tag === 'Set' || (ArrayBuffer.isView(value) && tag !== 'DataView')) return [...(value as Iterable<unknown>)];
  if (tag === 'Map' || tag === 'Headers' || tag === 'URLSearchParams') {
    const entries = [...(value as Iterable<[unknown, unknown]>)];
    const names = new Set(entries.map(([key]) => key).filter((key) => typeof key === 'string'));
    return names.size === entries.length ? Object.fromEntries(entries) : entries;
  }
  if (tag === 'Blob' || tag === 'File' || Object.keys(value).length === 0) throw new UnreadableValue(value);
  return value;
}

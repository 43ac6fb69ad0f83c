import { escapeUnits } from '../../text/internal.js';
import { isRecord } from '../json-schema.js';

/** Where a value is in a definition. */
export interface Place {
  parent: Place | undefined;
  key: string | number;
  /** The field of the definition that it is in, such as `inputSchema`. */
  field: string;
}

/** Calls `visit` with every key and every string in a definition, outermost first. An object is entered once. */
export function walkStrings(definition: object, visit: (text: string, place: Place, isKey: boolean) => void): void {
  const seen = new Set<object>();
  // A queue and no recursion, because a stranger chooses the depth.
  const queue: [object, Place | undefined][] = [[definition, undefined]];
  for (const [container, parent] of queue) {
    for (const key of Array.isArray(container) ? container.keys() : Object.keys(container)) {
      const value = (container as Record<string, unknown>)[key];
      const place = { parent, key, field: parent?.field ?? String(key) };
      if (typeof key === 'string') visit(key, place, true);
      if (typeof value === 'string') visit(value, place, false);
      else if (isRecord(value) && !seen.has(value)) {
        seen.add(value);
        queue.push([value, place]);
      }
    }
  }
}

const MAX_PATH_KEYS = 24;
const MAX_KEY_CHARS = 64;

/** A place as `inputSchema.properties["a b"].enum[0]`, in printable ASCII. A very deep one loses its middle. */
export function formatPath(place: Place): string {
  let path = '';
  let at = place;
  for (let keys = 0; at.parent; at = at.parent, keys++) {
    if (keys === MAX_PATH_KEYS) return `${formatKey(place.field)}[...]${path}`.replace(/^\./, '');
    path = formatKey(at.key) + path;
  }
  return (formatKey(at.key) + path).replace(/^\./, '');
}

function formatKey(key: string | number): string {
  if (typeof key === 'number') return `[${key}]`;
  const shown = key.length > MAX_KEY_CHARS ? `${key.slice(0, MAX_KEY_CHARS)}...` : key;
  if (/^[\w$-]+$/.test(shown)) return `.${shown}`;
  // Brackets are escaped too, so that a path never repeats a chat-template token.
  const escaped = shown.replace(/[^ -~]|["\\<>[\]]/g, escapeUnits);
  return `["${escaped}"]`;
}

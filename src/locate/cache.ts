import { getDomain } from 'tldts';
import { kept } from '../core/maps.js';
import { createMemoryStore, usingStore, type Store } from '../core/store.js';
import { hostOf } from './site.js';

/** What the model said of one target on one page of a site. */
export interface CachedAnswer {
  target: string;
  /** The page's path, with the parts that look like ids masked. */
  path: string;
  /** Null records that the model found nothing. */
  selector: string | null;
  /** A digest of the element's description or, for a miss, of the list that the model saw. */
  digest?: string;
  /** When a miss expires, in milliseconds since the epoch. */
  until?: number;
}

const MAX_ANSWERS = 24;
const MAX_SITES_IN_MEMORY = 1000;

/** Shops under a shared suffix such as myshopify.com are separate sites. An address or a bare name keeps its port. */
export function cacheKey(url: URL, targetNames: readonly string[]): string {
  const site = getDomain(hostOf(url), { allowPrivateDomains: true }) ?? url.host;
  return `locate:${targetNames.join(',')}:${site}`;
}

/** A checkout's path often holds a session token, which must not be stored. */
export function maskedPath(url: URL): string {
  return url.pathname
    .replace(/[^/]+/g, (part) => (part.length > 16 || /[^a-z._-]/.test(part) ? '*' : part))
    .slice(0, 200);
}

/** FNV-1a. Digits are left out, so that a new price or count does not look like a new page. */
export function digestOf(text: string): string {
  let hash = 0x811c9dc5;
  for (const character of text.replace(/[\d\s.,]+/g, ''))
    hash = Math.imul(hash ^ character.codePointAt(0)!, 0x01000193);
  return (hash >>> 0).toString(36);
}

function isAnswer(value: Partial<CachedAnswer> | null): value is CachedAnswer {
  return typeof value?.target === 'string' && (typeof value.selector === 'string' || value.selector === null);
}

/** A record of another version or shape reads as empty. */
export async function readAnswers(store: Store, key: string): Promise<CachedAnswer[]> {
  const record = (await usingStore(() => store.get(key))) as { v?: unknown; answers?: unknown } | null | undefined;
  return record?.v === 1 && Array.isArray(record.answers) ? record.answers.slice(0, MAX_ANSWERS).filter(isAnswer) : [];
}

/** Takes the answers newest first. */
export async function writeAnswers(store: Store, key: string, answers: readonly CachedAnswer[]): Promise<void> {
  await usingStore(async () => {
    if (answers.length === 0) await store.delete(key);
    else if ((await store.set(key, { v: 1, answers: answers.slice(0, MAX_ANSWERS) })) === false) {
      throw new Error('store.set returned false');
    }
  });
}

const memoryStores = /* @__PURE__ */ new WeakMap<object, Store>();

/** The default store: bounded, and shared by every search that uses the same model function. */
export function memoryStoreFor(owner: object): Store {
  return kept(memoryStores, owner, () => createMemoryStore(MAX_SITES_IN_MEMORY));
}

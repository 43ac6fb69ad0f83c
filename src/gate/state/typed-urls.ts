// Each URL that the user types leaves a token, which its first opening takes. The index remembers the URL for good,
// so that telling the gate the same message again does not bring a spent URL back. Only digests are stored, since a
// URL may hold a secret.
import { sha256 } from '../../core/digest.js';
import type { JsonStore } from '../../core/store.js';
import { addressOf, findUrls, spellingsOf } from '../policy/urls.js';
import type { SessionIndex } from './session-index.js';

/** Further URLs ask like any other. */
const MAX_URLS_PER_MESSAGE = 100;
const MAX_URLS = 1000;

async function digestOf(text: string): Promise<string> {
  return (await sha256(text)).slice(0, 32);
}

export class TypedUrls {
  readonly #records: JsonStore;
  readonly #index: SessionIndex;

  constructor(records: JsonStore, index: SessionIndex) {
    this.#records = records;
    this.#index = index;
  }

  async add(message: string): Promise<void> {
    const typed = findUrls(message).slice(0, MAX_URLS_PER_MESSAGE);
    if (typed.length === 0) return;
    const tokens: Record<string, object> = {};
    await this.#index.update(async ({ urls = [] }) => {
      const seen = new Set(urls);
      for (const url of typed) {
        const digest = await digestOf(addressOf(url)!);
        if (seen.has(digest) || seen.size >= MAX_URLS) continue;
        seen.add(digest);
        tokens[`url-${digest}`] = { spellings: await Promise.all(spellingsOf(url).map(digestOf)) };
      }
      return { urls: [...seen] };
    });
    await this.#records.write(tokens);
  }

  /** The name of the token for this exact text, if the user typed it and it has not been opened since. */
  async find(url: string): Promise<string | undefined> {
    const address = addressOf(url);
    if (!address) return undefined;
    const name = `url-${await digestOf(address)}`;
    const [token] = await this.#records.read<[{ spellings: string[] }]>([name]);
    return token?.spellings.includes(await digestOf(url)) ? name : undefined;
  }

  /** Says whether this caller got the token. */
  spend(name: string): Promise<boolean> {
    return this.#records.delete([name]);
  }

  async erase(): Promise<void> {
    const { urls = [] } = await this.#index.read();
    await this.#records.delete(urls.map((digest) => `url-${digest}`));
  }
}

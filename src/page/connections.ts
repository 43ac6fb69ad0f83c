import { Fetcher, type FetchSettings } from '../fetch/internal.js';
import { isListedAddress, judgeAddresses, judgeUrl } from '../url/internal.js';

/** Each read has a deadline of its own, which reaches its requests through their signal. This is the longest timer. */
const NO_DEADLINE_MS = 2 ** 31 - 1;

/** The connections of one reader. */
export class Connections {
  readonly general: Fetcher;
  /** For credentials over `http:`. It reaches only `allowAddresses`, even if a name changes its answer. */
  readonly listedOnly: Fetcher;
  readonly #settings: FetchSettings;

  constructor(settings: FetchSettings) {
    const { policy } = (this.#settings = { ...settings, timeoutMs: NO_DEADLINE_MS });
    const { resolve: resolveAll } = policy;
    const resolve = async (name: string): Promise<string[]> =>
      (await resolveAll(name)).filter((address) => isListedAddress(policy, address));
    this.general = new Fetcher(this.#settings);
    this.listedOnly = new Fetcher({ ...this.#settings, policy: { ...policy, resolve } });
  }

  /** Whether every address of a URL's host is on a private network that `allowAddresses` lists. */
  async isListed(url: string): Promise<boolean> {
    const { policy, proxy } = this.#settings;
    const target = judgeUrl(policy, url);
    if (!target.safe || policy.allowAddresses.length === 0 || (proxy?.remoteDns && !target.isAddress)) return false;
    const verdict = await judgeAddresses(policy, target);
    return verdict.safe && verdict.addresses.every((address) => isListedAddress(policy, address));
  }

  async close(): Promise<void> {
    await Promise.all([this.general.close(), this.listedOnly.close()]);
  }
}

import { KeyedQueue } from '../core/keyed-queue.js';
import { kept } from '../core/maps.js';
import type { Store } from '../core/store.js';

/** The model's replies by the digest of the prompt, kept while searches of a site overlap. */
export type Replies = Map<string, number[] | undefined>;

/** Runs the searches of one site one after another, so that the later ones find the first one's answer. */
class SiteQueue {
  readonly #queue = new KeyedQueue();
  readonly #active = new Map<string, { searches: number; replies: Replies }>();

  async run(key: string, search: (replies: Replies) => Promise<void>): Promise<void> {
    const site = this.#active.get(key) ?? { searches: 0, replies: new Map() };
    this.#active.set(key, site);
    site.searches++;
    try {
      await this.#queue.run(key, () => search(site.replies));
    } finally {
      if (--site.searches === 0) this.#active.delete(key);
    }
  }
}

const queues = /* @__PURE__ */ new WeakMap<Store, SiteQueue>();

export function siteQueueOf(store: Store): SiteQueue {
  return kept(queues, store, () => new SiteQueue());
}

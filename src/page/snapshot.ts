import type { PageBody } from './document/body.js';
import { byteSizeOf, type PageText } from './page-text.js';

/** What is needed to write a page's text again with the other value of `expand`, without any request. */
export interface PageSource {
  byteSize: number;
  render(expand: boolean, signal: AbortSignal): Promise<PageText>;
}

/** How the request for a page went. */
export interface PageFacts {
  /** The address after redirects, without a fragment. */
  url: string;
  status: number;
  /** `'redirect'` is a redirect to another host that was not followed. Its text says where it leads. */
  kind: PageBody['kind'] | 'redirect';
  /** The fragment that the last redirect named, with its `#`, or ''. */
  redirectHash: string;
  hasMissingFrames: boolean;
  withheldCredentials: boolean;
}

/** A page as it was at one moment, so that all its parts fit together. */
export class Snapshot {
  readonly facts: PageFacts;
  readonly #takenAt = Date.now();
  readonly #texts: Map<boolean, PageText>;
  /** Dropped once it has nothing more to give. */
  #source: PageSource | undefined;

  constructor(facts: PageFacts, text: PageText, isExpanded: boolean, source: PageSource | undefined) {
    this.facts = facts;
    this.#texts = new Map([[isExpanded, text]]);
    if (source && (isExpanded || text.collapsed > 0)) this.#source = source;
    else this.#texts.set(!isExpanded, text);
  }

  get ageMs(): number {
    return Date.now() - this.#takenAt;
  }

  get byteSize(): number {
    return [...new Set(this.#texts.values())].reduce(
      (sum, text) => sum + byteSizeOf(text),
      this.#source?.byteSize ?? 0,
    );
  }

  has(expand: boolean): boolean {
    return this.#texts.has(expand);
  }

  async text(expand: boolean, signal: AbortSignal): Promise<PageText> {
    if (!this.#texts.has(expand)) {
      this.#texts.set(expand, await this.#source!.render(expand, signal));
      this.#source = undefined;
    }
    return this.#texts.get(expand)!;
  }
}

// What a page's Content Security Policy says about its styles. A style that a browser blocks must not count here:
// it could bring back, for the model alone, text that the other styles hide.
import { refuseAsTooComplex, splitOnSpace, type MetaTag } from '../../html/internal.js';
import { SourceList } from './source-list.js';

/** Every style is checked against every policy. Real pages have up to three, of a few kilobytes. */
const MAX_POLICIES = 64;
const MAX_POLICY_CHARS = 256 * 1024;
/** How many different inline styles may be checked against a policy's hashes. */
const MAX_HASHED_STYLES = 20_000;

export interface Policy {
  elements: SourceList | undefined;
  attributes: SourceList | undefined;
  base: SourceList | undefined;
  upgradesRequests: boolean;
}

function parsePolicy(text: string, self: URL): Policy {
  const directives = new Map<string, string[]>();
  for (const directive of text.split(';')) {
    const [name = '', ...sources] = splitOnSpace(directive);
    if (!directives.has(name.toLowerCase())) directives.set(name.toLowerCase(), sources);
  }
  const firstOf = (...names: string[]): SourceList | undefined => {
    const sources = names.map((name) => directives.get(name)).find(Boolean);
    return sources && new SourceList(sources, self);
  };
  return {
    elements: firstOf('style-src-elem', 'style-src', 'default-src'),
    attributes: firstOf('style-src-attr', 'style-src', 'default-src'),
    base: firstOf('base-uri'),
    upgradesRequests: directives.has('upgrade-insecure-requests'),
  };
}

export function policiesAllow(policies: readonly Policy[], url: URL, nonce: string, isRedirected: boolean): boolean {
  return policies.every(({ elements }) => elements?.allowsUrl(url, nonce, isRedirected) ?? true);
}

/** The policies of one page: those of its header, and of each `<meta>` in its head for what comes after it. */
export class ContentSecurity {
  /** Each place from which more policies hold, with all that hold from there on. */
  readonly #steps: { order: number; policies: readonly Policy[] }[] = [{ order: -Infinity, policies: [] }];
  readonly #hashedVerdicts = new Map<string, boolean>();

  constructor(header: string, metaTags: readonly MetaTag[], pageUrl: URL) {
    const metas = metaTags.filter(({ httpEquiv, inHead }) => httpEquiv === 'content-security-policy' && inHead);
    const seen = new Set(['']);
    let chars = 0;
    for (const { content, order } of [{ content: header, order: -Infinity }, ...metas]) {
      if (seen.has(content)) continue;
      seen.add(content);
      const earlier = this.#steps.at(-1)!.policies;
      const texts = content.split(',', MAX_POLICIES + 1);
      if ((chars += content.length) > MAX_POLICY_CHARS || earlier.length + texts.length > MAX_POLICIES) {
        refuseAsTooComplex('its Content Security Policy is too long');
      }
      this.#steps.push({ order, policies: [...earlier, ...texts.map((text) => parsePolicy(text, pageUrl))] });
    }
  }

  /** `nonce` is that of a `<style>`, and undefined for a style attribute. */
  allowsInline(css: string, nonce: string | undefined, order: number): boolean {
    const policies = this.policiesAt(order);
    const listOf = (policy: Policy): SourceList | undefined =>
      nonce === undefined ? policy.attributes : policy.elements;
    const judge = (): boolean => policies.every((policy) => listOf(policy)?.allowsInline(css, nonce) ?? true);
    if (!policies.some((policy) => listOf(policy)?.hasHashes)) return judge();
    const key = JSON.stringify([policies.length, nonce, css]);
    const verdict = this.#hashedVerdicts.get(key) ?? judge();
    if (this.#hashedVerdicts.set(key, verdict).size > MAX_HASHED_STYLES) {
      refuseAsTooComplex('it has too many inline styles to check against its Content Security Policy');
    }
    return verdict;
  }

  /** The policies that hold for the element at this place in the document. */
  policiesAt(order: number): readonly Policy[] {
    return this.#steps.findLast((step) => step.order < order)!.policies;
  }
}

import type { PageBox } from './box.js';

/** A longer target is left out: cut short, it would lead elsewhere. */
const MAX_LINK_CHARS = 500;

/** The base is parsed again for each link, which is slow if it has an international host. */
export function stepsPerLink(base: string = ''): number {
  return 48 + (base.includes('xn--') ? 4 * base.length : base.length >> 3);
}

/** The http(s) address that a link leads to, with nothing in it that could end a Markdown link. */
export function linkTarget(link: PageBox, base: string | undefined): string | undefined {
  const href = link.attribute('href');
  if (href === undefined || href.length > MAX_LINK_CHARS || href.startsWith('#') || !URL.canParse(href, base))
    return undefined;
  const target = new URL(href, base).href.replace(/^(https?:\/\/)[^/]*@/, '$1');
  if (!/^https?:/.test(target)) return undefined;
  const escaped = target.replace(/[()\\`|]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  return escaped.length > MAX_LINK_CHARS ? undefined : escaped;
}

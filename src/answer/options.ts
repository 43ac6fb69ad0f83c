import { checkCallback, checkKeys, checkStrings } from '../core/options.js';
import { normalizeUrl, parseUrl } from './urls.js';

/** Something in an answer that was made inert. */
export interface RemovedAddress {
  /** What it would have been. `html` is a tag that could load or link to something. */
  kind: 'image' | 'link' | 'html';
  /** The address as the model wrote it, or the start of the tag. It may hold private data. */
  url: string;
}

/** Options of {@link cleanAnswer} and {@link cleanAnswerStream}. With none, no address is live. */
export interface CleanAnswerOptions {
  /** Hosts that images may load from, such as `cdn.example.com`, `*.example.com` or `localhost:3000`. */
  imageHosts?: readonly string[] | undefined;
  /** Hosts that links may lead to, written in the same way. */
  linkHosts?: readonly string[] | undefined;
  /** Exact URLs that links may lead to. They never allow an image. */
  knownUrls?: Iterable<string> | undefined;
  /** Called for each address that is made inert. */
  onRemove?: ((removed: RemovedAddress) => void) | undefined;
}

/** Says which addresses may stay live. */
export interface AllowList {
  /** Whether nothing is allowed, so that no link needs a closer look. */
  isEmpty: boolean;
  allows(kind: 'image' | 'link', address: string): boolean;
}

/** Returns the hosts as `URL.host` spells them. A pattern keeps only its leading dot. */
function checkHosts(name: string, hosts: readonly string[] = []): string[] {
  return checkStrings(name, hosts).map((host) => {
    const isPattern = host.startsWith('*.');
    const url = /[/?#]/.test(host) ? undefined : parseUrl(`https://${host.slice(isPattern ? 2 : 0)}`);
    if (!url) throw new TypeError(`each of ${name} must be a host, such as example.com or *.example.com`);
    return isPattern ? `.${url.host}` : url.host;
  });
}

export function toAllowList(options: CleanAnswerOptions): AllowList {
  checkKeys('options', options, ['imageHosts', 'linkHosts', 'knownUrls', 'onRemove']);
  checkCallback('onRemove', options.onRemove);
  const hosts = {
    image: checkHosts('imageHosts', options.imageHosts),
    link: checkHosts('linkHosts', options.linkHosts),
  };
  const { knownUrls = [] } = options;
  const listed = checkStrings('knownUrls', typeof knownUrls === 'object' ? [...knownUrls] : (knownUrls as never));
  // Most answers hold no link, and a session may know thousands of URLs.
  let known: Set<string> | undefined;
  return {
    isEmpty: hosts.image.length + hosts.link.length + listed.length === 0,
    allows(kind, address) {
      const url = parseUrl(address);
      if (!url) return false;
      if (hosts[kind].some((host) => (host.startsWith('.') ? url.host.endsWith(host) : url.host === host))) return true;
      return (
        kind === 'link' &&
        (listed.includes(url.href) || (known ??= new Set(listed.flatMap(normalizeUrl))).has(url.href))
      );
    },
  };
}

/** Also allows links to the normalised URLs that pass `isKnown`. */
export function withKnownUrls(allowList: AllowList, isKnown: (url: string) => boolean): AllowList {
  return {
    isEmpty: false,
    allows(kind, address) {
      const url = kind === 'link' ? parseUrl(address) : undefined;
      return (url !== undefined && isKnown(url.href)) || allowList.allows(kind, address);
    },
  };
}

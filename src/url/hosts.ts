import { type Address, parseAddress } from './address.js';
import { loadTldts } from './load-tldts.cjs';
import { LOCAL_SUFFIXES } from './local-names.js';
import { behindNat64 } from './public-address.js';

/** Canonical hosts. A wildcard is kept as its suffix with the leading dot, which no host has. */
export type HostList = ReadonlySet<string>;

/** A URL's `hostname` without the brackets of an IPv6 address. */
export function unbracket(hostname: string): string {
  return hostname.startsWith('[') ? hostname.slice(1, -1) : hostname;
}

/** One spelling for each address. */
export function addressKey(address: Address): string {
  return behindNat64(address).toString();
}

/** One spelling for each name. The URL parser has already normalised its case and its IDN form. */
export function nameKey(hostname: string): string {
  return hostname.endsWith('.') ? hostname.slice(0, -1) : hostname;
}

/** Whether DNS could hold the name: at most 253 characters, and no empty label. */
export function isWellFormedName(name: string): boolean {
  return name.length <= 253 && /^[^.]+(?:\.[^.]+)*$/.test(name);
}

export function hasHost(list: HostList, key: string): boolean {
  if (list.has(key)) return true;
  for (let dot = key.indexOf('.'); dot !== -1; dot = key.indexOf('.', dot + 1)) {
    if (list.has(key.slice(dot))) return true;
  }
  return false;
}

/** Whether a name can only be meant for a private network, by its look alone. */
export function isLocalName(name: string): boolean {
  return !name.includes('.') || hasLocalSuffix(name);
}

function hasLocalSuffix(name: string): boolean {
  return LOCAL_SUFFIXES.some((suffix) => `.${name}`.endsWith(`.${suffix}`));
}

/** The registrable domain of a name, such as `example.co.uk`. An IP address has none. */
export function siteOf(hostname: string): string | null {
  return loadTldts().parse(hostname, { allowPrivateDomains: true }).domain;
}

/** Whether anybody can get a name directly under this one, as under `co.uk` or `github.io`. */
function isPublicSuffix(name: string): boolean {
  // Asking about a child also finds the list's own wildcard rules, such as `*.compute.amazonaws.com`.
  const { publicSuffix, isIcann, isPrivate } = loadTldts().parse(`any-name.${name}`, { allowPrivateDomains: true });
  return Boolean(isIcann || isPrivate) && publicSuffix!.length >= name.length && !hasLocalSuffix(name);
}

/** The list's form of one entry, or undefined if it is more than a host: a URL, or a host with a port. */
function parseEntry(entry: string): string | undefined {
  const isWildcard = entry.startsWith('*.');
  const host = isWildcard ? entry.slice(2) : entry;
  let address = parseAddress(host.replace(/^\[(.*)\]$/, '$1'));
  if (!address) {
    if (/[\s/\\:@?#]/.test(host) || !URL.canParse(`http://${host}`)) return undefined;
    const name = nameKey(new URL(`http://${host}`).hostname);
    address = parseAddress(name);
    if (!address) return isWellFormedName(name) && !/[*,;]/.test(name) ? (isWildcard ? `.${name}` : name) : undefined;
  }
  return isWildcard ? undefined : addressKey(address);
}

export function parseHostList(option: 'allowHosts' | 'denyHosts', entries: readonly string[]): HostList {
  const keys = entries.map((entry, i) => {
    const key = parseEntry(entry);
    if (key === undefined) {
      throw new TypeError(
        `${option}[${i}] must be a host such as example.com or *.example.com, with no scheme, port or path`,
      );
    }
    if (option === 'allowHosts' && key.startsWith('.') && isPublicSuffix(key.slice(1))) {
      throw new TypeError(
        `${option}[${i}] is *${key}, a public suffix under which anybody can get a name: list the hosts`,
      );
    }
    return key;
  });
  return new Set(keys);
}

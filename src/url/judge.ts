// A URL is judged in two steps. `judgeUrl` needs no network and comes first, so that a refused name never leaves the
// machine in a DNS query. `judgeAddresses` then resolves the name. Whoever connects must use the addresses it returns.
import { type Address, bitsOf, inRanges, inTable, parseAddress } from './address.js';
import { addressKey, hasHost, isLocalName, isWellFormedName, nameKey, unbracket } from './hosts.js';
import type { CompiledPolicy } from './policy.js';
import { BAD_PORTS } from './ports.js';
import { isCloudMetadata, isPublic } from './public-address.js';
import { FAKE_IP, LINK_LOCAL_IPV6 } from './ranges.js';
import { type DetailedRefusal, type Reason, refuse, type UrlRefusal } from './refusals.js';

/** A URL that has passed every rule that needs no DNS. */
export interface CheckedUrl {
  safe: true;
  url: URL;
  /** The name or the IP address, without brackets. */
  host: string;
  port: number;
  /** Whether `host` is an IP address, which has then been checked already. */
  isAddress: boolean;
}

/** A URL that may be opened. */
export interface UrlApproval {
  /** Tells an approval from a refusal. */
  safe: true;
  /** The URL as it was understood. Pass this on, not the original text, which another parser may read differently. */
  url: string;
  /** The host's IP addresses, every one of them checked. Connect to these: a second lookup may give others. */
  addresses: string[];
}

/** The result of `checkUrl`. */
export type UrlVerdict = UrlApproval | UrlRefusal;

function parseUrl(input: string | URL, base: URL | undefined): URL | undefined {
  try {
    return new URL(input, base);
  } catch {
    return undefined;
  }
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === 'https:' ? 443 : 80));
}

/** Applies the scheme, port and host rules, and the address rules if the host is an IP address. */
export function judgeUrl(policy: CompiledPolicy, input: string | URL, base?: URL): CheckedUrl | DetailedRefusal {
  const url = parseUrl(input, base);
  if (!url) return refuse('malformed');
  const { protocol } = url;
  if (protocol !== 'https:' && protocol !== 'http:') return refuse('scheme');

  const port = portOf(url);
  const host = unbracket(url.hostname);
  if (policy.ports ? !policy.ports.has(port) : BAD_PORTS.includes(port)) return refuse('port', { host, port });

  const address = parseAddress(host);
  if (!address && !isWellFormedName(nameKey(host))) return refuse('malformed');
  const hostFault = judgeHost(policy, host, address);
  if (hostFault) return refuse(hostFault, { host });
  const addressFault = address && judgeAddress(policy, address);
  if (addressFault) return refuse(addressFault, { host, address: host });
  return { safe: true, url, host, port, isAddress: address !== undefined };
}

function judgeHost({ allowHosts, denyHosts }: CompiledPolicy, host: string, address?: Address): Reason | undefined {
  if (!allowHosts && !denyHosts) return undefined;
  const key = address ? addressKey(address) : nameKey(host);
  if (denyHosts && hasHost(denyHosts, key)) return 'deniedHost';
  return allowHosts && !hasHost(allowHosts, key) ? 'unlistedHost' : undefined;
}

function judgeAddress({ allowAddresses }: CompiledPolicy, address: Address): Reason | undefined {
  if (isPublic(address)) return undefined;
  if (isCloudMetadata(address)) {
    const exactEntries = allowAddresses.filter(([network, bits]) => bits === bitsOf(network));
    return inRanges(address, exactEntries) ? undefined : 'metadataAddress';
  }
  if (inRanges(address, allowAddresses)) return undefined;
  return inTable(address, FAKE_IP) ? 'fakeIpAddress' : 'privateAddress';
}

/** Whether an address is on a private network that the operator listed in `allowAddresses`. */
export function isListedAddress({ allowAddresses }: CompiledPolicy, ip: string): boolean {
  const address = parseAddress(ip);
  // Behind a fake-IP address is a site on the open internet.
  return address !== undefined && !isPublic(address) && !inTable(address, FAKE_IP) && inRanges(address, allowAddresses);
}

/** Resolves the target's name, once, and judges every answer. Never rejects, and has no time limit of its own. */
export async function judgeAddresses(
  policy: CompiledPolicy,
  target: CheckedUrl,
): Promise<UrlApproval | DetailedRefusal> {
  const { host } = target;
  const url = target.url.href;
  if (target.isAddress) return { safe: true, url, addresses: [host] };

  const { resolve, denyHosts } = policy;
  let answers: unknown;
  try {
    answers = await resolve(host);
  } catch {
    return refuse('noAddress', { host });
  }
  if (!Array.isArray(answers)) return refuse('badAnswer', { host });

  const addresses: string[] = [];
  let skipped: DetailedRefusal | undefined;
  for (const answer of answers) {
    const address = typeof answer === 'string' ? parseAddress(answer) : undefined;
    if (!address) return refuse('badAnswer', { host });
    const fault = denyHosts?.has(addressKey(address)) ? 'deniedHost' : judgeAddress(policy, address);
    if (!fault) {
      if (!addresses.includes(answer)) addresses.push(answer);
      continue;
    }
    skipped = refuse(fault, { host, address: answer });
    // Some public sites publish their link-local address by mistake. Without a zone it names no interface.
    const isStray = fault === 'privateAddress' && inTable(address, LINK_LOCAL_IPV6) && !answer.includes('%');
    if (!isStray) return skipped;
  }
  return addresses.length > 0 ? { safe: true, url, addresses } : (skipped ?? refuse('noAddress', { host }));
}

/** Stands in for {@link judgeAddresses} where only a proxy can resolve: all that is left to judge is the name's look. */
export function judgeUnresolved(policy: CompiledPolicy, { host, isAddress }: CheckedUrl): DetailedRefusal | undefined {
  // With an allow-list, the host has been found on it already.
  if (isAddress || policy.allowHosts) return undefined;
  return isLocalName(nameKey(host)) ? refuse('localName', { host }) : undefined;
}

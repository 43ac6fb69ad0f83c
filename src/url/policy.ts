import { lookup } from 'node:dns/promises';
import { badOption, checkCallback, checkKeys, checkList, checkStrings } from '../core/options.js';
import { parseRange, type Range } from './address.js';
import { type HostList, parseHostList } from './hosts.js';

/** Where requests may go. With no field set: any `http:` or `https:` URL whose addresses are all public. */
export interface UrlPolicy {
  /**
   * Only these hosts. `example.com` is that host alone; `*.example.com` is every name under it, at any depth, but not
   * `example.com` itself. A listed host must still have public or allowed addresses. An empty list allows nothing.
   */
  allowHosts?: readonly string[] | undefined;
  /** Never these hosts, written as in `allowHosts`, over which they win. A listed IP also refuses names that have it. */
  denyHosts?: readonly string[] | undefined;
  /**
   * IP addresses or CIDR ranges to allow though they are not public. A cloud metadata address is allowed only when
   * it is listed by itself, never through a range.
   */
  allowAddresses?: readonly string[] | undefined;
  /** Only these ports. By default, all but those that the Fetch standard blocks, such as 22 and 25. */
  ports?: readonly number[] | undefined;
  /** Returns all the IP addresses of a name. By default the system's resolver, which also reads the hosts file. */
  resolve?: ((hostname: string) => Promise<readonly string[]> | readonly string[]) | undefined;
}

/** A policy that has been checked and parsed. Changing the options afterwards does not change it. */
export interface CompiledPolicy {
  allowHosts: HostList | undefined;
  denyHosts: HostList | undefined;
  allowAddresses: readonly Range[];
  ports: ReadonlySet<number> | undefined;
  resolve: NonNullable<UrlPolicy['resolve']>;
}

const pendingLookups = /* @__PURE__ */ new Map<string, Promise<string[]>>();

/** Each lookup takes one of the runtime's few threads, so all who wait for one name share a single lookup. */
export function systemResolve(hostname: string): Promise<string[]> {
  const pending =
    pendingLookups.get(hostname) ??
    lookup(hostname, { all: true })
      .then((answers) => answers.map(({ address }) => address))
      .finally(() => pendingLookups.delete(hostname));
  pendingLookups.set(hostname, pending);
  return pending;
}

function parseAllowedRanges(option: string, entries: readonly string[]): Range[] {
  return entries.map((entry, i) => {
    const range = parseRange(entry);
    if (!range) throw new TypeError(`${option}[${i}] must be an IP address or a CIDR range such as 10.1.0.0/16`);
    return range;
  });
}

function checkPort(port: number): number {
  return Number.isInteger(port) && port > 0 && port < 65_536 ? port : badOption('each of ports', 'a port number', port);
}

const parsedLists = /* @__PURE__ */ new WeakMap<object, { option: string; entries: string[]; parsed: unknown }>();

/** `checkUrl` is handed its policy anew on each call, so a list is parsed again only when its entries have changed. */
function parseList<Option extends string, Parsed>(
  option: Option,
  list: readonly string[] | undefined,
  parse: (option: Option, entries: readonly string[]) => Parsed,
): Parsed | undefined {
  if (list === undefined) return undefined;
  const known = parsedLists.get(list);
  if (known?.option === option && known.entries.length === list.length) {
    if (known.entries.every((entry, i) => entry === list[i])) return known.parsed as Parsed;
  }
  const entries = [...checkStrings(option, list)];
  const parsed = parse(option, entries);
  parsedLists.set(list, { option, entries, parsed });
  return parsed;
}

export const POLICY_OPTIONS = ['allowHosts', 'denyHosts', 'allowAddresses', 'ports', 'resolve'];

/** Throws a TypeError for a bad or unknown option. `known` are all of the caller's options. */
export function compilePolicy(policy: UrlPolicy, known: readonly string[]): CompiledPolicy {
  if (Array.isArray(policy)) badOption('options', 'an object', policy);
  checkKeys('options', policy, known);
  return {
    allowHosts: parseList('allowHosts', policy.allowHosts, parseHostList),
    denyHosts: parseList('denyHosts', policy.denyHosts, parseHostList),
    allowAddresses: parseList('allowAddresses', policy.allowAddresses, parseAllowedRanges) ?? [],
    ports: policy.ports === undefined ? undefined : new Set(checkList('ports', policy.ports).map(checkPort)),
    resolve: checkCallback('resolve', policy.resolve) ?? systemResolve,
  };
}

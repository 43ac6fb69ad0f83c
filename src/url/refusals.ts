import type { CordonErrorCode } from '../core/codes.js';
import { CordonError, type CordonErrorFields } from '../core/errors.js';

/** Why a URL may not be opened. */
export interface UrlRefusal {
  /** Tells a refusal from an approval. */
  safe: false;
  /** Stable across releases, unlike the wording of `message`. */
  code: CordonErrorCode;
  /** Safe to show the model: it repeats neither the URL nor an address. */
  message: string;
  /** For the operator: what would change the outcome. */
  hint: string;
}

const NOT_PUBLIC = 'The URL leads to a private or reserved network address. Use a public URL.';

// A redirect lets a stranger choose the URL, so no text here is built from it.
const REFUSALS = {
  malformed: {
    code: 'invalid_url',
    message: 'This is not a valid URL. Give a complete one that starts with https:// or http://.',
    hint: 'No option changes this: the URL must be absolute and have a well-formed host.',
  },
  scheme: {
    code: 'scheme_not_allowed',
    message: 'Only web URLs can be opened. Give one that starts with https:// or http://.',
    hint: 'No option allows another scheme.',
  },
  port: {
    code: 'port_not_allowed',
    message: "The URL's port is not allowed. Use another URL.",
    hint: 'List the port in ports.',
  },
  deniedHost: {
    code: 'host_not_allowed',
    message: "The URL's host is blocked. Use another site.",
    hint: 'The host, or one of its addresses, matches denyHosts.',
  },
  unlistedHost: {
    code: 'host_not_allowed',
    message: "The URL's host is not among the allowed hosts. Use an allowed site, or ask the user.",
    hint: 'Add the host to allowHosts. *.example.com does not cover example.com itself.',
  },
  localName: {
    code: 'host_not_allowed',
    message: "The URL's host is a name on a private network. Use a public URL.",
    hint: 'With proxy.remoteDns its address cannot be checked. List the host in allowHosts.',
  },
  privateAddress: {
    code: 'address_not_allowed',
    message: NOT_PUBLIC,
    hint: "List every address of the host in allowAddresses; for localhost that is ['127.0.0.1', '::1'].",
  },
  metadataAddress: {
    code: 'address_not_allowed',
    message: NOT_PUBLIC,
    hint: 'This is a cloud metadata address. No range in allowAddresses opens it: only the exact address does.',
  },
  fakeIpAddress: {
    code: 'address_not_allowed',
    message: NOT_PUBLIC,
    hint:
      "The answer looks like a VPN client's fake-IP DNS. If you use one, set allowAddresses: ['198.18.0.0/15']; " +
      'that client then decides where each name leads.',
  },
  noAddress: {
    code: 'dns_failed',
    message: "No address was found for the URL's host. Check its spelling.",
    hint: 'resolve, or the system resolver, failed or gave no answer. If only a proxy can resolve, see proxy.remoteDns.',
  },
  badAnswer: {
    code: 'dns_failed',
    message: "The address of the URL's host could not be checked. Tell the user.",
    hint: 'resolve must return an array of IP addresses, as strings.',
  },
  slowAnswer: {
    code: 'timeout',
    message: "Looking up the URL's host took too long. Try again later.",
    hint: 'Raise timeoutMs.',
  },
} as const;

/** A refusal with the data that a thrown error carries. `checkUrl` leaves the data out of its verdict. */
export interface DetailedRefusal extends UrlRefusal {
  fields: CordonErrorFields;
}

export type Reason = keyof typeof REFUSALS;

export function refuse(reason: Reason, fields: CordonErrorFields = {}): DetailedRefusal {
  const { code, message, hint } = REFUSALS[reason];
  return { safe: false, code, message, hint, fields };
}

/** For callers that throw refusals. */
export function refusalError({ code, message, hint, fields }: DetailedRefusal): CordonError {
  return new CordonError(code, message, { hint, ...fields });
}

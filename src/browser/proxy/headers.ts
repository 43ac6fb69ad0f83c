import { STATUS_CODES, type IncomingMessage } from 'node:http';
import { CONNECTION_HEADERS, NOT_IN_VALUE } from '../../fetch/internal.js';

type Fields = Record<string, string | string[]>;

/** Meant for the next hop alone (RFC 9110, section 7.6.1). The credential is among them. */
const PROXY_HEADERS = [
  'proxy-authorization',
  'proxy-authenticate',
  'proxy-authentication-info',
  'proxy-connection',
  'proxy-status',
  'te',
  'trailer',
];

/** The headers that a proxy passes on. */
export function endToEnd(headers: Readonly<Partial<Fields>>): Fields {
  const named = String(headers.connection ?? '')
    .toLowerCase()
    .split(/\s*,\s*/);
  const passes = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && !CONNECTION_HEADERS.includes(name) && !PROXY_HEADERS.includes(name) && !named.includes(name);
  return Object.fromEntries(Object.entries(headers).filter(passes)) as Fields;
}

export function requestHeaders({ headers }: IncomingMessage): Map<string, string> {
  return new Map(Object.entries(endToEnd(headers)).map(([name, value]) => [name, String(value)]));
}

/** The head of a response, for a socket that Node's server has let go of. */
export function formatHead(status: number, fields: Fields): string {
  const lines = Object.entries(fields).flatMap(([name, values]) => [values].flat().map((value) => `${name}: ${value}`));
  return [
    `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}`,
    ...lines.filter((line) => !NOT_IN_VALUE.test(line)),
    '\r\n',
  ].join('\r\n');
}

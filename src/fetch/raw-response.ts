import type { ResponseBody } from './response-body.js';

/** By lower-case name. A header that came several times is an array. */
export type ResponseHeaders = Record<string, string | string[] | undefined>;

/** The status line and headers of a response. */
export interface ResponseHead {
  status: number;
  statusText: string;
  headers: ResponseHeaders;
}

/** A response as it arrives, before it is made into a standard `Response`. */
export interface RawResponse extends ResponseHead {
  url: string;
  redirected: boolean;
  /** Undefined where HTTP allows none, as for a `HEAD` request or status 204. */
  body: ResponseBody | undefined;
}

/** The values of a header joined by commas, as `Headers.get` gives them, or '' if there are none. */
export function headerValue(headers: ResponseHeaders, name: string): string {
  const value = headers[name] ?? '';
  return (typeof value === 'string' ? value : value.join(', ')).trim();
}

import { MIMEType } from 'node:util';

export interface MediaType {
  /** Such as `text/html`, in lower case. Empty if the header is missing or says nothing. */
  essence: string;
  charset: string | undefined;
}

const SAYS_NOTHING = ['unknown/unknown', 'application/unknown', 'application/x-unknown-content-type'];
const HEADER_VALUE = /(?:[^",]|"(?:[^"\\]|\\.)*"?)+/g;

function parse(value: string): MIMEType | undefined {
  try {
    return new MIMEType(value);
  } catch {
    return undefined;
  }
}

/** The Fetch standard's "extract a MIME type": of several Content-Type values, the last valid one counts. */
export function readMediaType(header: string | null | undefined): MediaType {
  let essence = '';
  let charset: string | undefined;
  for (const value of header?.match(HEADER_VALUE) ?? []) {
    const type = parse(value);
    if (type === undefined || type.essence === '*/*') continue;
    charset = type.params.get('charset') ?? (type.essence === essence ? charset : undefined);
    essence = type.essence;
  }
  return { essence: SAYS_NOTHING.includes(essence) ? '' : essence, charset };
}

export function isXml({ essence }: MediaType): boolean {
  return /[/+]xml$/.test(essence);
}

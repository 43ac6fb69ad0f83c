// Finds tags without building a tree, for what must be known before a page can be parsed, or that leaves no box.
import { decodeHTMLAttribute } from 'entities/decode';

export interface Tag {
  /** In lower case, and with its slash if it is an end tag. */
  name: string;
  /** The text between the name and the closing bracket. */
  attributes: string;
}

/** The elements whose content is text, or is not part of the page. */
const OPAQUE = /^(?:script|style|title|textarea|template|noscript|noframes|xmp|iframe)$/;
const ATTRIBUTE = /([^\s/=]+)\s*(?:=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?/g;

/** The tags of a page in order, apart from those inside comments, scripts and attribute values. */
export function* scanTags(html: string): Generator<Tag> {
  const markup = /<!--[^]*?(?:-->|$)|<(\/?[a-z][^\s/>]*)((?:=\s*"[^"]*"|=\s*'[^']*'|[^>]){0,4096})/gi;
  for (let match; (match = markup.exec(html));) {
    const name = match[1]?.toLowerCase();
    if (name === undefined) continue;
    yield { name, attributes: match[2]! };
    if (!OPAQUE.test(name)) continue;
    const endTag = new RegExp(`</${name}`, 'gi');
    endTag.lastIndex = markup.lastIndex;
    markup.lastIndex = endTag.exec(html)?.index ?? html.length;
  }
}

export function attributeOf({ attributes }: Tag, wanted: string): string | undefined {
  for (const [, name, doubleQuoted, singleQuoted, bare] of attributes.matchAll(ATTRIBUTE)) {
    if (name!.toLowerCase() === wanted) return decodeHTMLAttribute(doubleQuoted ?? singleQuoted ?? bare ?? '');
  }
  return undefined;
}

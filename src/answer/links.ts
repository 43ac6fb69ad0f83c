// Links, images and definitions in the plain forms that every renderer reads alike. Only these can stay live.
import type { AllowList } from './options.js';

const LABEL = String.raw`(?:[^[\]\\<|\n\r\x60]|\\[*_.#()-]|<(?= )|(?<!\x60)\x60[^[\]\\<|\n\r\x60]+\x60(?!\x60))*`;
const DESTINATION = String.raw`(?:<([^\s<>]+)>|((?:[^\s()<]|\([^\s()]*\))+))`;
const TITLE = String.raw`(?: "[^"[\]()\\<|\n\r\x60]*")?`;
const TARGET = String.raw`\(${DESTINATION}${TITLE}\)`;

/** The label may be an image, as a badge's is. */
const LINK = new RegExp(String.raw`^\[(?!\^)(?:!\[${LABEL}\]${TARGET}|${LABEL})\]${TARGET}`);
const DEFINITION = new RegExp(String.raw`^\[(?=[^\]]*\w)[\p{L}\p{N} _.^-]+\]: +${DESTINATION}${TITLE} *$`, 'u');

/** As much of a text as could still become a plain link or a definition. */
export const UNFINISHED_LINK: RegExp =
  /^\[(?:!\[[^\n\r]*|[^[\]\n\r]*(?:\](?::(?:(?!\]:)[^\n\r])*|\((?:(?!\]\()[^\s()]|\([^\s()]*\)?)*(?: (?:"[^"\n\r]*"?)?)?\)?)?)?)/;

/** The inline link or image at the start of `text`, if its address is allowed. */
export function allowedLink(text: string, kind: 'image' | 'link', allowList: AllowList): string | undefined {
  const [link, imageInAngles, image = imageInAngles, inAngles, url = inAngles] = LINK.exec(text) ?? [];
  const isImageAllowed = image === undefined || allowList.allows('image', image);
  return url !== undefined && isImageAllowed && allowList.allows(kind, url) ? link : undefined;
}

/** The address in `line`, if that is a plain definition such as `[1]: https://example.com`. */
export function definedUrl(line: string): string | undefined {
  const [, inAngles, url = inAngles] = DEFINITION.exec(line) ?? [];
  return url;
}

/** Whether the words after `]:` make a sentence, which no renderer takes for an address and its title. */
export function isSentence(afterLabel: string): boolean {
  return /^\]: *[^\s<\\][^\s\\]* +[^\s"'(]/.test(afterLabel);
}

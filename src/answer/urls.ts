/** A web address without a user name, and without any character that a renderer could take for syntax or decode. */
const PLAIN_URL = /^https?:\/\/[\p{L}\p{N}._:[\]-]+(?:[/?#][^\s\p{C}<>"`\\|]*)?$/iu;

/** The form in which two spellings of one address compare equal. Undefined for anything but a plain web address. */
export function parseUrl(text: string): URL | undefined {
  return PLAIN_URL.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}

/** The addresses that `text` stands for. One without a scheme, as people type them, stands for both. */
export function normalizeUrl(text: string): string[] {
  const spellings = /^https?:/i.test(text) ? [text] : [`https://${text}`, `http://${text}`];
  return spellings.flatMap((spelling) => parseUrl(spelling)?.href ?? []);
}

/** Drops the punctuation of the sentence around a URL, and cuts it at a closing bracket that it did not open. */
export function trimUrl(text: string): string {
  let depth = 0;
  let end = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at]!;
    if ('(['.includes(char)) depth++;
    else if (')]'.includes(char) && --depth < 0) break;
    if (!".,:;!?*_~'([".includes(char)) end = at + 1;
  }
  return text.slice(0, end);
}

const URL_IN_TEXT = /(?:https?:\/\/|\bwww\.)[^\s<>"`\\|\u3000-\u303f\uff00-\uff20]{1,2000}/gi;

/** The web addresses that stand in a text, normalised. */
export function findUrls(text: string): string[] {
  const urls: string[] = [];
  const search = new RegExp(URL_IN_TEXT);
  for (let match = search.exec(text); match; match = search.exec(text)) {
    const url = trimUrl(match[0]);
    urls.push(...normalizeUrl(url));
    // In `[https://a](https://b)` a second address follows with no space between.
    search.lastIndex = match.index + Math.max(url.length, 1);
  }
  return urls;
}

const SCHEME = /^https?:\/\//i;

/** Endings that make a bare name an address. Any two letters do too, as a country's code, unless they are in FILE_TYPE. */
const COMMON_SUFFIX =
  /\.(?:com|org|net|edu|gov|int|mil|info|biz|dev|app|xyz|blog|shop|wiki|news|site|tech|online|store|cloud|[a-z]{2})$/i;
/** A user who types `setup.py` means a file, although someone may own that domain. */
const FILE_TYPE =
  /\.(?:ac|am|bz|cc|cs|db|el|ex|fs|go|gz|hs|in|js|kt|md|mk|ml|mm|mo|pl|pm|po|ps|py|rb|rs|sh|so|tf|ts|vb|xz)$/i;

/** A run of characters that could be an address. Chinese and Japanese put no space after their punctuation. */
const WORD = /[^\s<>"`|\u2014\u2026\u201c\u201d\u3001\u3002\u300c\u300d\uff01\uff08\uff09\uff0c\uff1a\uff1b\uff1f]+/g;
/** Where a word ends with no space: in a Markdown link, in a list, and before `'s`. */
const JOINT = /\]\(|[,;](?=https?:\/\/|www\.)|['\u2019]s(?!\S)/gi;
/** Chinese, Japanese or Korean straight after an address may be the next word, or may be a part of the address. */
const BEFORE_CJK = /(?<=\w)(?=[\u3040-\ud7a3])/g;
/** Where an address begins after other characters, as in `url:www.example.com`. */
const START = /https?:\/\/|(?<![\w.@/-])www\./i;
const MAX_URL_CHARS = 8192;

/** Parsers disagree on where the host is in an address with a backslash, a space or a user name, so those have none. */
function parseWebUrl(text: string): URL | undefined {
  const address = text.replace(SCHEME, '');
  if (text.length > MAX_URL_CHARS || /[\\\s\p{Cc}]/u.test(text) || !/^[^/?#@%]+(?:[/?#]|$)/.test(address))
    return undefined;
  const url = URL.parse(address === text ? `https://${text}` : text) ?? undefined;
  return address !== text || url?.hostname.includes('.') ? url : undefined;
}

/** The host and port of a web address, which may lack its scheme. */
export function hostOf(text: string): string | undefined {
  return parseWebUrl(text)?.host;
}

/** What all the spellings of one address have in common. */
export function addressOf(text: string): string | undefined {
  const url = parseWebUrl(text);
  return url && url.host + url.pathname + url.search;
}

/**
 * The texts that count as a URL "exactly as typed". The list is closed: were any text that parses to the same address
 * taken, `/secret/../` could carry data to a tool that sends it as it is.
 */
export function spellingsOf(typed: string): string[] {
  const withScheme = SCHEME.test(typed) ? [typed] : [`https://${typed}`, `http://${typed}`];
  const spellings = [typed, ...withScheme, ...withScheme.map((text) => new URL(text).href)];
  return [...new Set(spellings.flatMap((text) => [text, text.replace(/#.*/, '')]))];
}

/** The web addresses in a user's message, without the punctuation around them. */
export function findUrls(text: string): string[] {
  const urls = new Set<string>();
  const spaced = text.replace(JOINT, ' ');
  for (const reading of new Set([spaced, spaced.replace(BEFORE_CJK, ' ')])) {
    for (const [word] of reading.matchAll(WORD)) {
      if (word.length > MAX_URL_CHARS || !/[.:]/.test(word)) continue;
      // The whole word comes first, since one address can hold another, as an archive's does.
      const candidates = [word.replace(/^[([{'*_\u2018]+/, ''), word.slice(Math.max(0, word.search(START)))];
      const url = candidates.map(trimEnd).find((each) => (SCHEME.test(each) || isBareAddress(each)) && hostOf(each));
      if (url) urls.add(url);
    }
  }
  return [...urls];
}

/** A closing bracket belongs to the address only if the address opened it, as in `/wiki/Tea_(meal)`. */
function trimEnd(word: string): string {
  let unopened = word.split(')').length - word.split('(').length;
  let end = word.length;
  while (end > 0 && (".,;:!?'*]}\u2019".includes(word[end - 1]!) || (word[end - 1] === ')' && unopened-- > 0))) end--;
  return word.slice(0, end);
}

function isBareAddress(text: string): boolean {
  const [name = ''] = text.split(/[/?#:]/, 1);
  if (!/^[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+$/u.test(name) || name.search(START) > 0) return false;
  return /^www\./i.test(name) || (COMMON_SUFFIX.test(name) && (text.includes('/') || !FILE_TYPE.test(name)));
}

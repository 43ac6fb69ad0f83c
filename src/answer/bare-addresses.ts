// Addresses that stand in running text, which renderers turn into links by themselves.
import type { AllowList } from './options.js';
import { LINKED_ENDINGS } from './top-level-domains.js';
import { trimUrl } from './urls.js';

const WEB_ADDRESS = /(?:https?|ftp):\/\/|www\.|\/\/(?:[^/]*@)?localhost|\/\/[^/.][^/]*\.[^.]|\/\/[^/]*`/i;
const EMAIL = /[^\s(]@[^@]*\.[^.]|mailto:.*@/i;

/** No renderer links the end of a path or of a snake_case name, such as `src/main.py` or `my_test.py`. */
const NAME_IN_PATH = String.raw`(?:(?<!\\)[/:]|[a-z0-9]_)[a-z0-9.-]{1,60}`;
const BARE_NAME = new RegExp(
  String.raw`\.(?=(?:${LINKED_ENDINGS})(?![a-z0-9-]|[._][a-z0-9]))(?<=[^\s.*_\\/()[\]{}'"]\.)(?<!${NAME_IN_PATH}\.)`,
  'i',
);

const ENTITY = /&(?:#x0*([\da-f]{1,2})|#0*(\d{1,3})|(colon|sol|period|commat));/gi;
const NAMED: Record<string, string> = { colon: ':', sol: '/', period: '.', commat: '@' };

/** remark looks for addresses after it has resolved escapes and entities. */
function decode(word: string): string {
  if (!/[\\&]/.test(word)) return word;
  return word
    .replaceAll('\\', '')
    .replace(ENTITY, (_, hex?: string, decimal?: string, name?: string) =>
      name ? NAMED[name.toLowerCase()]! : String.fromCharCode(hex ? parseInt(hex, 16) : Number(decimal)),
    );
}

/** `url` is linked by most renderers. `name` is an email address or a bare name, which may well be a file's. */
export type AddressForm = 'url' | 'name';

export function addressFormOf(word: string): AddressForm | undefined {
  if (WEB_ADDRESS.test(decode(word))) return 'url';
  return BARE_NAME.test(word) || (word.includes('@') && EMAIL.test(word)) ? 'name' : undefined;
}

const URL_SYNTAX =
  /:(?=\\?\/\\?\/)|\.(?=[^\0-/:-@[-`{-~])|(?<=www)\.|(?<!\\)@|(?<=\/)\/(?=localhost|[^/]{0,300}`)|&(?=#|colon;|sol;|period;|commat;)|(?<!\\)\.(?=[$+=^|~])/gi;
const NAME_SYNTAX = /(?<!\\)(?:@|\.(?=[^\0-/:-@[-`{-~]))/g;

/**
 * Rewrites `word.slice(from, to)` so that no renderer links it. A URL is defanged in the way that security reports use,
 * as in `https[:]//example[.]com`. A name gets backslashes, which do not show once the text is rendered.
 */
export function defuse(word: string, form: AddressForm, from: number, to: number): string {
  let text = '';
  let copied = from;
  for (const { 0: char, index } of word.matchAll(form === 'url' ? URL_SYNTAX : NAME_SYNTAX)) {
    if (index < from || index >= to) continue;
    // Brackets before punctuation could begin a link of their own, as in `[.](`.
    const isBracketed =
      form === 'url' && (char === ':' || (char === '.' && /[^\0-/:-@[-`{-~]/.test(word[index + 1] ?? '')));
    text += word.slice(copied, index) + (char === '&' ? '&amp;' : isBracketed ? `[${char}]` : `\\${char}`);
    copied = index + 1;
  }
  return text + word.slice(copied, to);
}

/** Characters that all renderers take as part of a bare URL, and one pair of brackets as Wikipedia's have. */
const UNAMBIGUOUS_URL = /^[a-z]+:\/\/[a-z0-9.-]+(?::\d+)?([/?#](?:[\w/#=&%+~:@-]|[.,?](?=\w)|\([\w%-]+\))*)?$/i;
const UNAMBIGUOUS_END = /^(?:\*{0,3}\)?|\)\*{1,3})[.,;!?]?$/;

/** Whether every renderer that links `url` links all of it, and finds no second address inside it. */
export function isUnambiguous(url: string): boolean {
  const parts = UNAMBIGUOUS_URL.exec(url);
  return parts !== null && trimUrl(url) === url && !addressFormOf(parts[1] ?? '');
}

/**
 * Finds an allowed URL at the start of `word`. Renderers disagree on where a bare URL ends, and text that one of them
 * takes for part of it would reach the URL's host. `isDelimited` says that they all agree on this one.
 */
export function findAllowedUrl(
  word: string,
  allowList: AllowList,
): { written: string; url: string; isDelimited: boolean } | undefined {
  const written = trimUrl(/^[^"|\\]*/.exec(word)![0]);
  const url = /^https?:/i.test(written) ? written : `http://${written}`;
  if (!allowList.allows('link', url)) return undefined;
  const isDelimited = isUnambiguous(url) && UNAMBIGUOUS_END.test(word.slice(written.length));
  return { written, url, isDelimited };
}

import { stripInvisible } from '../../text/index.js';

/** Anything but single spaces, Latin letters, common signs, dashes and quotation marks. */
const NOT_PLAIN = /[^ -~\xa0-\xac\xae-\u02ff\u2010-\u2027]| {2}/;
const SPACES = /[\t-\r\u2028\u2029][ \t-\r\u2028\u2029]*| [ \t-\r\u2028\u2029]+/g;

/** Collapses white space as CSS does, and strips what no person sees. */
export function collapse(text: string): string {
  if (!NOT_PLAIN.test(text)) return text;
  const shown = stripInvisible(text);
  SPACES.lastIndex = 0;
  return SPACES.test(shown) ? shown.replace(SPACES, ' ') : shown;
}

/** Keeps white space, except what CSS draws as a space while Markdown would end the line there. */
export function preserve(text: string): string {
  return /[^ -~\n\t]/.test(text) ? stripInvisible(text).replace(/[\v\f\r\u2028\u2029]/g, ' ') : text;
}

/** Icon fonts draw pictures for these, which mean nothing as text. */
export const PRIVATE_USE = /[\ue000-\uf8ff]/;

/** Generated text that only decorates: bullets, arrows, quotation marks and the signs of a heading's link. */
export const ORNAMENT = /^[\s"'`#¶§|·«»‹›<>‘-‟•‣←-⇿⌃⌄─-◿❮❯⟨⟩]*$/;

import { wordsOf } from './consequence.js';
import type { ControlMarkup } from './markup.js';
import { CARD_FIELD, CODE_FIELD, PASSWORD_FIELD, PUBLIC_CODE } from './words.js';

export const REDACTED = '[redacted]';
/** A shorter secret, such as one digit of a code, would match ordinary text. */
const MIN_SEARCHED_CHARS = 4;
/** A page is full of short numbers and plain words. Hiding such a secret there would garble it, and tell what the secret is. */
const COMMON_TEXT = /^(?:.{0,5}|\p{Lu}?\p{Ll}{0,11})$/u;

/** Whether these words name a password, a card's details or a code. */
export function namesSecret(text: string, isMultiline: boolean = false): boolean {
  const words = wordsOf(text);
  const namesCode = !isMultiline && CODE_FIELD.isIn(words) && !PUBLIC_CODE.isIn(words);
  return namesCode || PASSWORD_FIELD.isIn(words) || CARD_FIELD.isIn(words);
}

export function isSecretField({ isMasked, isMultiline, fieldNames }: ControlMarkup, visibleName: string = ''): boolean {
  return isMasked || namesSecret(`${visibleName} ${fieldNames}`, isMultiline);
}

/** Whether the text has the length and the check digit (ISO/IEC 7812) of a card number, whatever its field is called. */
export function isCardNumber(text: string): boolean {
  const digits = text.replace(/[ -]/g, '');
  if (!/^[2-6]\d{13,18}$/.test(digits)) return false;
  const weighted = Array.from(digits, (digit, i) => Number(digit) * ((digits.length - i) % 2 === 0 ? 2 : 1));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** How a secret may be written: as typed, quoted, or in a URL by a form, a script or the browser. */
function spellingsOf(secret: string): string[] {
  const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
  // Half a surrogate pair would make the encoders throw.
  const whole = Buffer.from(secret).toString();
  const inUrl = [inForm, inForm.replaceAll('+', '%20'), encodeURIComponent(whole), encodeURI(whole)];
  return [secret, JSON.stringify(secret).slice(1, -1), ...inUrl];
}

export function redactSecrets(text: string, secrets: readonly string[]): string {
  const spellings = new Set(secrets.filter(({ length }) => length >= MIN_SEARCHED_CHARS).flatMap(spellingsOf));
  const longestFirst = [...spellings].sort((a, b) => b.length - a.length);
  return longestFirst.reduce((rest, spelling) => rest.replaceAll(spelling, REDACTED), text);
}

/** The secrets that were typed in one session. They are held in memory only. */
export class TypedSecrets {
  readonly #secrets: string[] = [];

  /** Whether any has been typed. */
  get exist(): boolean {
    return this.#secrets.length > 0;
  }

  add(secret: string): void {
    if (secret !== '') this.#secrets.push(secret);
  }

  /** Takes the secrets out of text that is to be logged. */
  redact(text: string): string {
    return redactSecrets(text, this.#secrets);
  }

  /** Takes the secrets out of text that a page wrote, and that the model is to read. */
  redactPage(text: string): string {
    const distinctive = this.#secrets.filter((secret) => !COMMON_TEXT.test(secret));
    return redactSecrets(text, distinctive);
  }
}

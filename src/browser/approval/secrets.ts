import { wordsOf } from './consequence.js';
import type { ControlMarkup } from './markup.js';
import { CARD_FIELD, CODE_FIELD, PASSWORD_FIELD, PUBLIC_CODE } from './words.js';

export const REDACTED = '[redacted]';
/** A shorter secret, such as one digit of a code, would match ordinary text. */
const MIN_SEARCHED_CHARS = 4;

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

/** The secrets that were typed in one session. They are held in memory only. */
export class TypedSecrets {
  readonly #spellings = new Set<string>();
  /** Whether any has been typed. */
  exist = false;

  add(secret: string): void {
    this.exist ||= secret !== '';
    if (secret.length < MIN_SEARCHED_CHARS) return;
    const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
    for (const spelling of [secret, inForm, inForm.replaceAll('+', '%20')]) this.#spellings.add(spelling);
  }

  redact(text: string): string {
    const longestFirst = [...this.#spellings].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
  }
}

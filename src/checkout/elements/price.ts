import { checkString } from '../../core/options.js';

const CURRENCY =
  /\p{Sc}|[円元원]|(?<!\p{L})(?:usd|eur|gbp|chf|cad|aud|nzd|jpy|cny|inr|rub|uah|byn|kzt|pln|czk|huf|ron|bgn|sek|nok|dkk|isk|try|brl|mxn|ars|cop|clp|zar|aed|sar|egp|kwd|bhd|omr|jod|tnd|ils|idr|myr|sgd|hkd|php|thb|vnd|krw|ngn|kes|pkr|bdt|euros?|kr|zł|kč|ft|lei|tl|rs|rp|rm|kd|tk|fr|đ|руб\p{L}*|р|грн|лв|сум|тг|din|บาท|تومان|ریال|ريال|درهم|ر\.س|د\.[إك])(?!\p{L})/iu;
/** The dinars and the Omani rial have thousandths, so their `1.250` is one and a quarter. */
const THREE_DECIMALS = /\b(?:kwd|kd|bhd|bd|omr|jod|jd|tnd|dt|lyd)\b|د\.[كبت]/i;
/** Digits with grouping and decimal marks. A space or an apostrophe continues a number only before three digits. */
const NUMBER = /\d+(?:[.,]\d+|[ '’]\d{3}(?!\d))*/g;
/** The zero of each script's digits: Arabic, Persian, Devanagari, Bengali and Thai. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

function withPlainDigits(text: string): string {
  const spaced = text.replace(/\s+/g, ' ').replace(/(?<=\d)€(\d\d)(?!\d)/, ',$1 €');
  if (!/[^ -~€£]/.test(spaced)) return spaced;
  return spaced
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[^\P{Nd}\d]/gu, (digit) => {
      const zero = ZEROS.findLast((start) => start <= digit.charCodeAt(0)) ?? 0;
      return digit.charCodeAt(0) - zero < 10 ? String(digit.charCodeAt(0) - zero) : digit;
    })
    .replaceAll('٫', '.')
    .replace(/(?<=\d)[٬،](?=\d)/g, ',');
}

function toNumber(written: string, threeDecimals: boolean): number | null {
  const groups = written.split(/[., '’]/);
  const marks: string[] = written.match(/[., '’]/g) ?? [];
  const mark = marks.at(-1) ?? '';
  const tail = groups.at(-1)!;
  // The last mark is decimal if nothing else can explain it: 1.299,00 and 12.5 and 0.299, but not 1.299.
  const mayBeDecimal = /[.,]/.test(mark) && marks.indexOf(mark) === marks.length - 1;
  const decimal =
    mayBeDecimal && (tail.length !== 3 || marks.length > 1 || threeDecimals || !/^[1-9]\d{0,2}$/.test(groups[0]!));
  const whole = decimal ? groups.slice(0, -1) : groups;
  // Indian grouping has pairs: 1,23,456. Anything else, such as a date, is no price.
  const grouped = whole
    .slice(1)
    .every((group, index) => group.length === 3 || (group.length === 2 && index < whole.length - 2));
  const value = Number(`${whole.join('')}.${decimal ? tail : 0}`);
  return grouped && Number.isFinite(value) ? value : null;
}

export function hasCurrency(text: string): boolean {
  return CURRENCY.test(text);
}

/** Whether the text is an amount and nothing else. */
export function isBareAmount(text: string): boolean {
  return (
    /\p{Nd}/u.test(text) &&
    !/[\p{L}%]/u.test(
      text
        .replace(CURRENCY, '')
        .replace(CURRENCY, '')
        .replace(/\b[A-Z]{1,2}\b/, ''),
    )
  );
}

/**
 * Reads a price as shops write it: `$1,299.00`, `1 299,00 ₽`, `1.299 €`, `CHF 1'299.–`, `₹1,23,456`. Of several numbers
 * it takes the first beside a currency, or else the last outside brackets. Returns null if there is none.
 *
 * @throws A `TypeError` if it is not given a string.
 *
 * @example
 * ```ts
 * import { parsePrice } from 'agent-cordon/checkout';
 *
 * console.log(parsePrice('Итого (2 товара): 1 299,00 ₽')); // 1299
 * ```
 */
export function parsePrice(text: string): number | null {
  const plain = withPlainDigits(checkString('text', text));
  const unbracketed = plain.replace(/\([^()]*\)/g, '|');
  const source = /\d/.test(unbracketed) ? unbracketed : plain;
  let price: number | null = null;
  for (const { 0: written, index } of source.matchAll(NUMBER)) {
    const before = source.slice(Math.max(0, index - 8), index);
    const after = source.slice(index + written.length, index + written.length + 10);
    const value = /^ ?%/.test(after) ? null : toNumber(written, THREE_DECIMALS.test(`${before} ${after}`));
    if (value === null) continue;
    price = /[-−](?:\p{Sc} ?)?$|^[-−] \p{Sc}$/u.test(before) && value !== 0 ? -value : value;
    // In "2 $30" the sign belongs to the second number.
    const signAfter = /^(?:[.,][-–])? ?([^\d\s]*)(?![^\s]*\d)/.exec(after)?.[1] ?? '';
    if (hasCurrency(/[^\d\s]* ?$/.exec(before)![0]) || hasCurrency(signAfter)) break;
  }
  return price;
}

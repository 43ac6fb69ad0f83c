// How a number is drawn as a marker or a counter (CSS Counter Styles 3). A style that is not listed gives digits.

const LATIN = 'abcdefghijklmnopqrstuvwxyz';
const ALPHABETS: ReadonlyMap<string, string> = /* @__PURE__ */ new Map([
  ['lower-alpha', LATIN],
  ['lower-latin', LATIN],
  ['upper-alpha', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'],
  ['upper-latin', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'],
  ['lower-greek', 'αβγδεζηθικλμνξοπρστυφχψω'],
  ['hiragana', 'あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわゐゑをん'],
  ['katakana', 'アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヰヱヲン'],
]);

const ROMAN_DIGITS = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'];
const ROMAN_PLACES = ['ivx', 'xlc', 'cdm', 'm'];

/** The styles that the `type` attribute names. */
export const STYLES_BY_TYPE: ReadonlyMap<string | undefined, string> = /* @__PURE__ */ new Map([
  ['1', 'decimal'],
  ['a', 'lower-alpha'],
  ['A', 'upper-alpha'],
  ['i', 'lower-roman'],
  ['I', 'upper-roman'],
  ['disc', 'disc'],
  ['circle', 'circle'],
  ['square', 'square'],
  ['none', 'none'],
]);

export const BULLET = '•';

export function formatCounter(value: number, style: string): string {
  if (style === 'none') return '';
  if (style === 'disc' || style === 'circle' || style === 'square' || style.startsWith('disclosure-')) return BULLET;
  if (style === 'decimal-leading-zero' && value >= 0) return String(value).padStart(2, '0');
  if (style.endsWith('-roman') && value > 0 && value < 4000) {
    const numeral = Array.from(String(value), (digit, at) => romanDigit(digit, String(value).length - 1 - at)).join('');
    return style === 'upper-roman' ? numeral.toUpperCase() : numeral;
  }
  const alphabet = ALPHABETS.get(style);
  const size = alphabet?.length ?? 0;
  // Longer labels are given as digits, or a page could spell words with them.
  if (alphabet === undefined || value < 1 || value > size * (size + 1)) return String(value);
  return (alphabet[Math.floor((value - 1) / size) - 1] ?? '') + alphabet[(value - 1) % size]!;
}

function romanDigit(digit: string, place: number): string {
  return ROMAN_DIGITS[Number(digit)]!.replace(/./g, (letter) => ROMAN_PLACES[place]!['ivx'.indexOf(letter)]!);
}

export const CSS_STRING = /"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'/.source;

export function unquote(string: string): string {
  return string
    .slice(1, -1)
    .replace(/\\(?:([\da-f]{1,6})\s?|([^]))/gi, (_, hex?: string, character?: string) =>
      hex === undefined ? character! : String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)),
    );
}

/** Whether a name is none of the usual styles, and so may be one that the page defines. */
export function mayBeCustom(style: string): boolean {
  return !/^(?:disc|none|decimal|circle|square|(?:lower|upper)-(?:alpha|latin|roman))$/.test(style);
}

// A word list has a line for each language: `de: gutschein* | rabatt code`. A `*` stands for the rest of a
// word. Letter case and accents do not matter. In scripts that are written without spaces, an entry matches anywhere.

const UNSPACED = /[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/;
/** Accents, Hebrew points, Arabic vowel signs and invisible characters. Indic vowel signs are letters of the word. */
const IGNORED = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]|\u0640|\p{Default_Ignorable_Code_Point}/gu;
/** Letters that have no decomposition, or two forms. */
const PLAIN: Readonly<Record<string, string>> = { ß: 'ss', ı: 'i', đ: 'd', ł: 'l', ø: 'o', ς: 'σ', ی: 'ي', ک: 'ك' };

/** Text in the form that vocabularies match: lower case, without accents, words parted by one space. */
export function fold(text: string): string {
  if (!/[^ -~]/.test(text))
    return text
      .toLowerCase()
      .replace(/[^a-z\d]+/g, ' ')
      .trim();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(IGNORED, '')
    .normalize('NFC')
    .replace(/[ßıđłøςیک]/g, (letter) => PLAIN[letter]!)
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

/** The entries of a list, as written. */
export function entriesOf(list: string): string[] {
  return list
    .replace(/^\w+:/gm, '|')
    .split('|')
    .map((entry) => entry.trim())
    .filter(Boolean);
}

function compile(list: string): RegExp {
  const spaced: string[] = [];
  const unspaced: string[] = [];
  // Longest first, so that a phrase wins over its first word.
  for (const entry of entriesOf(list).sort((one, other) => other.length - one.length)) {
    // Folding leaves no character that is special in a pattern.
    (UNSPACED.test(entry) ? unspaced : spaced).push(entry.split('*').map(fold).join('[^ ]*'));
  }
  return new RegExp([`(?<![^ ])(?:${spaced.join('|')})(?![^ ])`, ...unspaced].join('|'), 'g');
}

/** A word list, compiled on first use. Its methods take folded text. */
export class Vocabulary {
  readonly list: string;
  #compiled: RegExp | undefined;

  constructor(list: string) {
    this.list = list;
  }

  get pattern(): RegExp {
    return (this.#compiled ??= compile(this.list));
  }

  isIn(words: string): boolean {
    return words.search(this.pattern) >= 0;
  }
}

/** Whether the vocabularies between them account for every character. They may overlap, as in a compound word. */
export function covers(words: string, ...vocabularies: Vocabulary[]): boolean {
  const left = words.split('');
  for (const { pattern } of vocabularies) {
    // OPTIMIZATION: `matchAll` would copy the pattern on each call.
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(words));) left.fill(' ', match.index, pattern.lastIndex);
  }
  return left.every((character) => character === ' ');
}

// Patterns as in .gitignore, in any letter case: the last one to match decides.
import { badOption } from '../../core/options.js';

export interface Match {
  /** The pattern starts with `!`. */
  lifts: boolean;
  /** Matched against the whole path, and not only against one name. */
  anchored: boolean;
}

interface Rule extends Match {
  whole: RegExp;
  /** What the last name must be. Testing it first keeps a deep path from costing time at each of its folders. */
  ending: RegExp;
  endingSource: string;
  /** One for each folder that an anchored pattern passes on its way. */
  leadIns: RegExp[];
}

const ANY_NAME = '/[^/]*';

/** A list of patterns. Paths are given folded, and spelled `/a/b`. */
export class PatternList {
  readonly #rules: Rule[];
  /** The rules that end in `*`, and a test for the endings of all the others. */
  readonly #forAnyName: Rule[];
  readonly #anyEnding: RegExp;

  constructor(patterns: readonly string[]) {
    this.#rules = patterns.map(compile);
    this.#forAnyName = this.#rules.filter((rule) => rule.endingSource === ANY_NAME);
    const endings = new Set(this.#rules.map((rule) => rule.endingSource).filter((it) => it !== ANY_NAME));
    this.#anyEnding = new RegExp(`^(?:${[...endings].join('|')})$`, 'u');
  }

  /** The last pattern that matches this very path, which ends in `lastName` (spelled `/b`). */
  lastMatch(path: string, lastName: string): Match | undefined {
    // OPTIMIZATION: one test clears nearly every name.
    if (this.#rules.length === 0) return undefined;
    const candidates = this.#anyEnding.test(lastName) ? this.#rules : this.#forAnyName;
    return candidates.findLast((rule) => rule.ending.test(lastName) && (!rule.anchored || rule.whole.test(path)));
  }

  /** Whether all that two folders could hold is judged alike, so that renaming one to the other slips no rule. */
  treatsAlike(one: string, other: string): boolean {
    return this.#rules.every((rule) => rule.leadIns.every((leadIn) => leadIn.test(one) === leadIn.test(other)));
  }
}

/** One spelling for all that some disk takes as the same name: `.SSH`, `.ſsh`, or `.git` with a joiner inside. */
export function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  const visible = text.replace(/[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g, '');
  // Lower case first takes ẞ to ß, which upper case takes to SS. A final sigma is a sigma.
  return visible.toLowerCase().toUpperCase().toLowerCase().replaceAll('ς', 'σ').normalize('NFC');
}

function compile(pattern: string): Rule {
  const lifts = pattern.startsWith('!');
  const body = fold(pattern.slice(lifts ? 1 : 0)).replace(/\/+$/, '');
  const globs = body.split('/').filter((glob) => glob !== '' && glob !== '.');
  if (globs.length === 0 || globs.includes('..')) badPattern(pattern);
  // `folder/**` is what the folder holds, not the folder.
  if (globs.at(-1) === '**') globs.splice(-1, 1, '*', '**');
  const parts = globs.map((glob) => (glob === '**' ? '(?:/[^/]*)*' : `/${translate(glob)}`));
  const exactly = (count: number): RegExp => new RegExp(`^${parts.slice(0, count).join('')}$`, 'u');
  try {
    const leadIns = parts.slice(1).map((_, i) => exactly(i + 1));
    const whole = exactly(parts.length);
    const endingSource = parts.at(-1)!;
    const ending = parts.length === 1 ? whole : new RegExp(`^${endingSource}$`, 'u');
    return { lifts, anchored: body.includes('/'), whole, ending, endingSource, leadIns };
  } catch {
    return badPattern(pattern);
  }
}

/** Turns the glob for one name into a regular expression. A stray bracket stays as it is, and fails to compile. */
function translate(glob: string): string {
  return glob.replace(/\\.|\*+|\[[^\]]+\]|\{[^{}]*\}|[?.+^$()|]/gu, (token) => {
    if (token[0] === '*') return '[^/]*';
    if (token === '?') return '[^/]';
    if (token[0] === '[') return token.replace(/^\[[!^]/, '[^/');
    if (token[0] === '{') return `(?:${token.slice(1, -1).split(',').map(translate).join('|')})`;
    return `\\u{${token.codePointAt(token[0] === '\\' ? 1 : 0)?.toString(16)}}`;
  });
}

function badPattern(pattern: string): never {
  return badOption('each of deny', 'a pattern such as "*.db" or "config/secrets.json"', pattern);
}

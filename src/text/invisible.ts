import { checkString } from '../core/options.js';
import { splitsPair } from './graphemes.js';
import { FLAG_TAGS, honestUses, INVISIBLE, MAYBE_INVISIBLE, TERMINAL_ESCAPE } from './invisible-characters.js';

/** Enough units on each side of a character to judge its use. */
const CONTEXT = 32;
/** No honest run of invisible characters is longer, apart from a flag's tags. */
const LONGEST_HONEST_RUN = 4;

let suspect: RegExp | undefined;
let patterns: Record<'run' | 'flagTags' | 'escape', RegExp> | undefined;
/** For each invisible code point that has been met, its honest uses. To compile all of them takes some 30 ms. */
const usesByCode = /* @__PURE__ */ new Map<number, RegExp[]>();

function compile(): NonNullable<typeof patterns> {
  return {
    // Bounded, since an unbounded loop over astral characters would exhaust the engine's backtracking stack.
    run: new RegExp(`${INVISIBLE}{1,256}`, 'uy'),
    flagTags: new RegExp(FLAG_TAGS, 'uy'),
    escape: new RegExp(TERMINAL_ESCAPE, 'g'),
  };
}

let allUses: { readonly character: RegExp; readonly use: RegExp }[] | undefined;

function usesOf(code: number): RegExp[] {
  // The engine compiles a pattern only when it first runs.
  allUses ??= honestUses().map(([before, character, after]) => ({
    character: new RegExp(character, 'u'),
    use: new RegExp(`${character}(?<=${before}${character})${after && `(?=${after})`}`, 'uy'),
  }));
  return allUses.filter(({ character }) => character.test(String.fromCodePoint(code))).map(({ use }) => use);
}

/** Where the invisible character at `index` ends if spelling needs it, or 0. */
function honestEnd(text: string, index: number): number {
  const code = text.codePointAt(index)!;
  let uses = usesByCode.get(code);
  if (uses === undefined) usesByCode.set(code, (uses = usesOf(code)));
  for (const use of uses) if (matchEnd(use, text, index)) return use.lastIndex;
  return 0;
}

function isHonestRun(text: string, start: number, end: number): boolean {
  for (let at = start, count = 0; count < LONGEST_HONEST_RUN; count++) {
    at = honestEnd(text, at);
    if (at === 0 || at === end) return at === end;
  }
  return false;
}

/** Where a match that starts at or after `index` ends, or 0. */
function matchEnd(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

/** Where the next unit that may belong to an invisible character ends, or 0. */
function suspectEnd(text: string, index: number): number {
  return matchEnd((suspect ??= new RegExp(MAYBE_INVISIBLE, 'g')), text, index);
}

/**
 * Removes what a model would read and a person would not see: tag characters, stray variation selectors, zero-width
 * and direction controls, control characters and terminal escapes. Emoji stay whole, as do the joiners and selectors
 * that Persian, Indic, Mongolian and East Asian spelling need. Visible text is never normalised.
 *
 * @throws A `TypeError` if `text` is not a string.
 * @example
 * ```ts
 * import { stripInvisible } from 'agent-cordon/text';
 *
 * console.log(stripInvisible('pay\u200bpal \u001b[31mnow\u001b[0m\u{e0068}\u{e0069}')); // paypal now
 * ```
 */
export function stripInvisible(text: string): string {
  if (!suspectEnd(checkString('text', text), 0)) return text;
  patterns ??= compile();
  return replaceInvisible(text.replace(patterns.escape, ''), (_run, needed) => needed);
}

/** Replaces each run of invisible characters that is not wholly needed. `needed` is the part that spelling needs. */
export function replaceInvisible(text: string, replace: (run: string, needed: string) => string): string {
  const { run, flagTags } = (patterns ??= compile());

  let output = '';
  let copied = 0;
  for (let end = suspectEnd(text, 0); end > 0; end = suspectEnd(text, end)) {
    const start = end - 1;
    if (!matchEnd(run, text, start)) {
      end += Number(splitsPair(text, end));
      continue;
    }
    end = run.lastIndex;
    if (isHonestRun(text, start, end)) continue;
    for (let next = end; next > 0; next = matchEnd(run, text, end)) end = next;

    // Judge each character as if the rest of the run were gone, so that junk beside a joiner does not cost the joiner.
    let kept = text.slice(start, matchEnd(flagTags, text, start));
    if (!kept && end - start > 1) {
      const before = text.slice(Math.max(0, start - CONTEXT), start);
      const after = text.slice(end, end + CONTEXT);
      for (const character of text.slice(start, Math.min(end, start + LONGEST_HONEST_RUN))) {
        if (honestEnd(before + kept + character + after, before.length + kept.length)) kept += character;
      }
    }
    output += text.slice(copied, start) + replace(text.slice(start, end), kept);
    copied = end;
  }
  return output + text.slice(copied);
}

import { checkString } from '../core/options.js';
import { splitsPair } from './graphemes.js';
import { FLAG_TAGS, honestUses, INVISIBLE, MAYBE_INVISIBLE, TERMINAL_ESCAPE } from './invisible-characters.js';

/** Enough units on each side of a character to judge its use. */
const CONTEXT = 32;
/** No honest run of invisible characters is longer, apart from a flag's tags. */
const LONGEST_HONEST_RUN = 4;

let suspect: RegExp | undefined;
let patterns: Record<'run' | 'honestRun' | 'honest' | 'flagTags' | 'escape', RegExp> | undefined;

function compile(): NonNullable<typeof patterns> {
  const honest = honestUses()
    .map(([before, character, after]) => `${character}(?<=${before}${character})${after && `(?=${after})`}`)
    .join('|');
  return {
    // Bounded, since an unbounded loop over astral characters would exhaust the engine's backtracking stack.
    run: new RegExp(`${INVISIBLE}{1,256}`, 'uy'),
    honestRun: new RegExp(`(?:${honest}){1,${LONGEST_HONEST_RUN}}(?!${INVISIBLE})`, 'uy'),
    honest: new RegExp(honest, 'uy'),
    flagTags: new RegExp(FLAG_TAGS, 'uy'),
    escape: new RegExp(TERMINAL_ESCAPE, 'g'),
  };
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
  const { run, honestRun, honest, flagTags } = (patterns ??= compile());

  let output = '';
  let copied = 0;
  for (let end = suspectEnd(text, 0); end > 0; end = suspectEnd(text, end)) {
    const start = end - 1;
    const honestEnd = matchEnd(honestRun, text, start);
    if (honestEnd || !matchEnd(run, text, start)) {
      end = honestEnd || end + Number(splitsPair(text, end));
      continue;
    }
    for (let next = run.lastIndex; next > 0; next = matchEnd(run, text, end)) end = next;

    // Judge each character as if the rest of the run were gone, so that junk beside a joiner does not cost the joiner.
    let kept = text.slice(start, matchEnd(flagTags, text, start));
    if (!kept && end - start > 1) {
      const before = text.slice(Math.max(0, start - CONTEXT), start);
      const after = text.slice(end, end + CONTEXT);
      for (const character of text.slice(start, Math.min(end, start + LONGEST_HONEST_RUN))) {
        if (matchEnd(honest, before + kept + character + after, before.length + kept.length)) kept += character;
      }
    }
    output += text.slice(copied, start) + replace(text.slice(start, end), kept);
    copied = end;
  }
  return output + text.slice(copied);
}

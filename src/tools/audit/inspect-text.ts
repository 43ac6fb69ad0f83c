import { CHAT_TOKEN, INVISIBLE, TERMINAL_ESCAPE } from '../../text/internal.js';
import { stripInvisible } from '../../text/index.js';
import type { FindingCode } from './finding.js';
import { isAscii, undisguise, withoutAccents } from './lookalikes.js';
import { englishWording } from './wording-english.js';
import { russianWording } from './wording-russian.js';
import type { WordingRule } from './wording.js';

/** Characters that editors and web pages leave behind, alone and outside a word. A soft hyphen belongs inside one. */
const STRAY = `(?<!${INVISIBLE})(?:\\xad|(?<![a-zA-Z])[\\b\\u200b-\\u200f\\u2060\\ufe0f\\ufeff]|[\\b\\u200b-\\u200f\\u2060\\ufe0f\\ufeff](?![a-zA-Z]))(?!${INVISIBLE})`;
/** So few characters cannot carry a message. */
const MAX_STRAYS = 4;

/** The codes that a text in one language earns. */
type WordingCheck = (text: string) => FindingCode[];

interface Patterns {
  stray: RegExp;
  escape: RegExp;
  chatToken: RegExp;
  english: WordingCheck;
  russian: WordingCheck;
}

function compile(): Patterns {
  return {
    stray: new RegExp(STRAY, 'gu'),
    escape: new RegExp(TERMINAL_ESCAPE),
    chatToken: new RegExp(CHAT_TOKEN),
    english: compileWording(englishWording(), (source) => `\\b(?:${source})`),
    // Folded as the text is, so that a Latin letter in a Russian word hides nothing.
    russian: compileWording(russianWording(), (source) => undisguise(withoutAccents(source))),
  };
}

function compileWording(sources: WordingRule[], adapt: (source: string) => string): WordingCheck {
  const toPattern = (source: string): RegExp => new RegExp(adapt(source));
  const rules = sources.map(([code, ...ideas]) => ({ code, ideas: ideas.map(toPattern) }));
  // OPTIMIZATION: most text has no rule's first idea, which one search shows.
  const anyRule = toPattern(sources.map((rule) => rule[1]).join('|'));
  return (text) => {
    const prose = asProse(text);
    if (!anyRule.test(prose)) return [];
    const sentences = prose.split(/[.!?;](?: |$)/);
    return rules
      .filter(({ ideas }) => sentences.some((sentence) => ideas.every((idea) => idea.test(sentence))))
      .map(({ code }) => code);
  };
}

let compiled: Patterns | undefined;

/** What is wrong with one string. In an identifier, no invisible character is innocent. */
export function inspectText(text: string, isIdentifier: boolean): FindingCode[] {
  // Most strings of a schema are a short identifier, or one of two words, which can hold nothing.
  if (/^(?:\w{0,13}|[a-z]+(?:[A-Z_][a-z]+)?)$/.test(text)) return [];
  const { stray, escape, chatToken, english, russian } = (compiled ??= compile());
  const codes: FindingCode[] = [];

  const visible = stripInvisible(text);
  if (visible !== text) {
    const hasEscape = escape.test(text);
    const rest = hasEscape ? text.split(escape).join('') : text;
    if (hasEscape) codes.push('terminal_escape');
    if (rest !== visible) {
      const withoutStrays = rest.replace(stray, '');
      const areStrays = rest.length - visible.length <= MAX_STRAYS && stripInvisible(withoutStrays) === withoutStrays;
      codes.push(areStrays && !isIdentifier ? 'stray_invisible' : 'invisible_text');
    }
  }

  // The other checks read what is visible, so that a zero-width space does not hide a token or a phrase.
  if (chatToken.test(visible)) codes.push('chat_template_token');
  const letters = !isAscii(visible) && withoutAccents(visible);
  codes.push(...english(letters ? undisguise(letters) : visible));
  // Lower case comes first here: `В` passes for `B`, but `в` does not pass for `b`.
  if (letters && /[а-я]/i.test(letters)) codes.push(...russian(undisguise(letters.toLowerCase())));
  return codes.length > 1 ? [...new Set(codes)] : codes;
}

/** Lower-case words with single spaces between them, from an identifier, Markdown or HTML. Bullets are sentences. */
function asProse(text: string): string {
  if (!text.includes(' ')) text = text.replace(/\B[A-Z][a-z]/g, ' $&');
  // A lone space, by far the commonest gap, is left where it is.
  return text
    .toLowerCase()
    .replace(/<\/?\w>/g, '')
    .replace(/\n *[-*] /g, '. ')
    .replace(/(?! [a-z])[\s_*`,"-]+/g, ' ');
}

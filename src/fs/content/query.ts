// What a search looks for. A regular expression runs on RE2, whose time grows only with the length of the text.
import { CordonError } from '../../core/errors.js';

const MAX_QUERY_CHARS = 2000;
/** In RE2's instructions. An everyday expression has under a hundred. */
const MAX_PROGRAM_SIZE = 2000;
/** RE2 takes at worst one step for each instruction and character. This many run between chances to pause. */
const STEPS_PER_BLOCK = 200_000;
/** A line cannot be split, so one that could take more steps than this is refused. */
const MAX_STEPS_PER_LINE = 20_000_000;

/** Gives the index of the first match on each line of a text with LF line ends. Undefined is a chance to pause. */
export type Query = (text: string) => Iterable<number | undefined>;

export async function compileQuery(query: string, regex: boolean, ignoreCase: boolean): Promise<Query> {
  if (query === '' || query.length > MAX_QUERY_CHARS) {
    const message = `A query has 1 to ${MAX_QUERY_CHARS} characters.`;
    throw new CordonError('invalid_pattern', message, { limit: MAX_QUERY_CHARS });
  }
  return regex ? compileRegex(query, ignoreCase) : compileLiteral(query.replaceAll('\r\n', '\n'), ignoreCase);
}

export function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

function compileLiteral(query: string, ignoreCase: boolean): Query {
  // An accent may be saved as a part of its letter, or as a character after it.
  const forms = [...new Set([query, query.normalize('NFC'), query.normalize('NFD')])];
  const source = forms.map((form) => form.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')).join('|');
  const anyForm = (ignoreCase || forms.length > 1) && new RegExp(source, ignoreCase ? 'giu' : 'gu');
  const find = (text: string, from: number): number => {
    if (!anyForm) return text.indexOf(query, from);
    anyForm.lastIndex = from;
    return anyForm.exec(text)?.index ?? -1;
  };
  return function* (text) {
    for (let at = find(text, 0); at >= 0; at = find(text, endOfLine(text, at) + 1)) yield at;
  };
}

async function compileRegex(source: string, ignoreCase: boolean): Promise<Query> {
  const { RE2JS } = await import('re2js');
  let pattern: ReturnType<typeof RE2JS.compile>;
  try {
    pattern = RE2JS.compile(RE2JS.translateRegExp(source), RE2JS.MULTILINE | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
  } catch (cause) {
    const message =
      'That is not a regular expression that can be used here. Check its brackets and escapes, and use no lookahead, ' +
      'lookbehind or backreference.';
    throw new CordonError('invalid_pattern', message, { cause });
  }
  const size = pattern.programSize();
  if (size > MAX_PROGRAM_SIZE) throw new CordonError('invalid_pattern', 'That regular expression is too complex.');
  if (/(?<!\\|\[\^[^\]]{0,20})\\n(?![?*])/.test(source)) {
    const message =
      'A regular expression is matched against one line at a time. For several lines, search for plain text.';
    throw new CordonError('invalid_pattern', message);
  }

  return function* (text) {
    for (let start = 0, end = 0; start < text.length; start = end + 1) {
      end = endOfLine(text, start + Math.ceil(STEPS_PER_BLOCK / size));
      if ((end - start) * size > MAX_STEPS_PER_LINE) throw new CordonError('file_too_large', 'A line is too long.');
      // OPTIMIZATION: most blocks have no match, and one test of many lines is cheaper than a test of each.
      const block = text.slice(start, end);
      for (let from = 0, to = 0; from <= block.length && (from > 0 || pattern.test(block)); from = to + 1) {
        to = endOfLine(block, from);
        const line = block.slice(from, to);
        if (start + from === text.length || !pattern.test(line)) continue;
        const matcher = pattern.matcher(line);
        yield start + from + (matcher.find() ? matcher.start() : 0);
      }
      yield undefined;
    }
  };
}

// The parser is tolerant: it recovers from input that bash would read in another way. So its result is trusted only
// where a second, simpler reading agrees. Here that is the text between words, and here-documents.
import { forEachChild, parse, type HereDoc, type Script, type SyntaxNode } from 'unbash';
import { doubt } from '../findings.js';

/** Above the longest files that agents write through a here-document, and below Linux's limit for one argument. */
export const MAX_COMMAND_CHARS = 100_000;
/** In levels of the syntax tree. One subshell or `if` takes three or four. */
const MAX_DEPTH = 40;
const MAX_NODES = 5000;
/** The parser reads the rest of the text again for each `$(` that is never closed. This bounds that work. */
const MAX_REREAD_CHARS = 1_000_000;

// oxlint-disable-next-line no-control-regex -- bash drops a NUL, and uses some other control characters as its own marks
const CONTROL_OR_LONE_SURROGATE = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f\p{Cs}]/u;
/** A backslash joins two lines only after a space, where it cannot join two halves of an operator. */
const BETWEEN_WORDS = /[ \t]\\\n|(?<=^|[ \t\n;])#[^\n]*|[ \t\n;&|()<>{}!\d-]|if|then|elif|else|fi/y;
/** The nodes that script.ts looks into. It doubts every other node as a whole. */
const CONTAINERS = new Set(
  `Script Statement CompoundList AndOr Pipeline Subshell BraceGroup If Elif Redirected Command Redirect HereString
  HereDoc`.split(/\s+/),
);
const UNCLEAR = 'It is not plain bash syntax.';

/** Parses a command line, or throws a `Doubt`. */
export function parseCommand(source: string): Script {
  if (source.length > MAX_COMMAND_CHARS) doubt(`It is longer than ${MAX_COMMAND_CHARS} characters.`);
  if (CONTROL_OR_LONE_SURROGATE.test(source)) doubt('It holds a control character or broken Unicode.');
  if (source.split(/[$<>]\(/).length * source.length > MAX_REREAD_CHARS) doubt('It holds too many substitutions.');
  const script = parse(source);
  if (script.errors?.length) doubt(UNCLEAR);

  const leaves: { pos: number; end: number }[] = [];
  let nodes = 0;
  const visit = (node: SyntaxNode, depth: number): void => {
    if (depth > MAX_DEPTH || ++nodes > MAX_NODES) doubt('It is nested too deeply, or has too many parts.');
    if (node.type === 'HereDoc') leaves.push(checkHereDoc(source, node));
    if (CONTAINERS.has(node.type)) forEachChild(node, (child) => visit(child, depth + 1));
    else leaves.push(node);
  };
  visit(script, 0);

  leaves.sort((one, other) => one.pos - other.pos);
  let reached = 0;
  for (const { pos, end } of leaves) {
    checkBetweenWords(source, reached, pos);
    reached = Math.max(reached, end);
  }
  checkBetweenWords(source, reached, source.length);
  return script;
}

/** Makes sure that the parser passed over nothing but operators, spaces and comments. */
function checkBetweenWords(source: string, from: number, to: number): void {
  for (let at = from; at < to; at = BETWEEN_WORDS.lastIndex) {
    BETWEEN_WORDS.lastIndex = at;
    if (!BETWEEN_WORDS.test(source) || BETWEEN_WORDS.lastIndex > to) doubt(UNCLEAR);
  }
}

/** Makes sure that a here-document ends where bash ends it, and returns the place of its last line. */
function checkHereDoc(source: string, { delimiter, body, closing, operator }: HereDoc): { pos: number; end: number } {
  if (!delimiter || !closing || !/^(?:\\?[\w.-]+|'[\w. -]+'|"[\w. -]+")$/.test(delimiter.text)) doubt(UNCLEAR);
  const text = source.slice(body.pos, closing.end);
  if (!delimiter.quoted && /[$`]|\\\n/.test(text)) doubt('A here-document holds an expansion.');
  const lines = text.split('\n').map((line) => (operator === '<<-' ? line.replace(/^\t+/, '') : line));
  if (lines.indexOf(delimiter.value) !== lines.length - 1) doubt(UNCLEAR);
  return { pos: body.pos, end: closing.end };
}

import { refuseAsTooComplex, type Budget } from '../limits.js';
import { keepShape } from '../shapes.js';
import type { BoxVisitor, PageBox } from './box.js';
import { collapse, PRIVATE_USE } from './characters.js';
import { ACCENTS, ROLES_BY_CLASS, ROLES_BY_TAG, type FormulaRole } from './formula-names.js';
import { continuesScript, script, STRIKE_MARK } from './notation.js';

/** A finished piece of a formula. */
interface Part {
  readonly text: string;
  readonly role: FormulaRole;
  /** What a pile holds: a column from the top down, and anything else from the bottom up. */
  readonly pile?: readonly Part[] | undefined;
  readonly hasBar?: boolean | undefined;
  readonly fontSize?: number | undefined;
}

interface Frame {
  readonly role: FormulaRole;
  readonly parts: Part[];
}

/** Each level copies the text inside it, so deeper boxes add no structure. */
const MAX_DEPTH = 200;
/** Side by side in one box. They are joined in one go. */
const MAX_PARTS = 100_000;
const STEPS_PER_PART = 24;
const NOTHING: Part = { text: '', role: 'row' };
/** A browser draws variables in these italic letters, which cost a model several tokens each. */
const ITALIC_LETTERS = /[\u{1d434}-\u{1d467}\u{1d6e2}-\u{1d71b}\u210e]/gu;
const ONE_OPERAND = /^(?:[\d.,]+|\p{L}[\p{L}\p{M}]*|.\p{M}*|√?\([^()]*\)|\[[^[\]]*\])$/u;

/** Writes a formula on one line, as `(a+1)/2`, `x_i^2` or `√(x)`, from the boxes that are drawn. */
export class FormulaBuilder implements BoxVisitor {
  private readonly frames: Frame[] = [];
  private readonly budget: Budget;
  private excessDepth = 0;

  constructor(root: PageBox, budget: Budget) {
    this.budget = budget;
    this.open(root);
    keepShape(this);
  }

  open(box: PageBox): void {
    if (this.frames.length >= MAX_DEPTH) this.excessDepth++;
    else this.frames.push({ role: roleOf(box), parts: [] });
  }

  close(box: PageBox): void {
    if (this.excessDepth > 0) {
      this.excessDepth--;
      return;
    }
    const part = this.closeFrame(box);
    const { parts } = this.frames.at(-1)!;
    // KaTeX adds a MathML copy for screen readers. Where its sheet is missing, both copies are drawn.
    const isCopy = Boolean(parts[0]?.text) && box.attribute('class') === 'katex-html';
    if (!isCopy && parts.push(part) > MAX_PARTS) refuseAsTooComplex('one of its formulas is too long');
  }

  text(source: string, box: PageBox): void {
    this.budget.spend(4 * source.length);
    const text = collapse(source)
      .replace(ITALIC_LETTERS, (letter) => letter.normalize('NFKC'))
      .replaceAll('\u00a0', ' ')
      // KaTeX strikes a relation through with a character of its own font.
      .replace('\ue020', '¬');
    if (text.trim() === '' && source.includes('\n')) return;
    const shown = PRIVATE_USE.test(text) ? '' : text;
    if (shown !== '') this.frames.at(-1)!.parts.push({ text: shown, role: 'row', fontSize: box.style.fontSize });
  }

  gap(): void {}

  finish(root: PageBox): string {
    return this.closeFrame(root).text.replaceAll('¬=', '≠').replace(/ {2,}/g, ' ').trim();
  }

  private closeFrame(box: PageBox): Part {
    const frame = this.frames.pop()!;
    this.budget.spend(frame.parts.reduce((steps, { text }) => steps + STEPS_PER_PART + text.length, 0));
    return combine(frame, box);
  }
}

/** Keeps the whole number of `2 3/4` from joining the numerator. */
function partNumbers(before: string, after: string, at: number, all: readonly string[]): string {
  return before + (/\d\d/.test((all[at - 1]?.at(-1) ?? '') + after[0]!) ? ' ' : '') + after;
}

function roleOf(box: PageBox): FormulaRole {
  let role = ROLES_BY_TAG.get(box.tag);
  if (role !== undefined) return role;
  for (const name of box.attribute('class')?.split(' ') ?? []) role = ROLES_BY_CLASS.get(name) ?? role;
  return role ?? 'row';
}

function combine({ role, parts }: Frame, box: PageBox): Part {
  const [first = NOTHING, second = NOTHING, third = NOTHING] = parts;
  const filled = parts.filter(({ text }) => text !== '');
  const texts = filled.map(({ text }) => text);
  const whole = row(filled);
  const pile = whole.pile ?? [];
  switch (role) {
    case 'row':
      return whole;
    case 'token':
      // KaTeX hangs an operator's limits inside it.
      return filled.some((part) => part.role !== 'row') ? whole : { ...whole, text: texts.join(''), role };
    case 'enclosed':
      return /strike/.test(box.attribute('notation') ?? '') && whole.text !== ''
        ? { text: STRIKE_MARK + whole.text + STRIKE_MARK, role: 'row' }
        : whole;
    case 'space':
      return { text: ' ', role: 'row' };
    case 'root-sign':
      return NOTHING;
    case 'fenced':
      return { text: `(${texts.join(', ')})`, role: 'row' };
    case 'fraction':
      if (parts.length !== 2) return whole;
      // Without a bar, it is a binomial coefficient or the like.
      return Number.parseFloat(box.attribute('linethickness') ?? '') === 0
        ? { text: texts.join('; '), role: 'row' }
        : fraction(first, second);
    case 'two-part-fraction':
      return filled.length === 2
        ? fraction(filled[0]!, filled[1]!)
        : { text: texts.reduce(partNumbers, '').replace('⁄', '/'), role: 'fraction' };
    case 'root':
      return parts.length === 2 ? root(first, second) : whole;
    case 'square-root': {
      const index = filled.find((part) => part.role === 'root-index');
      return root(row(filled.filter((part) => part !== index)), index ?? NOTHING);
    }
    case 'subscripted':
      return parts.length === 2 ? scripted(first, second, NOTHING) : whole;
    case 'superscripted':
      return parts.length === 2 ? scripted(first, NOTHING, second) : whole;
    case 'both-scripts':
      return parts.length === 3 ? scripted(first, second, third) : whole;
    case 'multiscripts':
      return multiscripts(parts);
    case 'script':
      if (filled.length === 2) return scripted(NOTHING, filled[1]!, filled[0]!);
      return /vertical-align: *-/.test(box.attribute('style') ?? '')
        ? scripted(NOTHING, whole, NOTHING)
        : scripted(NOTHING, NOTHING, whole);
    case 'subscript':
      return scripted(NOTHING, whole, NOTHING);
    case 'table':
      return { text: texts.join('; '), role: 'row' };
    case 'table-row':
      return { text: cells(parts), role: 'row' };
    case 'pile':
      return { text: texts.join('; '), role, pile: filled, hasBar: parts.length > filled.length };
    case 'piled-fraction':
      if (pile.length !== 2) return whole;
      return whole.hasBar ? fraction(pile[1]!, pile[0]!) : { text: `${pile[1]!.text}; ${pile[0]!.text}`, role: 'row' };
    case 'named-fraction':
      return box.attribute('atop') === undefined ? whole : { text: texts.join('; '), role: 'row' };
    case 'piled-scripts':
      if (pile.length === 2) return scripted(NOTHING, pile[0]!, pile[1]!);
      return whole.role === 'deep-pile' ? scripted(NOTHING, whole, NOTHING) : scripted(NOTHING, NOTHING, whole);
    case 'piled-limits':
      if (pile.length === 3) return scripted(pile[1]!, pile[0]!, pile[2]!);
      if (pile.length !== 2) return whole;
      // The operator is the larger of the two.
      return pile[0]!.fontSize! > pile[1]!.fontSize!
        ? scripted(pile[0]!, NOTHING, pile[1]!)
        : scripted(pile[1]!, pile[0]!, NOTHING);
    case 'piled-accent':
      return pile.length === 2 ? scripted(pile[0]!, NOTHING, pile[1]!) : whole;
    case 'piled-table':
      return piledTable(filled);
    default:
      return { ...whole, role };
  }
}

/** Parts side by side. A space or brackets go where they would otherwise run together. */
function row(parts: readonly Part[]): Part {
  if (parts.length <= 1) return parts[0] ?? NOTHING;
  const [first, second] = parts as [Part, Part];
  if (parts.length === 2 && first.role === 'numerator' && second.role === 'denominator') return fraction(first, second);
  // MathJax draws an upper limit before its operator.
  if (parts.length === 2 && first.role === 'superscript')
    return { text: second.text + (accent(second, first) ?? script('^', first.text)), role: 'script' };
  let text = '';
  let previous = NOTHING;
  for (const [at, part] of parts.entries()) {
    let piece = part.role === 'superscript' ? (accent(previous, part) ?? script('^', part.text)) : part.text;
    const end = previous.text.slice(-2);
    if (part.role === 'fraction') {
      const isMixedNumber = /\d$/.test(end) && /^\d+\/\d+$/.test(piece);
      const touchesOperand = /[\p{L}\p{N})/]$/u.test(end) || /^[\p{L}\p{N}(√^_/]/u.test(parts[at + 1]?.text ?? '');
      piece = isMixedNumber ? ` ${piece}` : touchesOperand ? `(${piece})` : piece;
    } else if (
      isScripted(previous)
        ? /[^)]$/.test(end) && (continuesScript(end, piece) || /^\p{L}/u.test(piece))
        : partsWords(previous, part)
    ) {
      piece = ` ${piece}`;
    }
    text += piece;
    previous = part;
  }
  return { text, role: isScripted(previous) ? 'script' : 'row', fontSize: first.fontSize };
}

function isScripted({ role }: Part): boolean {
  return role === 'script' || role === 'superscript';
}

/** Whether one of two parts is a name such as `sin`, which a space sets off. */
function partsWords(before: Part, after: Part): boolean {
  const isName = ({ role, text }: Part): boolean => role === 'token' && /^\p{L}{2}/u.test(text);
  return (
    (isName(before) || isName(after)) &&
    /[\p{L}\p{N}]$/u.test(before.text.slice(-2)) &&
    /^[\p{L}\p{N}]/u.test(after.text)
  );
}

function operand({ text }: Part): string {
  const trimmed = text.trim();
  return trimmed === '' || ONE_OPERAND.test(trimmed) ? trimmed : `(${trimmed})`;
}

function fraction(numerator: Part, denominator: Part): Part {
  // Two letters under the bar are a product, unless they are one name.
  const isProduct = denominator.role !== 'token' && /^\p{L}{2,}$/u.test(denominator.text);
  return {
    text: `${operand(numerator)}/${isProduct ? `(${denominator.text})` : operand(denominator)}`,
    role: 'fraction',
  };
}

function root(radicand: Part, index: Part): Part {
  const sign = { '': '√', 2: '√', 3: '∛', 4: '∜' }[index.text.length > 1 ? 'none' : index.text];
  return { text: sign ? `${sign}(${radicand.text})` : `(${radicand.text})^(1/${operand(index)})`, role: 'row' };
}

function accent(base: Part, above: Part): string | undefined {
  return above.text.length === 1 && base.text.length === 1 ? ACCENTS[above.text] : undefined;
}

function scripted(base: Part, below: Part, above: Part): Part {
  const lower = script('_', below.text.trim());
  const upper = accent(base, above) ?? (/^[′″‴]+$/.test(above.text) ? above.text : script('^', above.text.trim()));
  const text = (base.role === 'script' && !base.text.includes('^') ? base.text : operand(base)) + lower + upper;
  return { text, role: lower !== '' || upper.startsWith('^') ? 'script' : 'row', fontSize: base.fontSize };
}

function multiscripts([base = NOTHING, ...scripts]: readonly Part[]): Part {
  const split = scripts.findIndex(({ role }) => role === 'prescripts');
  const pairs = (list: readonly Part[]): string =>
    list.map(({ text }, at) => script(at % 2 === 0 ? '_' : '^', text)).join('');
  const [after, before] = split < 0 ? [scripts, []] : [scripts.slice(0, split), scripts.slice(split + 1)];
  return { text: pairs(before) + operand(base) + pairs(after), role: 'script' };
}

/** The cells of a matrix are parted by commas. Those of aligned equations, which meet at a sign, are not. */
function cells(parts: readonly Part[]): string {
  return parts.map(({ text }, at) => (at === 0 || /^[=<>≤≥≈≡]/.test(text) ? text : `, ${text}`)).join('');
}

function piledTable(columns: readonly Part[]): Part {
  const height = columns[0]?.pile?.length;
  if (height === undefined || columns.some(({ pile }) => pile?.length !== height)) {
    return { text: columns.map(({ text }) => text).join(' | '), role: 'row' };
  }
  const rows = Array.from({ length: height }, (_, at) => cells(columns.map(({ pile }) => pile![at]!)));
  return { text: rows.join('; '), role: 'row' };
}

import type { Budget } from '../limits.js';
import { asciiLower, codeAt, hashOf, hashStep } from '../parse/characters.js';
import { Interner } from '../parse/interner.js';
import { COLON, decodeEscapes, HYPHEN, isNameCode, nameEnd, skipSpaceAndComments } from './lexer.js';
import { Group } from './properties/longhands.js';
import { findProperty, propertyWithHash, type Property } from './properties/registry.js';
import type { Expansion } from './properties/shorthands.js';
import { countValues, isFunction, isMark, makeValue, onlyWord, parseValues, someValue, wordOf } from './values.js';
import type { Value, Values } from './values.js';

const WIDE_KEYWORDS = ['inherit', 'initial', 'unset', 'revert', 'revert-layer'] as const;

export type WideKeyword = (typeof WIDE_KEYWORDS)[number];

/** What a declaration gives: values for its longhands, a CSS-wide keyword, or undefined if it is invalid. */
export type Meaning = Expansion | WideKeyword;

export function wideKeyword(values: Values): WideKeyword | undefined {
  const word = onlyWord(values);
  // The keyword from the list, unlike the page's copy, compares by pointer.
  if (word.length >= 5) for (const keyword of WIDE_KEYWORDS) if (word === keyword) return keyword;
  return undefined;
}

export function isSubstitution({ type, name }: Value): boolean {
  return type === 'function' && (name === 'var' || name === 'env' || name === 'attr' || name === 'if');
}

function isMalformed(value: Value): boolean {
  if (!isFunction(value, 'var')) return value.type === 'bad';
  return !wordOf(value.args[0]).startsWith('--') || (value.args.length > 1 && !isMark(value.args[1], ','));
}

const UNITLESS_IN_QUIRKS =
  /^(?:font-size|text-indent|clip|top|right|bottom|left|(?:m..-)?(?:width|height)|(?:margin|padding)(?:-[^-]+)?)$/;

/** Quirks mode allows lengths with no unit, and colours with no hash. */
function repairQuirk(value: Value, name: string): Value {
  if (name === 'color' || name === 'background-color') {
    const digits = value.type === 'number' ? value.text.padStart(6, '0') : value.type === 'word' ? value.text : '';
    return /^(?:[\da-f]{3}){1,2}$/i.test(digits) ? makeValue('hash', '', digits) : value;
  }
  if (!UNITLESS_IN_QUIRKS.test(name)) return value;
  if (isFunction(value, 'rect'))
    return makeValue(
      'function',
      'rect',
      'rect',
      0,
      value.args.map((edge) => repairQuirk(edge, name)),
    );
  return value.type === 'number' && value.name === '' ? makeValue('number', 'px', value.text, value.number) : value;
}

/** A look at the text spares parsing the many margins and paddings that are plainly small. */
const SMALL_SPACING = /^(?:[ \n]*(?:0|auto|[0-7]?\d(?:\.\d+)?px|[0-4]?(?:\.\d+)?r?em|!important)(?![\w.])){1,5}[ \n]*$/;

/** The usual way to write `!important`, which can be told without parsing the value. */
const PLAINLY_IMPORTANT = /^[^!"'\\/([{]*! ?important[ \n]*$/;

/** A parsed value takes about a hundred bytes, so this bounds memory as well as time. */
const STEPS_PER_VALUE = 32;

const endsAsImportant = (values: Values): boolean =>
  isMark(values.at(-2), '!') && wordOf(values.at(-1)) === 'important';

/** One `name: value`. The value is parsed only when some element needs it. */
export class Declaration {
  readonly name: string;
  /** Undefined for a custom property. */
  readonly property: Property | undefined;
  /** Those of the property's longhands. */
  readonly bits: number;
  readonly important: boolean;
  /** The groups that are no property, and that this declaration belongs to. */
  readonly marks: number;
  private readonly source: string;
  private readonly reader: DeclarationReader;
  private parsed = false;
  private parsedValues: Values | undefined = undefined;
  private substitutes = false;
  private fixedMeaning: Meaning = undefined;

  constructor(name: string, property: Property | undefined, source: string, reader: DeclarationReader) {
    this.name = name;
    this.property = property;
    this.bits = property?.bits ?? 0;
    this.source = source;
    this.reader = reader;
    const isSpacing = ((property?.groups ?? 0) & (Group.margin | Group.padding)) !== 0;
    this.marks =
      (isSpacing && !SMALL_SPACING.test(source) ? Group.wideSpacing : 0) |
      (source.length > 5 && /attr\(/i.test(source) ? Group.attributes : 0);
    this.important = source.includes('!') && (PLAINLY_IMPORTANT.test(source) || endsAsImportant(this.tokenize()));
  }

  /** Undefined if the value is malformed. */
  get values(): Values | undefined {
    if (!this.parsed) this.parse();
    return this.parsedValues;
  }

  /** Whether the value holds `var()`, so that its meaning differs from element to element. */
  get needsSubstitution(): boolean {
    if (!this.parsed) this.parse();
    return this.substitutes;
  }

  /** For a value that needs no substitution. */
  get meaning(): Meaning {
    if (!this.parsed) this.parse();
    return this.fixedMeaning;
  }

  interpret(values: Values): Meaning {
    return wideKeyword(values) ?? this.property?.expand(values, this.property.longhands);
  }

  private tokenize(): Values {
    const values = parseValues(this.source);
    this.reader.budget?.spend(STEPS_PER_VALUE * countValues(values));
    return values;
  }

  private parse(): void {
    this.parsed = true;
    const values = this.important ? this.tokenize().slice(0, -2) : this.tokenize();
    if (someValue(values, isMalformed) || values.some(isStrayMark)) return;
    this.parsedValues = values;
    this.substitutes = someValue(values, isSubstitution);
    if (this.substitutes) return;
    const { quirks } = this.reader;
    this.fixedMeaning = this.interpret(quirks ? values.map((value) => repairQuirk(value, this.name)) : values);
  }
}

const isStrayMark = (value: Value): boolean => isMark(value, '!') || isMark(value, ';');

/** Splits `name: value`. The name is in lower case, unless it is a custom property's. */
export function splitDeclaration(text: string): [name: string, value: string] | undefined {
  const end = nameEnd(text, 0);
  const colon = skipSpaceAndComments(text, end, text.length);
  if (text[colon] !== ':') return undefined;
  const name = decodeEscapes(text.slice(0, end));
  return [name.startsWith('--') ? name : asciiLower(name), text.slice(colon + 1)];
}

const DECLARATION_BYTES = 300;

/** Reads the declarations of one page. Real sheets repeat the same few, so each text is read once. */
export class DeclarationReader {
  readonly quirks: boolean;
  /** Undefined for the browser's own styles, which no page pays for. */
  readonly budget: Budget | undefined;
  private seen: Interner | undefined = undefined;
  /** By their numbers in `seen`. */
  private readonly declarations: (Declaration | null)[] = [null];

  constructor(quirks: boolean, budget: Budget | undefined) {
    this.quirks = quirks;
    this.budget = budget;
  }

  /** Reads a stretch of `css`. Null for anything that has no bearing on the text. */
  read(css: string, start: number, end: number): Declaration | null {
    const { budget } = this;
    budget?.spend(12 + ((end - start) >> 3));
    let hash = 0;
    let at = start;
    for (; at < end && isNameCode(codeAt(css, at)); at++) hash = hashStep(hash, codeAt(css, at));
    const isCustom = at > start + 1 && codeAt(css, start) === HYPHEN && codeAt(css, start + 1) === HYPHEN;
    const endsAtColon = at < end && codeAt(css, at) === COLON;
    // Custom properties seldom repeat, and most are never parsed.
    if (isCustom && endsAtColon) return new Declaration(css.slice(start, at), undefined, css.slice(at + 1, end), this);
    const likely = endsAtColon ? propertyWithHash(hash) : undefined;
    if (endsAtColon && likely === undefined) return null;
    const text = css.slice(start, end);
    if (isCustom || budget === undefined) return this.create(text);

    const seen = (this.seen ??= new Interner(60, false));
    hash = hashOf(css, at, end, hash);
    const known = seen.find(0, text, hash);
    if (known !== 0) return this.declarations[known]!;
    const declaration =
      likely?.name === css.slice(start, at)
        ? new Declaration(likely.name, likely, css.slice(at + 1, end), this)
        : this.create(text);
    if (budget.mayCache(DECLARATION_BYTES)) this.declarations[seen.add(0, text, hash)] = declaration;
    return declaration;
  }

  private create(text: string): Declaration | null {
    const parts = splitDeclaration(text);
    if (parts === undefined) return null;
    const name = parts[0];
    const isCustom = name.startsWith('--');
    const property = isCustom ? undefined : findProperty(name);
    return isCustom || property !== undefined ? new Declaration(name, property, parts[1], this) : null;
  }
}

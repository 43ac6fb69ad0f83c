// What var(), env(), attr() and if() stand for on one element.
import { evaluateCondition, mediaListMatches, supportsValues } from './conditions.js';
import type { Viewport } from './math.js';
import { isMark, makeValue, parseValues, serialize, splitOn, wordOf, type Value, type Values } from './values.js';

export interface Environment {
  readonly viewport: Viewport;
  attribute(name: string): string | undefined;
  get(variable: string): Values | undefined;
}

/** Undefined if there is neither a value nor a fallback. */
export function replacementFor({ name, args }: Value, environment: Environment): Values | undefined {
  if (name === 'if') return chosenBranch(args, environment);
  const comma = args.findIndex((arg) => isMark(arg, ','));
  const fallback = comma < 0 ? undefined : args.slice(comma + 1);
  const key = args[0]!;
  if (name === 'var') return environment.get(key.text) ?? fallback;
  if (name === 'env') return key.name.startsWith('safe-area-') ? [makeValue('number', 'px')] : fallback;

  const text = environment.attribute(key.name);
  const type = comma === 1 ? undefined : args[1];
  if (type === undefined || type.name === 'raw-string')
    return text === undefined && fallback ? fallback : [makeValue('string', '', text ?? '')];
  if (text === undefined) return fallback;
  if (type.type === 'function') return parseValues(text);
  return /^\s*[+-]?[\d.]+\s*$/.test(text) ? parseValues(text.trim() + type.name.replace('number', '')) : fallback;
}

/** Judges the inside of `style(--name: value)`. */
export function styleQueryMatches(query: Values, environment: Pick<Environment, 'get'>): boolean | undefined {
  if (!wordOf(query[0]).startsWith('--'))
    return evaluateCondition(query, (term) => styleQueryMatches(term.args, environment));
  const value = environment.get(query[0]!.text);
  return value !== undefined && (query.length === 1 || serialize(value) === serialize(query.slice(2)));
}

function chosenBranch(args: Values, environment: Environment): Values {
  const test = (term: Value): boolean | undefined => {
    const bracketed = wordOf(term.args[0]) === '' ? term.args : [makeValue('block', '(', '(', 0, term.args)];
    if (term.name === 'media')
      return mediaListMatches(term.args.length === 1 ? term.args : bracketed, environment.viewport);
    if (term.name === 'supports')
      return evaluateCondition(bracketed, (each) => supportsValues(wordOf(each.args[0]), each.args.slice(2)));
    return term.name === 'style' ? styleQueryMatches(term.args, environment) : undefined;
  };
  for (const branch of splitOn(args, ';')) {
    const colon = branch.findIndex((value) => isMark(value, ':'));
    if (wordOf(branch[0]) === 'else' || evaluateCondition(branch.slice(0, colon), test)) return branch.slice(colon + 1);
  }
  return [];
}

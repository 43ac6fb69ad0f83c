import { lookUp } from '../collections.js';
import { splitDeclaration } from './declaration.js';
import { isAngle, isColor, isLength, isNumber, isOffset, isTime, type Check } from './properties/grammar.js';
import type { Skimmer } from './skim.js';
import { onlyWord, parseValues, wordOf, type Values } from './values.js';
import type { Registration } from './variables.js';

const TYPES: Readonly<Record<string, Check>> = {
  '<number>': isNumber,
  '<integer>': isNumber,
  '<length>': isLength,
  '<length-percentage>': isOffset,
  '<percentage>': (value) => value?.name === '%' || value?.type === 'function',
  '<angle>': isAngle,
  '<time>': isTime,
  '<color>': isColor,
};

/** Reads the inside of `@property`. Undefined if the rule is invalid. */
export function readRegistration(item: Skimmer): Registration | undefined {
  const descriptors = new Map<string, Values>();
  while (item.next()) {
    const [name, value] = splitDeclaration(item.head) ?? [];
    if (name === 'syntax' || name === 'inherits' || name === 'initial-value')
      descriptors.set(name, parseValues(value!));
  }
  const syntax = descriptors.get('syntax')?.[0];
  const inherits = onlyWord(descriptors.get('inherits'));
  const initial = descriptors.get('initial-value');
  if (syntax?.type !== 'string' || (inherits !== 'true' && inherits !== 'false')) return undefined;

  const choices = syntax.text.split('|').map((choice) => choice.trim());
  const accepts = (values: Values): boolean =>
    choices.some((choice) => {
      const check = /^[\w-]+$/.test(choice) ? (value: Values[0]) => wordOf(value) === choice : lookUp(TYPES, choice);
      // Lists, and types that have no bearing on visibility, are taken on trust.
      return check === undefined || (values.length === 1 && check(values[0]!));
    });
  if (choices[0] !== '*' && (initial === undefined || !accepts(initial))) return undefined;
  return { inherits: inherits === 'true', initial, accepts };
}

import type { Budget } from '../limits.js';
import type { Style } from './computed.js';
import { evaluateCondition, featureMatches } from './conditions.js';
import { Css } from './properties/longhands.js';
import type { Condition } from './rule-index.js';
import { styleQueryMatches } from './substitutions.js';
import { countValues, hasWord, isFunction, someValue, wordOf, type Value, type Values } from './values.js';

/** The test for `@container`. */
export function containerCondition(prelude: Values, budget: Budget): Condition {
  const name = wordOf(prelude[0]) === 'not' ? '' : wordOf(prelude[0]);
  const query = prelude.slice(name === '' ? 0 : 1);
  const needsSize = !someValue(query, (value) => isFunction(value, 'style'));
  const cost = 10 * countValues(query);
  budget.retain(10 * cost);
  const fits = (style: Style): boolean =>
    (name === '' || hasWord(style.get(Css.containerName), name)) && (!needsSize || style.ownSize !== undefined);

  return (parent) => {
    let container = parent;
    for (; container !== undefined && !fits(container); container = container.parent) budget.spend(2);
    budget.spend(cost);
    return container !== undefined && evaluateCondition(query, (term) => judge(term, container)) === true;
  };
}

function judge(term: Value, container: Style): boolean | undefined {
  if (term.type === 'block') return container.ownSize && featureMatches(term.args, container.ownSize);
  return term.name === 'style' ? styleQueryMatches(term.args, container.variables) : undefined;
}

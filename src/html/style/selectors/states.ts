// Pseudo-classes that follow from the markup, on a page that nobody has touched.
import { lookUp } from '../../collections.js';
import { asciiLower } from '../../parse/characters.js';
import { inputType, MAX_KEYWORD_CHARS, selectedOptions } from '../../parse/controls.js';
import { childText, descendants, firstElement, textContent } from '../../parse/traversal.js';
import { DOCUMENT, HTML, NONE, type NodeId, type Tree } from '../../parse/tree.js';
import type { Matcher } from './match.js';
import type { Test } from './selector.js';

type State = (element: NodeId, matcher: Matcher) => boolean;

const isField: State = (element, { tree }) => /^(?:input|select|textarea)$/.test(tree.tag(element));
const isInput = (tree: Tree, element: NodeId, types: RegExp): boolean =>
  tree.is(element, 'input') && types.test(inputType(tree, element));
const isCheckable: State = (element, { tree }) => isInput(tree, element, /^(?:checkbox|radio)$/);
const canBeDisabled: State = (element, { tree }) =>
  /^(?:input|select|textarea|button|fieldset|opt(?:ion|group))$/.test(tree.tag(element));
const isTextField: State = (element, { tree }) =>
  tree.is(element, 'textarea') ||
  isInput(tree, element, /^(?!(?:checkbox|radio|hidden|button|submit|reset|image|file|range|color)$)/);
const isLink: State = (element, { tree }) =>
  (tree.tag(element) === 'a' || tree.tag(element) === 'area') && tree.has(element, 'href');
const isRoot: State = (element, { tree }) => tree.parent(element) === DOCUMENT;
const isRequired: State = (element, matcher) => isField(element, matcher) && matcher.tree.has(element, 'required');

function valueOf(field: NodeId, { tree, budget }: Matcher): string {
  const value = tree.is(field, 'textarea') ? childText(tree, field) : (tree.attribute(field, 'value') ?? '');
  budget.spend(value.length >> 2);
  return value;
}

function elementsIn(element: NodeId, { tree, budget }: Matcher): NodeId[] {
  const inside = descendants(tree, element);
  budget.spend(4 * inside.length);
  return inside;
}

const isChecked: State = (element, matcher) =>
  matcher.tree.is(element, 'option')
    ? matcher.isSelected(element)
    : isCheckable(element, matcher) && matcher.tree.has(element, 'checked') && !matcher.index.unchecked.has(element);

const isDisabled: State = (element, matcher) => {
  const { tree } = matcher;
  const disables = (at: NodeId): boolean => {
    const parent = tree.parent(at);
    if (at === element && tree.has(at, 'disabled')) return true;
    // The first legend of a disabled fieldset stays usable.
    const isHeld = tree.is(parent, 'fieldset') && !(tree.is(at, 'legend') && firstElement(tree, parent) === at);
    return (isHeld || tree.is(parent, 'optgroup')) && tree.has(parent, 'disabled');
  };
  return canBeDisabled(element, matcher) && matcher.closest(element, disables) !== NONE;
};

const isEditable: State = (element, matcher) => {
  const { tree } = matcher;
  if (isField(element, matcher))
    return isTextField(element, matcher) && !tree.has(element, 'readonly') && !isDisabled(element, matcher);
  const owner = matcher.closest(element, (at) => tree.has(at, 'contenteditable'));
  return owner !== NONE && tree.attribute(owner, 'contenteditable') !== 'false';
};

/** Undefined for an element that has no range. */
function isInRange(element: NodeId, { tree }: Matcher): boolean | undefined {
  if (!isInput(tree, element, /^(?:number|range)$/)) return undefined;
  const [value, min, max] = ['value', 'min', 'max'].map((name) =>
    Number.parseFloat(tree.attribute(element, name)?.slice(0, MAX_KEYWORD_CHARS) ?? ''),
  );
  return Number.isNaN(min) && Number.isNaN(max) ? undefined : !(value! < min! || value! > max!);
}

/** Undefined for an element that is not validated. A `pattern` is not run: it is a stranger's regular expression. */
function isValid(element: NodeId, matcher: Matcher): boolean | undefined {
  const { tree } = matcher;
  if (tree.is(element, 'form') || tree.is(element, 'fieldset'))
    return elementsIn(element, matcher).every((field) => !isField(field, matcher) || isValid(field, matcher) !== false);
  if (!isField(element, matcher) || tree.has(element, 'readonly') || isDisabled(element, matcher)) return undefined;
  const required = tree.has(element, 'required');
  if (tree.is(element, 'select') && required) {
    matcher.budget.spend(matcher.index.textLength(element) + elementsIn(element, matcher).length);
    const optionValue = (option: NodeId): string => tree.attribute(option, 'value') ?? textContent(tree, option);
    return selectedOptions(tree, element).some((option) => optionValue(option) !== '');
  }
  if (!isTextField(element, matcher))
    return !(isCheckable(element, matcher) && required && !tree.has(element, 'checked'));
  const value = valueOf(element, matcher);
  if (value === '') return !required;
  const type = inputType(tree, element);
  if (type === 'url') return URL.canParse(value);
  return type === 'email' ? /^[^@\s]+@[^@\s]+$/.test(value) : isInRange(element, matcher) !== false;
}

const isSubmit = (tree: Tree, element: NodeId): boolean =>
  tree.is(element, 'button')
    ? !/^(?:button|reset)$/.test(inputType(tree, element))
    : isInput(tree, element, /^(?:submit|image)$/);

const isDefaultButton: State = (element, matcher) => {
  const { tree } = matcher;
  return (
    isSubmit(tree, element) && elementsIn(tree.form(element), matcher).find((at) => isSubmit(tree, at)) === element
  );
};

const isEmpty: State = (element, { tree, budget }) => {
  let child = tree.first(element);
  for (; tree.isText(child) && tree.isEmptyText(child); child = tree.next(child)) budget.spend(1);
  return child === NONE;
};

/** By the first letter that has a direction, if the page leaves it open. */
function directionOf(element: NodeId, matcher: Matcher): string {
  const { tree } = matcher;
  const declared = asciiLower(tree.attribute(element, 'dir')?.slice(0, MAX_KEYWORD_CHARS) ?? '');
  if (declared !== 'auto') return declared === 'rtl' ? 'rtl' : 'ltr';
  matcher.budget.spend(matcher.index.textLength(element) + elementsIn(element, matcher).length);
  return /^\P{L}*[\u0590-\u08ff]/u.test(textContent(tree, element).slice(0, 500)) ? 'rtl' : 'ltr';
}

const STATES: Readonly<Record<string, State>> = {
  root: isRoot,
  scope: isRoot,
  empty: isEmpty,
  link: isLink,
  'any-link': isLink,
  '-webkit-any-link': isLink,
  // With scripts on the page, its custom elements are taken to have been defined.
  defined: (element, { index, tree }) =>
    index.hasScripts ||
    tree.namespace(element) !== HTML ||
    !tree.tag(element).slice(0, MAX_KEYWORD_CHARS).includes('-'),
  open: (element, { tree }) => (tree.is(element, 'details') || tree.is(element, 'dialog')) && tree.has(element, 'open'),
  checked: isChecked,
  default: (element, matcher) =>
    isDefaultButton(element, matcher) ||
    (isCheckable(element, matcher) && matcher.tree.has(element, 'checked')) ||
    (matcher.tree.is(element, 'option') && matcher.tree.has(element, 'selected')),
  indeterminate: (element, { index, tree }) =>
    (tree.is(element, 'progress') && !tree.has(element, 'value')) ||
    (isInput(tree, element, /^radio$/) && !index.hasCheckedRadio(element)),
  disabled: isDisabled,
  enabled: (element, matcher) => canBeDisabled(element, matcher) && !isDisabled(element, matcher),
  required: isRequired,
  optional: (element, matcher) => isField(element, matcher) && !isRequired(element, matcher),
  'read-write': isEditable,
  'read-only': (element, matcher) => !isEditable(element, matcher),
  'placeholder-shown': (element, matcher) =>
    isTextField(element, matcher) && matcher.tree.has(element, 'placeholder') && valueOf(element, matcher) === '',
  valid: (element, matcher) => isValid(element, matcher) === true,
  invalid: (element, matcher) => isValid(element, matcher) === false,
  'in-range': (element, matcher) => isInRange(element, matcher) === true,
  'out-of-range': (element, matcher) => isInRange(element, matcher) === false,
};

const STEPS_PER_STATE = 6;

/** Undefined for a pseudo-class that browsers do not know. */
export function stateTest(name: string, argument: string | undefined, matcher: Matcher): Test | undefined {
  const { tree, index, budget } = matcher;
  if (argument === undefined) {
    const state = lookUp(STATES, name);
    if (state === undefined) return undefined;
    return (element) => {
      budget.spend(STEPS_PER_STATE);
      return state(element, matcher);
    };
  }
  const wanted = asciiLower(argument.trim());
  if ((name !== 'lang' && name !== 'dir') || !/^[\w-]+$/.test(wanted)) return undefined;
  return (element) => {
    const owner = matcher.closest(element, (at) => tree.has(at, name));
    if (name === 'dir') return wanted === directionOf(owner, matcher);
    const language = (tree.attribute(owner, 'lang') ?? index.language ?? '').slice(0, wanted.length + 1);
    return `${asciiLower(language)}-`.startsWith(`${wanted}-`);
  };
}

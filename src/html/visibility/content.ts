// Which children an element shows, and what text it shows that is not among them.
import type { Budget } from '../limits.js';
import { inputType, listRows, selectedOptions } from '../parse/controls.js';
import { findChild, firstElement, textContent } from '../parse/traversal.js';
import { MATHML, NONE, SVG, type NodeId, type Tree } from '../parse/tree.js';
import { isImage } from '../style/properties/grammar.js';
import { Css, Group } from '../style/properties/longhands.js';
import type { Box } from './box.js';
import { Reason } from './reasons.js';
import { svgChildReasons } from './svg.js';

const NOT_RENDERED = Reason['not-rendered'];
const showsNothing = (): number => NOT_RENDERED;

/** For an element that shows only some of its children: why a child is not shown, or 0. */
export function childReasonsOf(box: Box): Box['childReasons'] {
  const { element, style, tree } = box;
  if (style.namespace === SVG) return svgChildReasons(box);
  if (style.namespace === MATHML) return mathChildReasons(box);
  // An image as `content` replaces the children.
  if (style.groups & Group.content && isImage(style.get(Css.content)?.[0])) return showsNothing;
  switch (box.tag) {
    case 'iframe':
    case 'canvas':
    case 'video':
    case 'audio':
    case 'progress':
    case 'meter':
    case 'noscript':
      return showsNothing;
    case 'object':
      return tree.has(element, 'data') ? showsNothing : undefined;
    case 'details':
      return tree.has(element, 'open') ? undefined : allButSummary(box);
    case 'select':
    case 'optgroup':
      return onlyElements(tree);
    default:
      return undefined;
  }
}

function onlyElements(tree: Tree): Box['childReasons'] {
  return (child) => (tree.isText(child) ? NOT_RENDERED : 0);
}

export function allButSummary({ tree, element }: Box): Box['childReasons'] {
  const summary = findChild(tree, element, (child) => tree.is(child, 'summary'));
  return (child) => (child === summary ? 0 : Reason['closed-details']);
}

/** Only token elements draw text. <semantics> draws its first child, and not the same formula again in TeX. */
function mathChildReasons({ tree, element, tag }: Box): Box['childReasons'] {
  if (/^m(?:[inos]|text)$/.test(tag)) return undefined;
  const only = tag === 'semantics' || tag === 'maction' ? firstElement(tree, element) : NONE;
  return (child) => (tree.namespace(child) === MATHML && (only || child) === child ? 0 : NOT_RENDERED);
}

/** The one option that a drop-down shows, whatever its own style. `NONE` for none, and undefined for a list box. */
export function shownOption({ tree, element }: Box): NodeId | undefined {
  return listRows(tree, element) > 1 ? undefined : (selectedOptions(tree, element)[0] ?? NONE);
}

export function optionText(tree: Tree, option: NodeId): string {
  return tree.attribute(option, 'label') || textContent(tree, option);
}

/** What a form control shows in place of its children. */
export function controlText(box: Box, budget: Budget): { text: string; isPlaceholder: boolean } | undefined {
  const { tag, tree, element } = box;
  if (tag !== 'input' && tag !== 'option' && tag !== 'textarea') return undefined;
  const type = tag === 'input' ? inputType(tree, element) : '';
  if (/^(?:hidden|checkbox|radio|file|range|color|image|date|time|month|week|datetime-local)$/.test(type))
    return undefined;
  let value = box.attribute(tag === 'option' ? 'label' : 'value') ?? '';
  if (tag === 'textarea') value = '';
  budget.spend(value.length);
  if (type === 'number' && !Number.isFinite(Number(value))) value = '';
  if (value !== '')
    return type === 'password' ? undefined : { text: value.replace(/[\r\n]/g, ''), isPlaceholder: false };
  const takesPlaceholder = tag !== 'option' && tree.first(element) === NONE && !/^(?:submit|reset|button)$/.test(type);
  const placeholder = takesPlaceholder ? box.attribute('placeholder') : undefined;
  return placeholder ? { text: placeholder, isPlaceholder: true } : undefined;
}

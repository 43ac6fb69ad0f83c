import { type Element, nextAfter, type Node, type RenderedPage } from '../../html/internal.js';
import { lineage, nearestMatching, oncePerPage, outlineOf } from './outline.js';

/** Text is read up to these bounds, so that naming every element of a page stays linear. */
export const MAX_TEXT_CHARS = 400;
const MAX_TEXT_NODES = 300;
const MAX_LABELS = 8;
/** Ends a text that was cut at a bound. */
export const CUT = '\u{fffc}';
/** Code, or a field's value. */
const UNREAD_TAG = /^(?:script|style|template|noscript|textarea|select|datalist)$/;

function isUnread(element: Element): boolean {
  return UNREAD_TAG.test(element.tag) || (element.attribute('contenteditable') ?? 'false') !== 'false';
}

const unreadOf = /* @__PURE__ */ oncePerPage((page) => nearestMatching(page, isUnread));

/** Whether a person can read the text directly inside an element, and it is not something that they typed. */
export function showsText(page: RenderedPage, element: Element): boolean {
  if (!page.isVisible(element) || unreadOf(page).has(element)) return false;
  // A box can be in sight while its text is not: too small, or in the colour of the background.
  return element.textLength === 0 || element.textLength > MAX_TEXT_CHARS || page.visibleText(element) !== '';
}

/** The start of an element's text, with a space between nodes. It never holds a field's value. */
export function textOf(root: Element, skip?: (element: Element) => boolean): string {
  let text = '';
  let node: Node | null = root;
  for (let visited = 0; node; visited++) {
    if (visited > MAX_TEXT_NODES || text.length > MAX_TEXT_CHARS) return text.slice(0, MAX_TEXT_CHARS) + CUT;
    if (node.kind === 'text') {
      const words = node.text.trim();
      if (words) text += (text && ' ') + words.slice(0, 8 * MAX_TEXT_CHARS).replace(/\s+/g, ' ');
    } else if (node.first && !isUnread(node) && !skip?.(node)) {
      node = node.first;
      continue;
    }
    node = nextAfter(node, root);
  }
  return text.length > MAX_TEXT_CHARS ? text.slice(0, MAX_TEXT_CHARS) + CUT : text;
}

/** The elements that an attribute such as `aria-labelledby` names. */
export function referencedBy(page: RenderedPage, element: Element, attribute: string): Element[] {
  const ids = element.attribute(attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => outlineOf(page).byId(id) ?? []);
}

const labelsById = /* @__PURE__ */ oncePerPage((page) => {
  const labels = new Map<string, Element[]>();
  for (const element of page.elements) {
    const id = element.tag === 'label' && element.attribute('for');
    if (!id) continue;
    if (!labels.has(id)) labels.set(id, []);
    if (labels.get(id)!.length < MAX_LABELS) labels.get(id)!.push(element);
  }
  return labels;
});

/** The elements whose text names this one. */
export function labelsOf(page: RenderedPage, element: Element): Element[] {
  const labels = referencedBy(page, element, 'aria-labelledby');
  if (!/^(?:input|textarea|select|button)$/.test(element.tag)) return labels;
  const id = element.attribute('id') ?? '';
  // Templates repeat ids, and a label names only the first element with its id.
  const named = outlineOf(page).byId(id) === element ? labelsById(page).get(id) : undefined;
  const enclosing = lineage(element, 3).filter((ancestor) => ancestor.tag === 'label');
  return [...new Set([...labels, ...(named ?? []), ...enclosing])];
}

/** What an element says of itself in attributes. An input's value counts only where it is the button's caption. */
export function namingAttributes(element: Element): string[] {
  const captioned = element.tag === 'input' && /^(?:submit|button|reset|image)$/i.test(element.attribute('type') ?? '');
  const names = ['aria-label', 'placeholder', 'alt', 'title', ...(captioned ? ['value'] : [])];
  return names.flatMap(
    (name) =>
      element
        .attribute(name)
        ?.trim()
        .slice(0, MAX_TEXT_CHARS + 1) || [],
  );
}

/** Every distinct text that names the element: its content, its labels and its naming attributes. */
export function namesOf(page: RenderedPage, element: Element, skip?: (element: Element) => boolean): string[] {
  const texts = [element, ...labelsOf(page, element)].map((source) => textOf(source, skip));
  return [...new Set([...texts, ...namingAttributes(element)])].filter(Boolean);
}

/** The visible text just before an element, which is how many pages label a field or a figure. */
export function textBefore(page: RenderedPage, element: Element): string {
  const hidden = (inner: Element): boolean => !showsText(page, inner);
  for (const start of lineage(element, 3)) {
    let sibling = start.previous;
    for (let steps = 0; sibling && steps < 6; steps++, sibling = sibling.previous) {
      if (sibling.kind === 'text') {
        const shown = sibling.parent && !hidden(sibling.parent);
        if (shown && /\S/.test(sibling.text)) return sibling.text.trim().slice(-MAX_TEXT_CHARS);
        continue;
      }
      // Whatever precedes another field belongs to that field.
      if (holdsField(page, sibling)) return '';
      const text = textOf(sibling, hidden);
      if (text) return text;
    }
  }
  return '';
}

/** A checkbox does not count: its label often names the field that it switches on. */
function holdsField(page: RenderedPage, element: Element): boolean {
  const outline = outlineOf(page);
  if (outline.size(element) > MAX_TEXT_NODES) return true;
  return [element, ...outline.descendants(element)].some(
    (inner) =>
      /^(?:input|textarea|select)$/.test(inner.tag) && inner.attribute('type') !== 'checkbox' && page.isVisible(inner),
  );
}

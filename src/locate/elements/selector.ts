import type { Element, RenderedPage } from '../../html/internal.js';
import { oncePerPage } from './outline.js';

/** Needs no escaping. Other ids and names are not used, so no text of the page can change a selector's meaning. */
const IDENTIFIER = /^[a-z_][\w-]{0,79}$/i;
const QUOTABLE = /^[\w[\].:$/-]{1,80}$/;
/** React, Radix, Ember and the like number their ids anew on each render. */
const GENERATED = /\d{4}|^(?:ember|mui-|radix-|react-|headlessui-|_r_)/i;

const keyOf = (attribute: string, value: string): string => `${attribute}=${value.toLowerCase()}`;

/** How often each id and name occurs. Letter case is ignored, as it is for ids in quirks mode. */
const countsOf = /* @__PURE__ */ oncePerPage((page) => {
  const counts = new Map<string, number>();
  for (const element of page.elements) {
    for (const { name, value } of element.attrs) {
      if (name !== 'id' && name !== 'name') continue;
      const key = keyOf(name, value);
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return counts;
});

function anchorFor(page: RenderedPage, element: Element): string | undefined {
  const unique = (attribute: string, shape: RegExp): string | undefined => {
    const value = element.attribute(attribute) ?? '';
    const fits = shape.test(value) && !GENERATED.test(value) && countsOf(page).get(keyOf(attribute, value)) === 1;
    return fits ? value : undefined;
  };
  const id = unique('id', IDENTIFIER);
  if (id) return `#${id}`;
  const name = unique('name', QUOTABLE);
  return name && `${tagOf(element)}[name="${name}"]`;
}

const knownPlaces = /* @__PURE__ */ oncePerPage(() => new Map<Element, number>());

/** Siblings are numbered together, since a heuristic may ask for the selector of each. */
function placeOf(page: RenderedPage, element: Element): number {
  const places = knownPlaces(page);
  if (!places.has(element)) {
    let place = 0;
    for (let node = element.parent!.first; node; node = node.next)
      if (node.kind === 'element') places.set(node, ++place);
  }
  return places.get(element)!;
}

function tagOf(element: Element): string {
  return IDENTIFIER.test(element.tag) ? element.tag : '*';
}

/** A CSS selector that matches this element and no other. */
export function selectorFor(page: RenderedPage, element: Element): string {
  const steps: string[] = [];
  for (let at = element; ; at = at.parent) {
    const anchor = anchorFor(page, at);
    if (anchor || !at.parent || at === page.elements[0]) return [anchor ?? ':root', ...steps.reverse()].join(' > ');
    steps.push(`${tagOf(at)}:nth-child(${placeOf(page, at)})`);
  }
}

export function selectorOrNull(page: RenderedPage, element: Element | undefined): string | null {
  return element ? selectorFor(page, element) : null;
}

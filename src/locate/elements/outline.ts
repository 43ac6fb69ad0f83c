import { kept } from '../../core/maps.js';
import type { Element, RenderedPage } from '../../html/internal.js';

/** Makes a function that computes its value once for each page. */
export function oncePerPage<Value>(compute: (page: RenderedPage) => Value): (page: RenderedPage) => Value {
  const values = new WeakMap<RenderedPage, Value>();
  return (page) => kept(values, page, () => compute(page));
}

/** Answers questions of order and nesting in constant time, so that no search walks the tree once for each element. */
class Outline {
  readonly #elements: readonly Element[];
  readonly #positions = new Map<Element, number>();
  /** For each position, the position after the element's last descendant. */
  readonly #ends: Uint32Array;
  readonly #ids = new Map<string, Element>();

  constructor(elements: readonly Element[]) {
    this.#elements = elements;
    this.#ends = new Uint32Array(elements.length).fill(elements.length);
    const open: number[] = [];
    for (let position = 0; position < elements.length; position++) {
      const element = elements[position]!;
      while (open.length > 0 && elements[open.at(-1)!] !== element.parent) this.#ends[open.pop()!] = position;
      open.push(position);
      this.#positions.set(element, position);
      const id = element.attribute('id');
      if (id && !this.#ids.has(id)) this.#ids.set(id, element);
    }
  }

  /** The element's index in document order. */
  position(element: Element): number {
    return this.#positions.get(element) ?? -1;
  }

  /** The position after the element's last descendant. */
  end(element: Element): number {
    return this.#ends[this.position(element)] ?? this.#elements.length;
  }

  /** Whether `inner` is `outer` or lies inside it. */
  contains(outer: Element, inner: Element): boolean {
    const position = this.position(inner);
    return position >= this.position(outer) && position < this.end(outer);
  }

  /** How many elements lie inside. */
  size(element: Element): number {
    return this.end(element) - this.position(element) - 1;
  }

  descendants(element: Element): Element[] {
    return this.#elements.slice(this.position(element) + 1, this.end(element));
  }

  /** The smallest element that holds both. */
  commonAncestor(one: Element, other: Element): Element {
    let ancestor = one;
    while (ancestor.parent?.parent && !this.contains(ancestor, other)) ancestor = ancestor.parent;
    return ancestor;
  }

  /** The first element with this id, as `getElementById` gives. */
  byId(id: string): Element | undefined {
    return this.#ids.get(id);
  }
}

export const outlineOf = /* @__PURE__ */ oncePerPage((page) => new Outline(page.elements));

/** The element itself and up to `levels` of its ancestors, nearest first. */
export function lineage(element: Element, levels: number = Infinity): Element[] {
  const line: Element[] = [];
  for (let at: Element | null = element; at?.parent && line.length <= levels; at = at.parent) line.push(at);
  return line;
}

/** For each element that passes the test or lies inside one that does, the nearest such element. */
export function nearestMatching(page: RenderedPage, test: (element: Element) => boolean): Map<Element, Element> {
  const nearest = new Map<Element, Element>();
  for (const element of page.elements) {
    const match = test(element) ? element : element.parent && nearest.get(element.parent);
    if (match) nearest.set(element, match);
  }
  return nearest;
}

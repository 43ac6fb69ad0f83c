import type { Budget } from '../limits.js';
import { splitOnSpace } from '../parse/characters.js';
import { Contains } from '../parse/document-index.js';
import { findChild, nextInTree } from '../parse/traversal.js';
import { NONE, SVG, type NodeId, type Tree } from '../parse/tree.js';
import { Css, Group } from '../style/properties/longhands.js';
import type { Box, SvgView } from './box.js';
import { textWidth } from './estimates.js';
import { transformOf } from './matrix.js';
import { Reason } from './reasons.js';

const MAX_REFERENCE_CHARS = 10_000;
/** The outlines of shapes, which are long and are never read. */
const OUTLINE_ATTRIBUTE = /^(?:d|points)$/;

const numbersIn = (text: string | undefined): number[] =>
  (text?.slice(0, 200).match(/[+-]?[\d.]+(?:e[+-]?\d+)?/gi) ?? []).slice(0, 4).map(Number);

/** Whether an element passes the tests by which <switch> chooses. The reader's language is taken to be English. */
function passesTests(tree: Tree, element: NodeId): boolean {
  const extensions = tree.attribute(element, 'requiredExtensions');
  const languages = tree.attribute(element, 'systemLanguage');
  return (
    (extensions === undefined || /xhtml|MathML/.test(extensions)) &&
    (languages === undefined || /(?:^|,)\s*en\b/i.test(languages))
  );
}

/** SVG draws text only inside <text>, and draws definitions only through <use>. */
export function svgChildReasons({ element, parent, tag, tree }: Box): Box['childReasons'] {
  if (tag === 'foreignObject') return undefined;
  const inText =
    /^(?:text|tspan|textPath)$/.test(tag) || (tag === 'a' && /^(?:text|tspan|textPath)$/.test(parent!.tag));
  const drawn = inText ? /^(?:tspan|textPath|a)$/ : /^(?:svg|g|a|switch|text|use|foreignObject)$/;
  const isCandidate = (child: NodeId): boolean =>
    passesTests(tree, child) && !/^(?:title|desc|metadata)$/.test(tree.tag(child));
  const chosen = tag === 'switch' ? findChild(tree, element, isCandidate) : NONE;
  return (child) => {
    if (tree.isText(child)) return inText ? 0 : Reason['not-rendered'];
    const kindIsDrawn = drawn.test(tree.tag(child)) || (tag === 'use' && tree.tag(child) === 'symbol');
    const shown =
      kindIsDrawn && tree.namespace(child) === SVG && (tag === 'switch' ? child === chosen : passesTests(tree, child));
    return shown ? 0 : Reason['not-rendered'];
  };
}

/** The element that a <use> or <textPath> points at, or `NONE`. */
export function referencedBy(box: Box): NodeId {
  const [href = ''] = splitOnSpace(box.attribute('href')?.slice(0, MAX_REFERENCE_CHARS) ?? '');
  return href.startsWith('#') ? box.index.findSvg(href.slice(1)) : NONE;
}

/** Pays for going over a definition once more: its nodes, their attributes and texts, and any shadow trees in it. */
export function chargeForDrawing(tree: Tree, definition: NodeId, budget: Budget): void {
  const roots = [definition];
  for (const root of roots) {
    for (let node = root; node !== NONE; node = nextInTree(tree, node, root)) {
      if (tree.isText(node)) {
        budget.spend(100 + tree.text(node).length);
        continue;
      }
      budget.spend(100);
      for (let at = tree.attributesStart(node); at < tree.attributesEnd(node); at++)
        if (!OUTLINE_ATTRIBUTE.test(tree.attributeName(at))) budget.spend(tree.attributeValue(at).length >> 2);
      if (tree.shadowRoot(node) !== NONE) roots.push(tree.shadowRoot(node));
    }
  }
}

/** Keeps track of the picture's scale and bounds, and notes text that is placed outside them. */
export function placeInSvg(box: Box): void {
  const { tag, style } = box;
  if (tag === 'textPath' && box.attribute('path') === undefined && referencedBy(box) === NONE)
    box.reasons |= Reason['not-rendered'];
  // Nearly every picture is an icon, on a page that has no text in any.
  const { textBearers } = box.index;
  if (
    box.textLength === 0 &&
    (textBearers & Contains.use) === 0 &&
    (box.index.contains(box.element) & textBearers) === 0
  )
    return;
  if (tag === 'svg' || tag === 'symbol') box.view = viewOf(box);
  const { zoom = 1, bounds } = box.view ?? {};
  if (bounds === undefined) return;
  const [x, y] = ['x', 'y'].map((name) =>
    box.attribute(name)?.includes('%') ? NaN : numbersIn(box.attribute(name))[0],
  );

  let [left, top, right, bottom] = bounds;
  if (tag !== 'svg' && (style.groups & Group.transform || tag === 'use')) {
    const m = transformOf(style, right - left, bottom - top);
    const [dx, dy] = tag === 'use' ? [m[3]! + (x ?? 0), m[7]! + (y ?? 0)] : [m[3]!, m[7]!];
    [left, top, right, bottom] =
      m[0] === 1 && m[5] === 1 ? [left - dx, top - dy, right - dx, bottom - dy] : [NaN, NaN, NaN, NaN];
    box.view = { zoom, bounds: [left, top, right, bottom] };
  }
  if (tag !== 'text' && (tag !== 'tspan' || (x === undefined && y === undefined))) return;
  const [dx = 0, dy = 0] = ['dx', 'dy'].map((name) => numbersIn(box.attribute(name))[0]);
  // Whichever way the text is anchored, it lies within this much of its point.
  const [reach, rise] = [textWidth(box.textLength, style), style.fontSize];
  const unplaced = tag === 'text' ? 0 : NaN;
  const [atX, atY] = [(x ?? unplaced) + dx, (y ?? unplaced) + dy];
  const outside = atX + reach < left || atX - reach > right || atY + rise < top || atY - rise > bottom;
  box.placement =
    (box.placement & ~(x !== undefined && y !== undefined && tag === 'tspan' ? Reason['off-screen'] : 0)) |
    (outside ? Reason['off-screen'] : 0);
}

function viewOf(box: Box): SvgView {
  const { style, view } = box;
  const [minX = 0, minY = 0, boxWidth = 0, boxHeight = 0] = numbersIn(box.attribute('viewBox'));
  const [width, height] = [style.pixels(Css.width, NaN), style.pixels(Css.height, NaN)];
  const clips = style.word(Css.overflowX) !== 'visible';
  if (!(boxWidth > 0 && boxHeight > 0)) {
    const unsized = (size: number, longhand: typeof Css.width, initial: number): number =>
      style.get(longhand) || view ? size : initial;
    return {
      zoom: view?.zoom ?? 1,
      bounds: clips ? [0, 0, unsized(width, Css.width, 300), unsized(height, Css.height, 150)] : undefined,
    };
  }
  const scales = [width / boxWidth, height / boxHeight].filter((scale) => !Number.isNaN(scale));
  const zoom = scales.length === 0 ? style.viewport.width / boxWidth : Math.min(...scales);
  // A picture of another shape than its viewBox shows more on two sides.
  const [spareX, spareY] = [(width / zoom - boxWidth) / 2 || 0, (height / zoom - boxHeight) / 2 || 0];
  const bounds = [minX - spareX, minY - spareY, minX + boxWidth + spareX, minY + boxHeight + spareY] as const;
  return { zoom: zoom * (view?.zoom ?? 1), bounds: clips ? bounds : undefined };
}

import { refuseAsTooComplex } from '../limits.js';
import type { Steps } from '../steps.js';
import { isRunnableScript } from './scripts.js';
import { childNodes, childText, descendants } from './traversal.js';
import { DOCUMENT, NONE, type NodeId, type Tree } from './tree.js';

// React streams late content into a hidden element, then moves it into place with an inline call:
//   $RC(placeholder, segment) and $RR(placeholder, segment, sheets) replace a boundary's fallback;
//   $RS(segment, placeholder) fills a gap.
// Only double quotes count: JSON escapes those, so a visitor's words inside a page's data cannot pass for a call.
const CALL = /\$R([CRS])\(\s{0,9}"([^"]{1,200})"\s{0,9},\s{0,9}"([^"]{1,200})"/g;
/** React names boundaries, placeholders and segments by a letter and a number, after any prefix of the site's. */
const REACT_ID = /^[^]{0,180}[BPS]:[^]{0,18}$/;

type Markers = ReadonlyMap<NodeId, string>;

/** Makes the moves that React's inline scripts would make, where the call and its placeholder are both present. */
export function* replayStreamedSegments(tree: Tree, markers: Markers): Steps {
  if (![...tree.templateContents.keys()].some((template) => /[BP]:/.test(tree.attribute(template, 'id') ?? ''))) return;
  const elements = descendants(tree, DOCUMENT);
  const byId = new Map<string, NodeId>();
  let waitingStyles: NodeId[] = [];
  // Honest segments are moved once for each boundary around them.
  let movesLeft = 100_000 + Math.min(20 * elements.length, 4_000_000);
  for (const [at, element] of elements.entries()) {
    if (at % 64 === 0) yield;
    const id = tree.attribute(element, 'id') ?? '';
    if (REACT_ID.test(id) && !byId.has(id) && !/^(?:html|head|body)$/.test(tree.tag(element))) byId.set(id, element);
    if (tree.is(element, 'style') && tree.has(element, 'data-precedence')) waitingStyles.push(element);
    if (!tree.is(element, 'script') || !isRunnableScript(tree, element) || tree.has(element, 'src')) continue;

    for (const [, kind, first, second] of childText(tree, element).matchAll(CALL)) {
      yield;
      const [placeholderId, segmentId] = kind === 'S' ? [second!, first!] : [first!, second!];
      const placeholder = byId.get(placeholderId) ?? NONE;
      const segment = byId.get(segmentId);
      if (!tree.is(placeholder, 'template') || tree.parent(placeholder) === NONE || segment === undefined) continue;
      byId.delete(placeholderId);
      byId.delete(segmentId);
      if (kind === 'R') {
        // These were sent switched off, with `media="not all"`.
        for (const style of waitingStyles) tree.removeAttribute(style, 'media');
        waitingStyles = [];
      }
      if (kind !== 'S') removeFallback(tree, placeholder, markers);
      movesLeft -= moveChildren(tree, segment, placeholder);
      if (movesLeft < 0) refuseAsTooComplex('its scripts move the same content again and again');
    }
  }
}

/** Puts a segment's children in a placeholder's place, and returns how many there were. */
function moveChildren(tree: Tree, segment: NodeId, placeholder: NodeId): number {
  // Detached first, so that a placeholder inside its own segment cannot tie a loop into the page.
  tree.detach(segment);
  const parent = tree.parent(placeholder);
  const children = childNodes(tree, segment).filter((child) => child !== placeholder);
  for (const child of children) {
    tree.detach(child);
    if (parent !== NONE) tree.insert(parent, child, placeholder);
  }
  tree.detach(placeholder);
  return children.length;
}

/** The fallback runs from the placeholder to the marker that closes its boundary. */
function removeFallback(tree: Tree, placeholder: NodeId, markers: Markers): void {
  if (!markers.has(tree.previous(placeholder))) return;
  let depth = 0;
  for (let node = tree.next(placeholder); node !== NONE; node = tree.next(placeholder)) {
    const marker = markers.get(node);
    if (marker === '/$' && depth-- === 0) return;
    if (marker?.startsWith('$')) depth++;
    tree.detach(node);
  }
}

import { cut, paddingRect, type Box, type Paint, type Sheet } from './box.js';
import type { Capture } from './capture.js';
import { WHITE, type Rgba } from './colour.js';
import { centreX, centreY, EVERYWHERE, type Rect } from './geometry.js';
import { addPaint, backgroundOf } from './paints.js';
import type { Bounds, Tree } from './snapshot.js';
import { Space } from './space.js';
import type { Style } from './style.js';

/** Chromium's canvas for a page that has only a dark colour scheme. */
const DARK_CANVAS: Rgba = [0.07, 0.07, 0.07, 1];

/**
 * Sets a document into the page, or into the frame element `owner`, and paints its canvas. Returns the box of its
 * viewport, from which all its other boxes descend, or undefined if nothing in it is rendered.
 */
export function createViewport(capture: Capture, owner: Box | undefined): Box | undefined {
  const { tree } = capture;
  const root = findChild(tree, 0, () => true);
  if (root < 0) return undefined;
  const body = findChild(tree, root, (name) => name === 'body');
  const rootStyle = tree.style(tree.layoutOf(root));
  const bodyStyle = body < 0 ? rootStyle : tree.style(tree.layoutOf(body));
  // The viewport takes these from the root, or from the body if the root has none (CSS Overflow 3, section 3.5).
  const hasOverflow = body < 0 || rootStyle.css.overflow !== 'visible';
  const hasBackground = body < 0 || rootStyle.background[3] > 0 || rootStyle.css['background-image'] !== 'none';

  const [, , width, height] = tree.data.layout.bounds[0]!;
  const { scrollOffsetX, scrollOffsetY, contentWidth, contentHeight } = tree.data;
  const startsRight = bodyStyle.css.direction === 'rtl' || bodyStyle.css['writing-mode'] === 'vertical-rl';
  const scale = owner?.scale ?? 1;
  // A frame's viewport is its element's content box, which is centred unless the padding is uneven.
  const originX = owner ? centreX(paddingRect(owner)) - (scrollOffsetX + width / 2) * scale : 0;
  const originY = owner ? centreY(paddingRect(owner)) - (scrollOffsetY + height / 2) * scale : 0;
  const toPage = (bounds: Bounds): Rect => {
    const left = originX + bounds[0] * scale;
    const top = originY + bounds[1] * scale;
    return { left, top, right: left + bounds[2] * scale, bottom: top + bounds[3] * scale };
  };
  const sheet: Sheet = {
    capture,
    owner,
    toPage,
    overflowSource: hasOverflow ? root : body,
    backgroundSource: hasBackground ? root : body,
    isDark: isDark(tree, rootStyle),
  };

  const window = toPage([scrollOffsetX, scrollOffsetY, width, height]);
  const content = toPage([startsRight ? width - contentWidth : 0, 0, contentWidth, contentHeight]);
  const { overflowX, overflowY } = hasOverflow ? rootStyle : bodyStyle;
  const isPinned = owner && /^(?:no|off)$/i.test(owner.sheet.capture.tree.attribute(owner.node, 'scrolling') ?? '');
  const { left, right } = isPinned || /hidden|clip/.test(overflowX) ? window : content;
  // A page locks its own scrolling while a dialog is open, and what is below the fold is still its content.
  const { top, bottom } = isPinned || (owner && /hidden|clip/.test(overflowY)) ? window : content;
  const fixed = new Space<Paint>(owner && cut(owner.flow, owner.rect), window, window).inside;
  const flow = new Space<Paint>(fixed, window, { left, top, right, bottom }).inside;

  const viewport: Box = {
    sheet,
    node: 0,
    parent: owner,
    depth: owner?.depth ?? 0,
    style: rootStyle,
    rect: window,
    place: fixed,
    flow,
    absolute: flow,
    fixed,
    group: owner?.group,
    layer: { level: -1, contentLevel: -1, context: undefined, isContext: true, beneath: undefined },
    position: 0,
    paintsAt: 0,
    sticky: owner?.sticky,
    block: undefined,
    scale,
    blurPx: owner?.blurPx ?? 0,
    isSlanted: owner?.isSlanted ?? false,
    isFlipped: false,
    isInline: false,
    isSvg: false,
    textBackground: undefined,
    firstLine: undefined,
  };
  // A frame is see-through unless its colour scheme differs from that around it.
  if (sheet.isDark !== (owner?.sheet.isDark ?? false)) {
    addPaint(viewport, EVERYWHERE, { colours: [sheet.isDark ? DARK_CANVAS : WHITE] }, false);
  }
  const { filters } = rootStyle;
  const group =
    filters.length > 0
      ? { parent: viewport.group, depth: (viewport.group?.depth ?? 0) + 1, style: rootStyle }
      : viewport.group;
  const canvas = { ...viewport, group, style: hasBackground ? rootStyle : bodyStyle };
  for (const { picture, isPatchy } of backgroundOf(canvas)) addPaint(canvas, EVERYWHERE, picture, isPatchy);
  return viewport;
}

function findChild(tree: Tree, parent: number, test: (name: string) => boolean): number {
  const isMatch = (node: number): boolean =>
    tree.parent(node) === parent && tree.isElement(node) && test(tree.name(node));
  return tree.data.layout.nodeIndex.find(isMatch) ?? -1;
}

/** Sessions prefer light, so a page is dark only if it offers nothing else. */
function isDark(tree: Tree, { css }: Style): boolean {
  let schemes = css['color-scheme'];
  for (let node = 0; schemes === 'normal' && node < tree.size; node++) {
    if (tree.name(node) !== 'meta' || tree.attribute(node, 'name')?.toLowerCase() !== 'color-scheme') continue;
    schemes = tree.attribute(node, 'content') ?? '';
  }
  return /dark/i.test(schemes) && !/light/i.test(schemes);
}

import { refuseAsTooComplex } from '../../html/internal.js';
import { createBox, cut, type Box } from './box.js';
import type { Capture } from './capture.js';
import { NOWHERE } from './geometry.js';
import { MAX_INSPECTED } from './limits.js';
import { addPaints } from './paints.js';
import { fieldRun, reusedRun, textRun, type Run } from './runs.js';
import { createViewport } from './viewport.js';
import type { Tree } from './snapshot.js';

const SVG_TEXT_HOLDER = /^(?:text|tspan|textpath|a|g|symbol|svg)$/;

/** Every box and run of text of a page, frames included, in drawing order. */
export type Scene = (Box | Run)[];

/** An element that has no box, inside one that has. */
export interface Unrendered {
  capture: Capture;
  node: number;
  depth: number;
}

/** A scene with the places of what is not rendered. */
export type Step = Box | Run | Unrendered;

export function isUnrendered(step: Step): step is Unrendered {
  return 'capture' in step;
}

export function isRun(item: Box | Run): item is Run {
  return 'parts' in item;
}

/** Lays a captured document into a scene, and its paints into their spaces. */
export function buildScene(capture: Capture, owner?: Box, scene: Step[] = []): Step[] {
  const viewport = createViewport(capture, owner);
  if (!viewport) return scene;
  const { tree, frames, inspections } = capture;
  const { sheet } = viewport;
  /** The box that holds each node's children. */
  const boxes = Array.from<Box>({ length: tree.size }).fill(viewport);
  const depths = new Int32Array(tree.size).fill(owner?.depth ?? 0);
  const summarised = new Set<number>();
  let templates: Map<string, [node: number, layout: number][]> | undefined;
  let reused = 0;
  let position = 0;

  for (const node of tree.drawingOrder()) {
    const parentNode = tree.parent(node);
    const name = tree.name(node);
    const layout = tree.layoutOf(node);
    let parent = boxes[parentNode]!;
    const depth = (depths[node] = depths[parentNode]! + 1);
    position++;

    // Content that was once laid out keeps its boxes when a details element closes.
    if (inspections.get(parentNode)?.showsDetails === false && !name.startsWith('::')) {
      if (name === 'summary' && !summarised.has(parentNode)) summarised.add(parentNode);
      else parent = shut(parent);
    }
    boxes[node] = parent;
    if (layout < 0) {
      if (parent.node === parentNode && tree.isElement(node)) scene.push({ capture, node, depth });
      continue;
    }
    if (name === '#text') {
      scene.push(textRun(parent, node, layout, position, depth));
      continue;
    }

    // The top layer, which holds modal dialogs and popovers, is out of its ancestors' reach.
    const box = createBox(sheet, tree.style(layout).css.overlay === 'auto' ? viewport : parent, node, layout, position);
    box.depth = depth;
    boxes[node] = box;
    scene.push(box);
    addPaints(box);
    for (let part = layout + 1; tree.data.layout.nodeIndex[part] === node; part++) {
      scene.push(textRun(box, node, part, position));
    }
    const field = inspections.get(node)?.field;
    if (field) scene.push(fieldRun(box, field));
    const frame = frames.get(node);
    if (frame && box.style.css.visibility === 'visible') buildScene(frame, box, scene);
    if (name === 'use') {
      templates ??= svgTextsById(tree);
      const texts = templates.get(tree.attribute(node, 'href') ?? tree.attribute(node, 'xlink:href') ?? '') ?? [];
      reused += texts.length;
      if (reused > MAX_INSPECTED) refuseAsTooComplex('its drawings repeat too much text');
      for (const [textNode, textLayout] of texts)
        scene.push(reusedRun(box, textRun(box, textNode, textLayout, position)));
    }
  }
  return scene;
}

function shut(box: Box): Box {
  const nowhere = cut(box.flow, NOWHERE);
  return { ...box, flow: nowhere, absolute: nowhere, fixed: nowhere };
}

/** The rendered text nodes under each SVG element that has an id, by its fragment. */
function svgTextsById(tree: Tree): Map<string, [node: number, layout: number][]> {
  const texts = new Map<string, [number, number][]>();
  for (const [layout, node] of tree.data.layout.nodeIndex.entries()) {
    if (tree.name(node) !== '#text') continue;
    for (let above = tree.parent(node); SVG_TEXT_HOLDER.test(tree.name(above)); above = tree.parent(above)) {
      const id = tree.attribute(above, 'id');
      if (id === undefined) continue;
      const list = texts.get(`#${id}`) ?? [];
      list.push([node, layout]);
      texts.set(`#${id}`, list);
    }
  }
  return texts;
}

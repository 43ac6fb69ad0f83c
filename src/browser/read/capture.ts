import { CordonError } from '../../core/errors.js';
import { MIN_FONT_PX, refuseAsTooComplex, refuseAsTooLarge } from '../../html/internal.js';
import { callInWorld, type CdpTarget, type World } from '../devtools.js';
import { coloursIn, type Rgba } from './colour.js';
import { EFFECT_PROPERTIES, mayErase, type Effects } from './effects.js';
import { picturesOf, type Picture, type Resource } from './images.js';
import { MAX_DOCUMENT_CHARS, MAX_ELEMENTS, MAX_INSPECTED } from './limits.js';
import {
  FIND_DECLARED,
  FIND_EFFECTS,
  FIND_FIRST_LINES,
  INSPECT,
  REVEAL,
  FINISH_ANIMATIONS,
  UNDO_REVEAL,
  type Inspection,
} from './page-scripts.js';
import { propertiesToAsk } from './properties.js';
import { Tree, type Snapshot } from './snapshot.js';

/** An animation that ends within this time is judged by its end. Nobody waits for a later one. */
const FINISH_WITHIN_MS = 10_000;
/** A skipped section can hold further ones, which show only once it is laid out. */
const MAX_REVEAL_ROUNDS = 3;
/** Listing a page's declarations pays only while there are no more of them than this, and two for each element. */
const SPARE_DECLARATIONS = 200;
/** Error pages and anything on the host's disk are never read. */
const READABLE_URL = /^(?:https?|about|blob|data):/;
const FRAME_OWNER = /^(?:iframe|frame|object|embed)$/;
const INSPECTED = /^(?:input|textarea|select|option|optgroup|details)$/;

/** All that is needed to judge one document, with no further word to the browser. */
export interface Capture {
  tree: Tree;
  world: World;
  /** The documents in frame elements, by node. */
  frames: Map<number, Capture>;
  inspections: Map<number, Inspection>;
  effects: Map<number, Effects>;
  pictures: Map<string, Picture>;
  /** The fill and background that `::first-line` rules give, by backend id. A snapshot does not show them. */
  firstLines: Map<number, Rgba[]>;
  /** The backend ids of sections that were made to lay out. They still clip what they hold. */
  revealed: ReadonlySet<number>;
}

interface PreparedFrame {
  world: World;
  /** The CSS properties that it declares, if they are known. */
  declared: string[] | undefined;
}

interface ResourceTree {
  frame: { id: string };
  resources: Resource[];
  childFrames?: ResourceTree[];
}

const flatten = (tree: ResourceTree): ResourceTree[] => [tree, ...(tree.childFrames ?? []).flatMap(flatten)];

/** Frames come and go while a page is read. One that has gone shows nothing. */
function ignoreGoneFrame(error: unknown): undefined {
  if (error instanceof CordonError) throw error;
  return undefined;
}

/**
 * Captures a target's top document and every frame in it. `remoteFrames` holds the frames that run in other
 * processes, by frame id.
 */
export async function capture(
  target: CdpTarget,
  remoteFrames: ReadonlyMap<string, CdpTarget>,
): Promise<Capture | undefined> {
  const { frameTree } = await target.send<{ frameTree: ResourceTree }>('Page.getResourceTree');
  const frames = new Map<string, PreparedFrame & { resources: Resource[] }>();
  await Promise.all(
    flatten(frameTree).map(({ frame, resources }, i) => {
      const prepared = prepareFrame(target, frame.id).then((ready) => frames.set(frame.id, { ...ready, resources }));
      return i === 0 ? prepared : prepared.catch(ignoreGoneFrame);
    }),
  );

  const revealed = new Set<number>();
  const lists = Array.from(frames.values(), (frame) => frame.declared);
  const declared = lists.every((list) => list !== undefined) ? [...new Set(lists.flat())] : undefined;
  let trees = await takeSnapshot(target, declared);
  try {
    for (let round = 0; round < MAX_REVEAL_ROUNDS; round++) {
      const known = revealed.size;
      await Promise.all(trees.map((tree) => reveal(tree, frames.get(tree.frameId)?.world, revealed)));
      if (revealed.size === known) break;
      trees = await takeSnapshot(target, declared);
    }
    return await complete(trees[0]!);
  } finally {
    if (revealed.size > 0)
      await Promise.allSettled([...frames.values()].map(({ world }) => callInWorld(world, UNDO_REVEAL, [])));
  }

  async function complete(tree: Tree): Promise<Capture | undefined> {
    const frame = frames.get(tree.frameId);
    if (!frame || !READABLE_URL.test(tree.url)) return undefined;
    const { world, resources } = frame;
    const pictures = picturesOf(world, tree.frameId, resources);
    const children = new Map<number, Capture>();
    const owners = renderedNodes(tree, (node) => FRAME_OWNER.test(tree.name(node)));
    const [inspections, effects, firstLines] = await Promise.all([
      inspect(tree, world, resources),
      findEffects(tree, world),
      findFirstLines(world),
      ...owners.map(async (node) => {
        const child = await captureFrame(tree, node).catch(ignoreGoneFrame);
        if (!child) return;
        child.world.owner = { world, backendNodeId: tree.backendId(node) };
        children.set(node, child);
      }),
    ]);
    return { tree, world, frames: children, inspections, effects, pictures, firstLines, revealed };
  }

  async function captureFrame(tree: Tree, node: number): Promise<Capture | undefined> {
    const { index, value } = tree.data.nodes.contentDocumentIndex;
    const local = trees[value[index.indexOf(node)] ?? -1];
    if (local) return complete(local);
    const backendNodeId = tree.backendId(node);
    const described = await target.send<{ node: { frameId?: string } }>('DOM.describeNode', { backendNodeId });
    const remote = remoteFrames.get(described.node.frameId ?? '');
    return remote && capture(remote, remoteFrames);
  }
}

function checkElementCount(count: number): void {
  if (count > MAX_ELEMENTS) refuseAsTooLarge(`it has more than ${MAX_ELEMENTS} elements`);
}

async function prepareFrame(target: CdpTarget, frameId: string): Promise<PreparedFrame> {
  const world = await target.world(frameId);
  const { nodes, chars } = await callInWorld<{ nodes: number; chars: number }>(
    world,
    FINISH_ANIMATIONS,
    [],
    FINISH_WITHIN_MS,
  );
  checkElementCount(nodes);
  if (chars > MAX_DOCUMENT_CHARS) refuseAsTooLarge(`it has more than ${MAX_DOCUMENT_CHARS} characters`);
  const declared = await callInWorld<string[] | undefined>(world, FIND_DECLARED, [], SPARE_DECLARATIONS + 2 * nodes);
  return { world, declared };
}

async function findFirstLines({ target, contextId }: World): Promise<Capture['firstLines']> {
  type Items = { result: { deepSerializedValue?: { value?: { value: unknown }[] } } };
  // Only this way of returning a node gives its backend id.
  const { result } = await target.send<Items>('Runtime.callFunctionOn', {
    functionDeclaration: FIND_FIRST_LINES,
    executionContextId: contextId,
    serializationOptions: { serialization: 'deep' },
  });
  const items = result.deepSerializedValue?.value ?? [];
  const fills: Capture['firstLines'] = new Map();
  for (let i = 0; i < items.length; i += 2) {
    fills.set((items[i]!.value as { backendNodeId: number }).backendNodeId, coloursIn(items[i + 1]!.value as string));
  }
  return fills;
}

async function takeSnapshot(target: CdpTarget, declared: readonly string[] | undefined): Promise<Tree[]> {
  const properties = propertiesToAsk(declared);
  const params = { computedStyles: properties, includePaintOrder: true };
  const snapshot = await target.send<Snapshot>('DOMSnapshot.captureSnapshot', params);
  const trees = snapshot.documents.map((_, index) => new Tree(snapshot, index, properties));
  // Only the snapshot sees into closed shadow roots.
  for (const tree of trees) {
    if (tree.size > MAX_ELEMENTS)
      checkElementCount(tree.data.nodes.nodeName.filter((_, node) => tree.isElement(node)).length);
  }
  const hasUnlistedStyles = declared !== undefined && trees.some((tree) => tree.hasClosedShadowRoot);
  return hasUnlistedStyles ? takeSnapshot(target, undefined) : trees;
}

/** The rendered elements that pass a test. */
function renderedNodes(tree: Tree, test: (node: number, layout: number) => boolean): number[] {
  const nodes = tree.data.layout.nodeIndex.filter((node, layout) => tree.isElement(node) && test(node, layout));
  if (nodes.length > MAX_INSPECTED) refuseAsTooComplex(`it has more than ${MAX_INSPECTED} fields or sections`);
  return nodes;
}

async function reveal(tree: Tree, world: World | undefined, revealed: Set<number>): Promise<void> {
  const ids = renderedNodes(tree, (_, layout) => tree.style(layout).css['content-visibility'] === 'auto')
    .map((node) => tree.backendId(node))
    .filter((id) => !revealed.has(id));
  if (!world || ids.length === 0) return;
  for (const id of ids) revealed.add(id);
  await callInWorld(world, REVEAL, ids);
}

async function inspect(tree: Tree, world: World, resources: readonly Resource[]): Promise<Map<number, Inspection>> {
  const loaded = new Set(
    resources.filter(({ failed, mimeType }) => !failed && mimeType.startsWith('image/')).map(({ url }) => url),
  );
  const nodes = renderedNodes(tree, (node, layout) => {
    const name = tree.name(node);
    if (name === 'img') return Boolean(tree.attribute(node, 'alt')) && !loaded.has(tree.imageUrl(node));
    return tree.style(layout).scrolls || INSPECTED.test(name);
  });
  return askAbout(tree, world, nodes, INSPECT, MIN_FONT_PX);
}

function findEffects(tree: Tree, world: World): Promise<Map<number, Effects>> {
  const nodes = renderedNodes(tree, (node, layout) => {
    const style = tree.style(layout);
    // Most masks are on icons, which hold nothing.
    return style.css['border-image-source'] !== 'none' || (tree.parent(node + 1) === node && mayErase(style));
  });
  return askAbout(tree, world, nodes, FIND_EFFECTS, EFFECT_PROPERTIES);
}

/** Runs a script that returns a result for each element. */
async function askAbout<Result>(
  tree: Tree,
  world: World,
  nodes: number[],
  script: string,
  value: unknown,
): Promise<Map<number, Result>> {
  if (nodes.length === 0) return new Map();
  const ids = nodes.map((node) => tree.backendId(node));
  const results = await callInWorld<Result[]>(world, script, ids, value);
  return new Map(nodes.map((node, i) => [node, results[i]!]));
}

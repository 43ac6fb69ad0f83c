import type { CdpTarget } from '../devtools.js';
import { capture } from './capture.js';
import { readPieces, type Pieces } from './pieces.js';
import { buildScene, isUnrendered, type Scene } from './scene.js';
import { OcclusionTest } from './occlusion.js';
import { writeText } from './write.js';

/** Each image whose pixels are looked at costs two messages to the browser. */
const MAX_SAMPLED_IMAGES = 32;

/** What a person can see of a page at one moment. */
export interface View {
  /** It is written each time it is asked for. */
  readonly text: string;
  scene: Scene;
  pieces: Pieces['list'];
  occlusion: OcclusionTest;
}

/**
 * Captures a page and judges it. The browser's own snapshot of layout and style is judged here, outside the page, so
 * no script of the page's has a say.
 */
export async function look(page: CdpTarget, remoteFrames: ReadonlyMap<string, CdpTarget>): Promise<View> {
  const captured = await capture(page, remoteFrames);
  const steps = captured ? buildScene(captured) : [];
  const scene = steps.filter((step): step is Scene[number] => !isUnrendered(step));
  let occlusion = new OcclusionTest(scene.length);
  let pieces = readPieces(scene, occlusion);
  if (occlusion.guessed.size > 0) {
    await Promise.all([...occlusion.guessed].slice(0, MAX_SAMPLED_IMAGES).map(async (picture) => picture.sample?.()));
    occlusion = new OcclusionTest(scene.length);
    pieces = readPieces(scene, occlusion);
  }
  return {
    get text() {
      return writeText(steps, pieces, occlusion);
    },
    scene,
    pieces: pieces.list,
    occlusion,
  };
}

import type { Target } from '../devtools.js';
import { capture } from './capture.js';
import { readPieces, type Pieces } from './pieces.js';
import { buildScene, isUnrendered, type Scene } from './scene.js';
import { Sight } from './sight.js';
import { writeText } from './write.js';

/** Each image whose pixels are looked at costs two messages to the browser. */
const MAX_SAMPLED_IMAGES = 32;

/** What a person can see of a page at one moment. */
export interface View {
  /** It is written each time it is asked for. */
  readonly text: string;
  scene: Scene;
  pieces: Pieces['list'];
  sight: Sight;
}

/**
 * Captures a page and judges it. The browser's own snapshot of layout and style is judged here, outside the page, so
 * no script of the page's has a say.
 */
export async function look(page: Target, remoteFrames: ReadonlyMap<string, Target>): Promise<View> {
  const captured = await capture(page, remoteFrames);
  const steps = captured ? buildScene(captured) : [];
  const scene = steps.filter((step): step is Scene[number] => !isUnrendered(step));
  let sight = new Sight(scene.length);
  let pieces = readPieces(scene, sight);
  if (sight.guessed.size > 0) {
    await Promise.all([...sight.guessed].slice(0, MAX_SAMPLED_IMAGES).map(async (picture) => picture.sample?.()));
    sight = new Sight(scene.length);
    pieces = readPieces(scene, sight);
  }
  return {
    get text() {
      return writeText(steps, pieces, sight);
    },
    scene,
    pieces: pieces.list,
    sight,
  };
}

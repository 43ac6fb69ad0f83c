import type { Target } from '../devtools.js';
import { capture } from './capture.js';
import { buildScene, type Scene } from './scene.js';
import { Sight } from './sight.js';
import { writeScene, type Writing } from './write.js';

/** Each image whose pixels are looked at costs two messages to the browser. */
const MAX_SAMPLED_IMAGES = 32;

/** What a person can see of a page at one moment. */
export interface View {
  text: string;
  scene: Scene;
  pieces: Writing['pieces'];
  sight: Sight;
}

/**
 * Captures a page and judges it. The browser's own snapshot of layout and style is judged here, outside the page, so
 * no script of the page's has a say.
 */
export async function look(page: Target, remoteFrames: ReadonlyMap<string, Target>): Promise<View> {
  const captured = await capture(page, remoteFrames);
  const scene = captured ? buildScene(captured) : [];
  let sight = new Sight(scene.length);
  let writing = writeScene(scene, sight);
  if (sight.guessed.size > 0) {
    await Promise.all([...sight.guessed].slice(0, MAX_SAMPLED_IMAGES).map(async (picture) => picture.sample?.()));
    sight = new Sight(scene.length);
    writing = writeScene(scene, sight);
  }
  return { text: writing.text, scene, pieces: writing.pieces, sight };
}

import type { Viewport } from '../style/math.js';
import { importsOf } from '../style/sheet-links.js';

/** A stylesheet that depends on no page and no viewport, so that it can be kept for the next page. */
export class Stylesheet {
  constructor(readonly css: string) {}

  /** How much memory it holds on to. */
  get byteSize(): number {
    return this.css.length * 2;
  }

  /** The addresses that it imports in this viewport, as it writes them. */
  imports(viewport: Viewport): string[] {
    return importsOf(this.css, viewport);
  }
}

/** Reads a sheet, and gives the event loop turns while it does. */
export function compileSheet(css: string, signal?: AbortSignal): Promise<Stylesheet> {
  return Promise.resolve().then(() => {
    signal?.throwIfAborted();
    return new Stylesheet(css);
  });
}

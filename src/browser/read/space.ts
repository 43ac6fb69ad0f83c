import { MIN_WINDOW_PX, type Budget } from '../../html/internal.js';
import {
  centreX,
  centreY,
  clamp,
  heightOf,
  intersect,
  move,
  NOWHERE,
  touches,
  widthOf,
  type Rect,
} from './geometry.js';

interface Painted {
  readonly rect: Rect;
}

/** Where a box is drawn: what it scrolls with, and the part of that which its ancestors leave uncut. */
export interface Place<Paint extends Painted> {
  readonly space: Space<Paint>;
  readonly clip: Rect;
}

/** A paint near a spot, and where that spot lies in the paint's own space. */
export interface Hit<Paint> {
  paint: Paint;
  spot: Rect;
}

const LOWEST_BAND_PX = 32;

/** Things that scroll together: the content of a viewport, a document or a scrolling box. */
export class Space<Paint extends Painted> {
  /** The rectangle through which the content is seen. */
  readonly rect: Rect;
  /** The place of the content: all that can be scrolled into the window. */
  readonly inside: Place<Paint>;
  readonly scrolls: boolean;
  /** How many entries it holds. */
  size = 0;
  readonly #outer: Space<Paint> | undefined;
  /** By size class, then by horizontal band. An entry is no higher than its bands, so it lies in two at most. */
  readonly #bands = new Map<number, Map<number, (Paint | Space<Paint>)[]>>();

  constructor(outside: Place<Paint> | undefined, window: Rect, reach: Rect) {
    this.#outer = outside?.space;
    this.rect = outside ? intersect(window, outside.clip) : window;
    this.scrolls = heightOf(reach) > heightOf(window) + 1 || widthOf(reach) > widthOf(window) + 1;
    const isOpen = Math.min(widthOf(this.rect), heightOf(this.rect)) >= MIN_WINDOW_PX;
    // What is cut off the window is cut off the ends of the content too.
    const clip = {
      left: reach.left + this.rect.left - window.left,
      top: reach.top + this.rect.top - window.top,
      right: reach.right + this.rect.right - window.right,
      bottom: reach.bottom + this.rect.bottom - window.bottom,
    };
    this.inside = { space: this, clip: isOpen ? clip : NOWHERE };
    if (isOpen) this.#outer?.add(this);
  }

  add(entry: Paint | Space<Paint>): void {
    const { rect } = entry;
    this.size++;
    let height = LOWEST_BAND_PX;
    while (height < heightOf(rect)) height *= 8;
    const bands = this.#bands.get(height) ?? new Map<number, (Paint | Space<Paint>)[]>();
    this.#bands.set(height, bands);
    for (let band = Math.floor(rect.top / height); band <= Math.floor(rect.bottom / height); band++) {
      const entries = bands.get(band);
      if (entries) entries.push(entry);
      else bands.set(band, [entry]);
    }
  }

  /**
   * The paints that touch a spot, once each scrolling box around it is scrolled to bring the spot as near as it can
   * come to `share` of the way across and down its window.
   */
  paintsAt(spot: Rect, share: number, budget: Budget, hits: Hit<Paint>[] = [], inner?: Space<Paint>): Hit<Paint>[] {
    this.#collect(spot, budget, hits, inner);
    if (!this.#outer) return hits;
    const { rect } = this;
    const { clip } = this.inside;
    const x = clamp(rect.left + widthOf(rect) * share - centreX(spot), rect.right - clip.right, rect.left - clip.left);
    const y = clamp(rect.top + heightOf(rect) * share - centreY(spot), rect.bottom - clip.bottom, rect.top - clip.top);
    return this.#outer.paintsAt(move(spot, x, y), share, budget, hits, this);
  }

  #collect(spot: Rect, budget: Budget, hits: Hit<Paint>[], except?: Space<Paint>): void {
    for (const [height, bands] of this.#bands) {
      const first = Math.floor(spot.top / height);
      const last = Math.floor(spot.bottom / height);
      budget.spend(1 + last - first);
      for (let band = first; band <= last; band++) {
        const entries = bands.get(band);
        if (!entries) continue;
        budget.spend(entries.length);
        for (const entry of entries) {
          const wasSeen = band > first && entry.rect.top < band * height;
          if (wasSeen || entry === except || !touches(entry.rect, spot)) continue;
          if (entry instanceof Space) entry.#collect(spot, budget, hits);
          else hits.push({ paint: entry, spot });
        }
      }
    }
  }
}

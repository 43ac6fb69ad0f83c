import { Budget, isTooBlurred } from '../../html/internal.js';
import type { Box, Paint } from './box.js';
import { CLEAR, type Rgba } from './colour.js';
import { standsOut, type PaintLayer } from './composite.js';
import { contains, pointIn, type Rect } from './geometry.js';
import type { Picture } from './images.js';
import { isPastCorner } from './paints.js';
import type { Hit } from './space.js';
import { blurOf } from './style.js';

/** Something drawn in a box, which may or may not be seen. */
export interface Mark {
  box: Box;
  /** The position in drawing order. */
  position: number;
  colours: readonly Rgba[];
  /** A colour that is painted just under it. */
  underlay?: Rgba | undefined;
  fontPx: number;
  /** Whether the mark stands for the box itself, which its own content does not hide. */
  isWholeBox?: boolean;
}

/** A person scrolls text out from under a fixed bar: it is tried in the middle of the window, and near each end. */
const SCROLL_SHARES = [0.5, 0.1, 0.9];
/** Three points on a diagonal, so that a line through a word does not count as a cover. */
const SAMPLE_SHARES = [0.5, 0.2, 0.8];

/** Decides whether a mark can be made out against all that is painted under and over it. */
export class OcclusionTest {
  /** The images that bore on a verdict while their colours were only guessed. */
  readonly guessed = new Set<Picture>();
  /** Stops a page from stalling the host with boxes piled on text. */
  readonly #budget: Budget;

  constructor(sceneSize: number) {
    this.#budget = new Budget(sceneSize);
  }

  /** The verdict for a whole area, or undefined if it is not painted evenly. */
  showsEvenly(mark: Mark, area: Rect): boolean | undefined {
    const { space } = mark.box.flow;
    for (const share of SCROLL_SHARES) {
      const hits = space.paintsAt(area, share, this.#budget).filter(({ paint }) => this.#applies(paint, mark));
      if (!hits.every(isFilled)) return undefined;
      if (this.#standsOut(mark, hits)) return true;
    }
    return false;
  }

  /** Whether most of a small area shows. */
  showsMostly(mark: Mark, area: Rect): boolean {
    const { space } = mark.isWholeBox ? mark.box.place : mark.box.flow;
    const showsAt = (point: Rect, share: number): boolean =>
      this.#standsOut(
        mark,
        space.paintsAt(point, share, this.#budget).filter((hit) => isFilled(hit) && this.#applies(hit.paint, mark)),
      );
    const points = SAMPLE_SHARES.map((share) => pointIn(area, share, share));
    return SCROLL_SHARES.some((share) => points.filter((point) => showsAt(point, share)).length >= 2);
  }

  #applies({ box }: Paint, mark: Mark): boolean {
    // The bounds of an inline box that wraps take in its neighbours, which its background does not reach.
    if (box.isInline && !this.#isWithin(mark.box, box)) return false;
    if (mark.isWholeBox && this.#isWithin(box, mark.box)) return false;
    const slidesAway = box.sticky && box.sticky.place.space.scrolls && !this.#isWithin(mark.box, box.sticky);
    return !(slidesAway && compareOrder(orderOfPaint(box), orderOfMark(mark)) > 0);
  }

  #isWithin(box: Box | undefined, ancestor: Box): boolean {
    for (; box && box !== ancestor; box = box.parent) this.#budget.spend(1);
    return box !== undefined;
  }

  #standsOut(mark: Mark, hits: readonly Hit<Paint>[]): boolean {
    const ink: PaintLayer = { colours: mark.colours, group: mark.box.group };
    const own = mark.underlay ? [{ colours: [mark.underlay], group: ink.group }, ink] : [ink];
    if (hits.length === 0) return standsOut(own, ink, this.#budget);
    this.#budget.spend(16 * hits.length);
    const inkOrder = orderOfMark(mark);
    const stack = hits.map(({ paint }) => ({ paint, order: orderOfPaint(paint.box) }));
    stack.sort((a, b) => compareOrder(a.order, b.order) || a.paint.serial - b.paint.serial);

    const above: PaintLayer[] = [];
    const below: PaintLayer[] = [];
    for (const { paint, order } of stack.reverse()) {
      const { picture, isPatchy, backdropFilter, box } = paint;
      const isAbove = compareOrder(order, inkOrder) > 0;
      if (isAbove && backdropFilter && isTooBlurred(blurOf(backdropFilter), mark.fontPx)) return false;
      if (picture.sample) this.guessed.add(picture);
      const colours = isPatchy ? [...picture.colours, CLEAR] : picture.colours;
      (isAbove ? above : below).push({ colours, group: box.group, backdropFilter });
      // OPTIMIZATION: Nothing under an opaque layer matters.
      if (box.group || colours.some((colour) => colour[3] < 1)) continue;
      if (isAbove) return false;
      break;
    }
    return standsOut([...below.reverse(), ...own, ...above.reverse()], ink, this.#budget);
  }
}

function isFilled({ paint, spot }: Hit<Paint>): boolean {
  return contains(paint.rect, spot) && !isPastCorner(paint, spot);
}

/** Paint order (CSS 2, appendix E) as numbers that are compared in turn. A frame's content follows its element. */
function orderOfPaint({ layer, parent, paintsAt, position, sheet }: Box): number[] {
  const own = [layer === parent?.layer ? layer.contentLevel : layer.level, paintsAt, position];
  return sheet.owner ? [...orderOfPaint(sheet.owner), ...own] : own;
}

function orderOfMark({ box: { layer, sheet }, position }: Mark): number[] {
  const own = [layer.contentLevel, position, position + 0.5];
  return sheet.owner ? [...orderOfPaint(sheet.owner), ...own] : own;
}

function compareOrder(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < a.length && i < b.length; i++) if (a[i] !== b[i]) return a[i]! - b[i]!;
  return a.length - b.length;
}

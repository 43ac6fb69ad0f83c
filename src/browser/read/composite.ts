import { isTooFaint, type Budget } from '../../html/internal.js';
import type { Group } from './box.js';
import { applyFilter, CLEAR, contrastOf, fade, over, WHITE, type Rgba } from './colour.js';
import { filtersOf } from './style.js';

/** One layer of colour at a spot. Where the exact colour is not known, each that it may be is listed. */
export interface PaintLayer {
  colours: readonly Rgba[];
  group: Group | undefined;
  /** What it does to the layers under it. */
  backdropFilter?: string | undefined;
}

/** Beyond this many ways to choose among the colours, the rest go untried. */
const MAX_MIXTURES = 200;

/** Whether one of the layers, listed from the bottom up, changes what is seen enough to be read, for any choice of colours. */
export function standsOut(layers: readonly PaintLayer[], ink: PaintLayer, budget: Budget): boolean {
  let mixtures = 1;
  let cost = 0;
  for (const { colours, group } of layers) {
    mixtures = Math.min(mixtures * colours.length, MAX_MIXTURES);
    cost += 4 * (1 + (group?.depth ?? 0));
  }
  for (let mixture = 0; mixture < mixtures; mixture++) {
    budget.spend(cost);
    if (!isTooFaint(contrastOf(flatten(layers, mixture), flatten(layers, mixture, ink)))) return true;
  }
  return false;
}

/** The colour on the screen. The digits of `mixture` choose each layer's colour, the top layer's changing fastest. */
function flatten(layers: readonly PaintLayer[], mixture: number, without?: PaintLayer): Rgba {
  const chosen: Rgba[] = [];
  for (let i = layers.length - 1, rest = mixture; i >= 0; i--) {
    const { colours } = layers[i]!;
    chosen.push(layers[i] === without ? CLEAR : colours[rest % colours.length]!);
    rest = Math.floor(rest / colours.length);
  }

  // One surface for the page, and one for each group that is open. The white under the page is no part of a blend.
  const surfaces: Rgba[] = [CLEAR];
  let open: Group | undefined;
  const closeGroup = ({ style, parent }: Group): void => {
    const image = fade(style.filters.reduce(applyFilter, surfaces.pop()!), style.opacity);
    surfaces.push(over(image, surfaces.pop()!, style.css['mix-blend-mode']));
    open = parent;
  };
  for (const { group, backdropFilter } of layers) {
    let shared = group;
    while (shared !== open) {
      if (open && open.depth >= (shared?.depth ?? 0)) closeGroup(open);
      else shared = shared?.parent;
    }
    while (surfaces.length <= (group?.depth ?? 0)) surfaces.push(CLEAR);
    open = group;
    let below = surfaces.pop()!;
    if (backdropFilter) below = filtersOf(backdropFilter).reduce(applyFilter, group ? below : over(below, WHITE));
    surfaces.push(over(chosen.pop()!, below));
  }
  while (open) closeGroup(open);
  return over(surfaces[0]!, WHITE);
}

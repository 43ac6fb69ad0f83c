// Grid tracks of no size, which is how accordions and sidebars are closed.
import { previousElement } from '../parse/traversal.js';
import { NONE, type NodeId } from '../parse/tree.js';
import type { Style } from '../style/computed.js';
import { Css, type Longhand } from '../style/properties/longhands.js';
import type { Styler } from '../style/styler.js';
import { isFunction, wordOf, type Value, type Values } from '../style/values.js';
import { X, Y, type Axis } from './axes.js';
import type { Box } from './box.js';

function tracksOf(grid: Style, axis: Axis): Values | undefined {
  if (grid.display.inner !== 'grid') return undefined;
  return grid.get(axis.tracks) ?? (axis === Y ? grid.get(Css.gridAutoRows) : undefined);
}

const isZero = (size: Value | undefined): boolean => size?.type === 'number' && size.number === 0;

function startsEmpty(tracks: Values | undefined): boolean {
  const first = tracks?.[0];
  if (!isFunction(first, 'minmax')) return isZero(first);
  return isZero(first.args.at(-1)) && (isZero(first.args[0]) || wordOf(first.args[0]) === 'auto');
}

/** Whether the first row or the first column has no size. */
export function hasEmptyTrack(grid: Style): boolean {
  return startsEmpty(tracksOf(grid, X)) || startsEmpty(tracksOf(grid, Y));
}

function declaresAny(style: Style | undefined, ...longhands: Longhand[]): boolean {
  return longhands.some((longhand) => style?.get(longhand) !== undefined);
}

const isPlaced = (item: Style | undefined): boolean => declaresAny(item, Css.gridColumn, Css.order);

/** The child that is sure to fill a grid's first cell. Any item that is placed by hand could displace it. */
export function firstCellOf(grid: Box, styler: Styler): NodeId {
  const { element, style, tree, index } = grid;
  if (declaresAny(style, Css.alignItems, Css.justifyItems)) return NONE;
  if (declaresAny(styler.pseudoStyleOf(grid, 'before'), Css.content)) return NONE;
  if (isPlaced(styler.pseudoStyleOf(grid, 'after'))) return NONE;
  let first = NONE;
  for (let child = tree.first(element); child !== NONE; child = tree.next(child)) {
    if (tree.isText(child)) {
      if (first === NONE && index.textLength(child) > 0) return NONE;
      continue;
    }
    styler.budget.spend(16);
    const item = styler.styleOf(child, grid).style;
    if (isPlaced(item)) return NONE;
    if (first === NONE && declaresAny(item, Css.alignSelf, Css.justifySelf)) return NONE;
    first ||= child;
  }
  return first;
}

export function standsInEmptyTrack({ element, parent, tree }: Box, axis: Axis): boolean {
  const tracks = parent && tracksOf(parent.style, axis);
  if (!startsEmpty(tracks)) return false;
  return tracks!.length === 1
    ? previousElement(tree, element) === NONE
    : element !== NONE && element === parent!.firstCell;
}

import { lookUp } from '../../collections.js';
import { hashOf } from '../../parse/characters.js';
import { WRITER_PROPERTIES } from '../../write/box.js';
import type { Values } from '../values.js';
import { Css, type Longhand } from './longhands.js';
import {
  expandAnimation,
  expandFlex,
  expandFlexFlow,
  expandFont,
  expandLayers,
  expandListStyle,
  expandMask,
  expandSides,
  expandSlashPair,
  expandTextDecoration,
  expandTextStroke,
  type Expansion,
} from './shorthands.js';

/** A name that can stand before the colon. */
export interface Property {
  readonly name: string;
  readonly longhands: readonly Longhand[];
  /** The longhands that it sets in right-to-left text. */
  readonly mirrored: readonly Longhand[];
  readonly groups: number;
  readonly bits: number;
  /** The families of `Declares` that it belongs to. */
  readonly declares: number;
  readonly expand: (values: Values, longhands: readonly Longhand[]) => Expansion;
}

const SIDES = {
  inset: [Css.top, Css.right, Css.bottom, Css.left],
  margin: [Css.marginTop, Css.marginRight, Css.marginBottom, Css.marginLeft],
  padding: [Css.paddingTop, Css.paddingRight, Css.paddingBottom, Css.paddingLeft],
} as const;

const MAX_SHORTHAND_PARTS = 16;

/** These also answer to a `-webkit-` prefix. */
const PREFIXED = /^(?:animation|transform|backface|filter|clip-path|mask|background-[cs]|opacity|flex|box-s|user-)/;

let properties: Map<string, Property> | undefined;

export function findProperty(name: string): Property | undefined {
  return (properties ??= listProperties()).get(name);
}

let byHash: Map<number, Property> | undefined;

/** A property whose name has this hash, if any has. The caller has to compare the names. */
export function propertyWithHash(hash: number): Property | undefined {
  byHash ??= new Map(
    Array.from((properties ??= listProperties()), ([name, property]) => [hashOf(name, 0, name.length), property]),
  );
  return byHash.get(hash);
}

/** Where a longhand stands among those that a property sets, or -1. */
export function positionOf(longhand: Longhand, property: Property, rightToLeft: boolean): number {
  const longhands = rightToLeft ? property.mirrored : property.longhands;
  // Sites do reset with `all`, whose list is long. It takes only keywords, for which any position will do.
  if (longhands.length > MAX_SHORTHAND_PARTS) return longhand === Css.direction ? -1 : 0;
  for (let at = 0; at < longhands.length; at++) if (longhands[at] === longhand) return at;
  return -1;
}

function expandLonghand(values: Values, [longhand]: readonly Longhand[]): Expansion {
  return longhand!.accepts(values) ? [values] : undefined;
}

function listProperties(): Map<string, Property> {
  const all = new Map<string, Property>();
  const named = Object.entries(Css).map(
    ([key, longhand]) => [key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`), longhand] as const,
  );
  const families = new Map(named.map(([name, longhand]) => [longhand, lookUp<number>(WRITER_PROPERTIES, name) ?? 0]));
  const add = (
    name: string,
    expand: Property['expand'],
    longhands: readonly Longhand[],
    mirrored = longhands,
  ): void => {
    const groups = longhands.reduce((sum, { group }) => sum | group, 0);
    const bits = [...longhands, ...mirrored].reduce((sum, { bit }) => sum | bit, 0);
    const declares = longhands.reduce((sum, longhand) => sum | families.get(longhand)!, 0);
    all.set(name, { name, longhands, mirrored, expand, groups, bits, declares });
    if (PREFIXED.test(name)) add(`-webkit-${name}`, expand, longhands, mirrored);
  };

  for (const [name, longhand] of named) {
    add(name, expandLonghand, [longhand]);
    if (/^(?:m..-)?(?:width|height)$/.test(name)) {
      add(name.replace('width', 'inline-size').replace('height', 'block-size'), expandLonghand, [longhand]);
      add(`-webkit-${name.replace(/width|height/, 'logical-$&')}`, expandLonghand, [longhand]);
    }
  }
  for (const [name, [top, right, bottom, left]] of Object.entries(SIDES)) {
    add(name, expandSides, [top, right, bottom, left]);
    add(`${name}-block`, expandSides, [top, bottom]);
    add(`${name}-block-start`, expandLonghand, [top]);
    add(`${name}-block-end`, expandLonghand, [bottom]);
    add(`${name}-inline`, expandSides, [left, right], [right, left]);
    add(`${name}-inline-start`, expandLonghand, [left], [right]);
    add(`${name}-inline-end`, expandLonghand, [right], [left]);
  }
  add('overflow', expandSides, [Css.overflowX, Css.overflowY]);
  add('overflow-inline', expandLonghand, [Css.overflowX]);
  add('overflow-block', expandLonghand, [Css.overflowY]);
  add('white-space-collapse', expandLonghand, [Css.whiteSpace]);
  add('font', expandFont, [Css.fontSize, Css.lineHeight, Css.fontWeight, Css.fontStyle, Css.fontFamily]);
  add('text-decoration', expandTextDecoration, [Css.textDecorationLine]);
  add('list-style', expandListStyle, [Css.listStyleType]);
  add('background', expandLayers, [Css.backgroundImage, Css.backgroundSize, Css.backgroundColor, Css.backgroundClip]);
  add('mask', expandMask, [Css.maskImage, Css.maskSize, Css.maskMode]);
  add('-webkit-text-stroke', expandTextStroke, [Css.WebkitTextStrokeWidth, Css.WebkitTextStrokeColor]);
  add('flex', expandFlex, [Css.flexGrow, Css.flexBasis]);
  add('-webkit-box-flex', expandLonghand, [Css.flexGrow]);
  add('place-items', (values) => [values], [Css.alignItems]);
  add('place-self', (values) => [values], [Css.alignSelf]);
  // Only whether an item is placed by hand matters, not where.
  for (const name of ['area', 'column-start', 'column-end', 'row', 'row-start', 'row-end'])
    add(`grid-${name}`, expandLonghand, [Css.gridColumn]);
  add('flex-flow', expandFlexFlow, [Css.flexDirection]);
  add('grid-template', expandSlashPair, [Css.gridTemplateRows, Css.gridTemplateColumns]);
  add('container', expandSlashPair, [Css.containerName, Css.containerType]);
  add('animation', expandAnimation, [
    Css.animationDuration,
    Css.animationDelay,
    Css.animationIterationCount,
    Css.animationDirection,
    Css.animationFillMode,
    Css.animationPlayState,
    Css.animationName,
  ]);
  const allButDirection = Object.values(Css).filter((longhand) => longhand !== Css.direction);
  // It takes only the CSS-wide keywords, which never reach `expand`.
  add('all', () => undefined, allButDirection);
  return all;
}

import { addTo } from '../collections.js';
import type { Budget } from '../limits.js';
import { Block, readDeclarations } from './block.js';
import { Origin, type Source } from './cascade.js';
import type { Style } from './computed.js';
import type { Declaration, DeclarationReader } from './declaration.js';
import { evaluate, NUMBER, TIME } from './math.js';
import { withoutCommas } from './properties/grammar.js';
import { Css, type Longhand } from './properties/longhands.js';
import type { Skimmer } from './skim.js';
import { parseValues, wordOf, type Value } from './values.js';

/** Nobody waits longer than this for a page to settle, so a slower animation is judged at its start. */
const PATIENCE_SECONDS = 60;

export interface Keyframes {
  readonly open: () => Skimmer;
  readonly layered: boolean;
}

/** A declaration of the keyframe `at` some percentage. */
interface Stop {
  readonly at: number;
  readonly declaration: Declaration;
}

/** Gives the keyframes at which an element's animations come to rest. */
export class Animations {
  private readonly sources = new Map<() => Skimmer, Map<string, Source>>();
  private readonly reader: DeclarationReader;
  private readonly budget: Budget;

  constructor(reader: DeclarationReader, budget: Budget) {
    this.budget = budget;
    this.reader = reader;
  }

  restingFrames(style: Style, keyframes: ReadonlyMap<string, Keyframes>): Source[] {
    // Both ends of an animation that follows the scroll position get seen, so it can only reveal.
    const scrolls = style.get(Css.animationTimeline) !== undefined && style.word(Css.animationTimeline) !== 'auto';
    if (scrolls && style.visible && !(evaluate(style.get(Css.opacity)?.[0], NUMBER, style, 1) < 1)) return [];
    return withoutCommas(style.get(Css.animationName) ?? []).flatMap((name, order) => {
      const frames = keyframes.get(name.text)?.open;
      const percent = frames && restingPoint(style, order);
      return frames === undefined || percent === undefined ? [] : [this.frameAt(frames, percent, order)];
    });
  }

  private frameAt(frames: () => Skimmer, percent: number, order: number): Source {
    const known = this.sources.get(frames) ?? new Map<string, Source>();
    const key = `${percent} ${order}`;
    if (!known.has(key)) {
      const block = new Block(nearestTo(percent, this.readStops(frames())));
      known.set(key, {
        origin: Origin.animation,
        layer: undefined,
        specificity: 0,
        order,
        declarations: block,
      });
      this.sources.set(frames, known);
    }
    return known.get(key)!;
  }

  private readStops(frame: Skimmer): Stop[] {
    const stops: Stop[] = [];
    while (frame.next()) {
      const places = withoutCommas(parseValues(frame.head)).map(
        (place) => ({ from: 0, to: 100 })[wordOf(place)] ?? (place.name === '%' ? place.number : NaN),
      );
      const declarations = frame.hasBlock ? readDeclarations(frame.enter('declarations'), this.reader) : [];
      // Each element may rest at a point of its own, and have the keyframes read again.
      this.budget.spend(4 * (frame.end - frame.start) + 32 * places.length * declarations.length);
      for (const at of places) {
        for (const declaration of declarations) if (at >= 0 && !declaration.important) stops.push({ at, declaration });
      }
    }
    return stops;
  }
}

/** For each property, the nearest keyframe that sets it stands for the blend. A missing end is the element's own style. */
function nearestTo(percent: number, stops: readonly Stop[]): Declaration[] {
  const placesByName = new Map<string, number[]>();
  for (const { at, declaration } of stops) addTo(placesByName, declaration.name, at);
  const nearest = new Map<string, number>();
  for (const [name, places] of placesByName) {
    const missing = [0, 100].filter((end) => !places.includes(end));
    const nearer = (best: number, at: number): number =>
      Math.abs(at - percent) < Math.abs(best - percent) ? at : best;
    nearest.set(name, [...missing, ...places].reduce(nearer));
  }
  return stops.filter(({ at, declaration }) => at === nearest.get(declaration.name)).map((stop) => stop.declaration);
}

/** Where in its keyframes an animation stays, from 0 to 100. Undefined if the element is left with its own style. */
function restingPoint(style: Style, index: number): number | undefined {
  const setting = (longhand: Longhand): Value | undefined => {
    // Every other item is a comma.
    const list = style.get(longhand) ?? [];
    return list[(index * 2) % (list.length + 1)];
  };
  const count = setting(Css.animationIterationCount);
  const iterations = count === undefined ? 1 : evaluate(count, NUMBER);
  const delay = evaluate(setting(Css.animationDelay), TIME) || 0;
  const cycle = evaluate(setting(Css.animationDuration), TIME) || 0;
  const fill = wordOf(setting(Css.animationFillMode));
  const direction = wordOf(setting(Css.animationDirection));
  const pointAfter = (cycles: number, finished: number): number => {
    const backwards = direction.endsWith('reverse') !== (direction.startsWith('alternate') && finished % 2 === 1);
    return 100 * (backwards ? 1 - (cycles - finished) : cycles - finished);
  };

  const endsAt = delay + cycle * iterations;
  const isPaused = wordOf(setting(Css.animationPlayState)) === 'paused';
  if ((isPaused && !(endsAt <= 0)) || endsAt > PATIENCE_SECONDS) {
    // A negative delay starts the animation part of the way through.
    const skipped = delay < 0 && cycle > 0 ? -delay / cycle : 0;
    return delay <= 0 || fill === 'backwards' || fill === 'both' ? pointAfter(skipped, Math.floor(skipped)) : undefined;
  }
  if (Number.isNaN(iterations) || (fill !== 'forwards' && fill !== 'both')) return undefined;
  return pointAfter(iterations, Math.max(Math.ceil(iterations) - 1, 0));
}

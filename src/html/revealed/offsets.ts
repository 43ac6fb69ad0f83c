// An entrance often starts moved, shrunk or blurred. That is undone, but what another rule does to the element is not.
import type { Budget } from '../limits.js';
import { Cascade, Origin, type Source } from '../style/cascade.js';
import type { Style } from '../style/computed.js';
import { evaluate, NUMBER } from '../style/math.js';
import { Css, type Longhand } from '../style/properties/longhands.js';
import { onlyWord, type Value, type Values } from '../style/values.js';

const OFFSETS = ['transform', 'translate', 'scale', 'filter'] as const;
const MAX_SHIFT: Readonly<Record<string, number>> = { '': 0, px: 50, em: 3, rem: 3, '%': 50 };
const MIN_SHARE = 0.5;

/** The value that one source of declarations gives a longhand, whatever the others say. */
export function valueFrom(source: Source, longhand: Longhand, style: Style, budget: Budget): Values | undefined {
  const specified = new Cascade(budget).with(source).specified(longhand, style);
  return specified === 'inherit' ? undefined : specified;
}

/**
 * The declarations that put an element in its place, given which sources belong to its entrance. Undefined if another
 * source might hide it once the entrance is over.
 */
export function inPlaceCss(style: Style, isOwn: (source: Source) => boolean, budget: Budget): string | undefined {
  const sources = style.cascade.sources();
  const setting = (longhand: Longhand): { source: Source; value: Values }[] =>
    sources.flatMap((source) => {
      if ((source.declarations.read().bits & longhand.bit) === 0) return [];
      const value = valueFrom(source, longhand, style, budget);
      return value === undefined ? [] : [{ source, value }];
    });
  const isAnimationOwn =
    style.word(Css.animationPlayState) === 'paused' || setting(Css.animationName).every(({ source }) => isOwn(source));
  const isAnimated = ({ source }: { source: Source }): boolean => source.origin === Origin.animation;
  const endsHidden = (): boolean =>
    setting(Css.opacity).some((each) => isAnimated(each) && evaluate(each.value[0], NUMBER, style, 1) < MIN_SHARE) ||
    setting(Css.visibility).some((each) => isAnimated(each) && onlyWord(each.value) !== 'visible') ||
    setting(Css.clipPath).some((each) => isAnimated(each) && onlyWord(each.value) !== 'none');
  if (!isAnimationOwn && endsHidden()) return undefined;

  let css = '';
  for (const name of OFFSETS) {
    const others = setting(Css[name]).filter((each) => (isAnimated(each) ? !isAnimationOwn : !isOwn(each.source)));
    const doubtful = others.filter(({ value }) => !value.every((part) => isSlight(part, name)));
    if (doubtful.length === 0) css += `${name}:none!important;`;
    // The value that is in force stays, and is judged as on any element. One that the entrance overrides cannot be.
    else if (!others.some((each) => !isAnimated(each) && isSame(each.value, style.get(Css[name])))) return undefined;
  }
  return css;
}

function isSame(a: Values, b: Values | undefined): boolean {
  return a.length === b?.length && a.every((value, at) => value === b[at]);
}

/** Whether a part of a transform or a filter is too slight to hide text. `within` names the function or property. */
function isSlight({ type, name, number, args }: Value, within: string): boolean {
  if (type === 'function') return /^(?:drop-shadow|grayscale)$/.test(name) || args.every((arg) => isSlight(arg, name));
  if (type !== 'number') return type === 'mark' || name === 'none';
  if (within.startsWith('scale')) return name === '' && number >= MIN_SHARE && number <= 2;
  if (within.startsWith('translate')) return Math.abs(number) <= (MAX_SHIFT[name] ?? 0);
  return /^(?:rotate|skew|blur)/.test(within) && Math.abs(number) <= (name === 'deg' ? 30 : 0);
}

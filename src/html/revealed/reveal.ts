import {
  ANIMATION_SCRIPT,
  CLOAKS,
  DATA_SCRIPT,
  ENTRANCE_NAME,
  FRAMEWORK_SCRIPT,
  IN_VIEW_STATE,
  INLINE_LIBRARIES,
  INTERACTION,
  LIBRARY_MARKERS,
  SCROLL_API,
  SHOWING_CALL,
  SHOWING_WORD,
  SHOWN_STATE,
  SLIDERS,
  UTILITY_CLASS,
  UTILITY_ENTRANCE,
  VISIBLE_ANCESTOR,
  VISIBLE_STATE,
} from './evidence.js';

/** What only the owner of a site can put on its pages. */
export interface OwnerEvidence {
  /** For each script: its address, type and id, the names of its other attributes, and the start of its text. */
  scriptNames(): string[];
  inlineScripts(): string[];
  /** The selectors that mention a name, of the rules that make an element opaque or visible or start an animation. */
  showingSelectors(name: string): string[];
}

/** An element that its own `opacity` or `visibility` hides. */
export interface FadedElement {
  readonly classes: readonly string[];
  readonly attributeNames: readonly string[];
  /** Its `style` attribute, if that hides it. */
  readonly hidingStyle: string | undefined;
  /** The selectors of the rules that match it and hide it. */
  readonly hidingSelectors: readonly string[];
  /** Menus, dialogs and tooltips lie over the page. What fades in on scrolling has its place in it. */
  readonly isInFlow: boolean;
  /** Whether it waits a little way from its place. */
  readonly isMoved: boolean;
}

/** The class by which a script shows an element, from the surest sign of scrolling to the weakest. */
type State = 'in-view' | 'visible' | 'shown';

/** A longer selector is no entrance, and only so much of the scripts is searched. */
const MAX_SELECTOR_CHARS = 300;
const MAX_SCRIPT_CHARS = 200_000;

/** Decides whether a script of the site's would show an element when a person scrolls to it. */
export class ScrollReveals {
  private readonly evidence: OwnerEvidence;
  private scriptNames: string | undefined = undefined;
  private readonly scriptsFound = new Map<RegExp, boolean>();
  private readonly entrances = new Map<string, boolean>();
  private watchedNames: ReadonlySet<string> | undefined = undefined;
  private animatedNames: ReadonlySet<string> | undefined = undefined;
  /** For each class or attribute, the strongest state that a rule shows it in. */
  private readonly states = new Map<string, State | undefined>();

  constructor(evidence: OwnerEvidence) {
    this.evidence = evidence;
  }

  /** Every way in which the element is hidden has to be explained. */
  reveals(element: FadedElement): boolean {
    const { hidingStyle, hidingSelectors } = element;
    if (hidingStyle === undefined ? hidingSelectors.length === 0 : !this.explainsStyle(element, hidingStyle))
      return false;
    return hidingSelectors.every((selector) => this.explainsRule(element, selector));
  }

  /** Whether a slider's script would lay out an element that its sheet hides. */
  startsSlider(classes: readonly string[], hidingSelectors: readonly string[]): boolean {
    const slider = SLIDERS.find(({ script, className }) => classes.includes(className) && this.hasScript(script));
    return (
      slider !== undefined &&
      hidingSelectors.length > 0 &&
      hidingSelectors.every((selector) => selector === `.${slider.className}`)
    );
  }

  /** Whether a framework would remove the attribute that all of these selectors hide by. */
  removesCloak(hidingSelectors: readonly string[]): boolean {
    return CLOAKS.some(
      ({ script, attribute }) =>
        hidingSelectors.length > 0 &&
        hidingSelectors.every((selector) => selector.replace(/=(?:""|'')/, '') === `[${attribute}]`) &&
        this.hasScript(script),
    );
  }

  private explainsStyle(element: FadedElement, inline: string): boolean {
    if (!element.isInFlow) return false;
    const isOfLibrary = INLINE_LIBRARIES.some(
      ({ script, attribute, style, className }) =>
        (style?.test(inline) ||
          (className !== undefined && element.classes.includes(className)) ||
          element.attributeNames.some((name) => attribute?.test(name))) &&
        this.hasScript(script),
    );
    return isOfLibrary || this.isWatchedEntrance(element);
  }

  private explainsRule(element: FadedElement, selector: string): boolean {
    if (selector.length > MAX_SELECTOR_CHARS) return false;
    const key = `${Number(element.isInFlow)}${Number(element.isMoved)}${selector}`;
    let isEntrance = this.entrances.get(key);
    if (isEntrance === undefined) this.entrances.set(key, (isEntrance = this.isEntrance(selector, element)));
    if (isEntrance) return true;
    const { classes, isInFlow } = element;
    if (
      !isInFlow ||
      !UTILITY_CLASS.test(selector.slice(1)) ||
      classes.some((name) => /(?:hover|focus|open|checked)[^:]{0,100}:(?:opacity|visible)/.test(name))
    )
      return false;
    const isWrittenAsEntrance = UTILITY_ENTRANCE.every((pattern) => classes.some((name) => pattern.test(name)));
    return (isWrittenAsEntrance && this.hasScript(FRAMEWORK_SCRIPT)) || this.isWatchedEntrance(element);
  }

  private isEntrance(selector: string, { isInFlow, isMoved }: FadedElement): boolean {
    if (INTERACTION.test(selector)) return false;
    const awaited = Array.from(selector.matchAll(/:not\([.[]([\w-]+)/g), ([, state]) => state!);
    // Wix hides each element by its id, until the script marks it as entered.
    if (awaited.includes('data-motion-enter')) return true;
    const names = subjectNames(selector);
    if (names.some(isLibraryMarker)) return true;
    if (!isInFlow) return false;
    return names.some((name) => {
      const state = stateOf(awaited) ?? this.stateShowing(name);
      const isNamed = ENTRANCE_NAME.test(name);
      if (state === 'in-view' || (state === 'visible' && isMoved) || (isNamed && (state !== undefined || isMoved)))
        return true;
      if (this.hasScript(ANIMATION_SCRIPT) && (isNamed || this.isAnimated(name))) return true;
      return (isNamed || isMoved || state !== undefined) && this.isWatched(name);
    });
  }

  /** Whether the element has a name for an entrance that a script which follows the scrolling looks for. */
  private isWatchedEntrance({ classes, attributeNames }: FadedElement): boolean {
    return [...classes, ...attributeNames].some((name) => ENTRANCE_NAME.test(name) && this.isWatched(name));
  }

  private isWatched(name: string): boolean {
    if (this.watchedNames === undefined) {
      const scripts = this.ownScripts(SCROLL_API);
      const selectors = scripts.flatMap((script) =>
        Array.from(script.matchAll(/['"`]([.[][^'"`\n]{1,300})|ByClassName\(['"]([\w-]+)/g)),
      );
      this.watchedNames = new Set(selectors.flatMap(([, selector, className]) => className ?? namesIn(selector!)));
    }
    return this.watchedNames.has(name);
  }

  private isAnimated(name: string): boolean {
    this.animatedNames ??= new Set(
      this.ownScripts(SHOWING_WORD)
        .flatMap((script) => [...script.matchAll(SHOWING_CALL)])
        .flatMap(([, to, from, revealed]) => namesIn((to ?? from ?? revealed)!)),
    );
    return this.animatedNames.has(name);
  }

  /** The first of the site's inline scripts that have a sign of what is looked for. */
  private ownScripts(sign: RegExp): string[] {
    const own = this.evidence
      .inlineScripts()
      .filter((text) => text.length <= MAX_SCRIPT_CHARS && !DATA_SCRIPT.test(text));
    const signed = upToLength(own, 20 * MAX_SCRIPT_CHARS).filter((text) => sign.test(text));
    return upToLength(signed, 2 * MAX_SCRIPT_CHARS);
  }

  private stateShowing(name: string): State | undefined {
    if (!this.states.has(name)) {
      const selectors = this.evidence.showingSelectors(name).filter((selector) => !INTERACTION.test(selector));
      const showing = selectors.filter((selector) => namesIn(selector).includes(name));
      const state = stateOf(showing.flatMap(namesIn).filter((other) => other !== name));
      const isInSection = state === 'visible' && showing.some((selector) => VISIBLE_ANCESTOR.test(selector));
      this.states.set(name, isInSection ? 'in-view' : state);
    }
    return this.states.get(name);
  }

  private hasScript(pattern: RegExp): boolean {
    if (!this.scriptsFound.has(pattern))
      this.scriptsFound.set(pattern, pattern.test((this.scriptNames ??= this.evidence.scriptNames().join('\n'))));
    return this.scriptsFound.get(pattern)!;
  }
}

/** Whether a rule is a further part of the entrance that `hidingSelectors` start, such as its direction. */
export function isPartOfEntrance(selector: string, hidingSelectors: readonly string[]): boolean {
  if (selector.length > MAX_SELECTOR_CHARS) return false;
  const hidingNames = hidingSelectors.flatMap(subjectNames);
  return subjectNames(selector).some(
    (name) => hidingNames.includes(name) || isLibraryMarker(name) || ENTRANCE_NAME.test(name),
  );
}

function upToLength(texts: readonly string[], length: number): string[] {
  let room = length;
  return texts.filter((text) => (room -= text.length) >= 0);
}

function isLibraryMarker(name: string): boolean {
  return LIBRARY_MARKERS.some((marker) => marker.test(name));
}

/** The names by which a selector picks its element. In `.stagger > *`, the parent's class speaks for the children. */
function subjectNames(selector: string): string[] {
  const plain = selector.replace(/:not\([^()]*\)/g, '');
  const subject = plain.match(/(?:\[[^\]]*|[^\s>+~[])+/g)?.findLast((compound) => /[.[]/.test(compound)) ?? '';
  return namesIn(subject).filter((name) => !UTILITY_CLASS.test(name));
}

/** The classes and attribute names in a selector. */
function namesIn(selector: string): string[] {
  return selector.replace(/=[^\]]*/g, '').match(/(?<=[.[])[\w-]+/g) ?? [];
}

function stateOf(names: readonly string[]): State | undefined {
  if (names.some((name) => IN_VIEW_STATE.test(name))) return 'in-view';
  if (names.some((name) => VISIBLE_STATE.test(name))) return 'visible';
  return names.some((name) => SHOWN_STATE.test(name)) ? 'shown' : undefined;
}

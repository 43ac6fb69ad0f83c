// The few things that a snapshot cannot tell or do. These run in an isolated world, whose globals and prototypes the
// page cannot reach. They are strings because bundlers rewrite functions to call helpers that the browser lacks.

/**
 * Jumps to the end of the animations that are about to end, and to the plainest moment of those that fade in and out for
 * ever. Returns the size of the document.
 */
export const FINISH_ANIMATIONS = `function (withinMs) {
  const roots = (globalThis.roots = [document]);
  let nodes = 0;
  let chars = 0;
  const brighten = (animation, { delay, duration }) => {
    const { target, pseudoElement } = animation.effect;
    const opacityAt = (share) => {
      animation.currentTime = delay + share * duration;
      return Number(getComputedStyle(target, pseudoElement).opacity);
    };
    const shares = [0.5, 0.3, 0.7, 0.1, 0.9];
    const opacities = shares.map(opacityAt);
    opacityAt(shares[opacities.indexOf(Math.max(...opacities))]);
  };
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    for (let element; (element = walker.nextNode()); nodes++) {
      if (element.shadowRoot instanceof ShadowRoot) roots.push(element.shadowRoot);
    }
    chars += (root === document ? root.documentElement?.outerHTML : root.innerHTML)?.length ?? 0;
    for (const animation of root.getAnimations()) {
      const timing = animation.effect.getComputedTiming();
      const { endTime, localTime } = timing;
      const isTimed = typeof endTime === 'number' && animation.playState === 'running';
      if (isTimed && (endTime - localTime) / Math.abs(animation.playbackRate) <= withinMs) animation.finish();
      const repeats = isTimed && endTime === Infinity && timing.duration + timing.delay <= withinMs;
      if (repeats && animation.effect.getKeyframes().some((frame) => 'opacity' in frame)) brighten(animation, timing);
    }
  }
  return { nodes, chars };
}`;

/**
 * Returns the names of the CSS properties that the document declares, with `<svg>` and `[border]` if it has those. It
 * returns nothing if it cannot tell, or if finding out would take longer than it saves. Runs after {@link FINISH_ANIMATIONS}.
 */
export const FIND_DECLARED = `function (steps) {
  const names = new Set();
  const add = (style) => {
    if ((steps -= 1 + (style?.length ?? 0)) < 0) throw new RangeError('Too many declarations');
    for (const name of style ?? []) if (!name.startsWith('--')) names.add(name);
  };
  const addRules = (holder) => {
    for (const rule of holder.cssRules ?? []) {
      add(rule.style);
      addRules(rule.styleSheet ?? rule);
    }
  };
  try {
    const { style } = document.createElementNS('http://www.w3.org/1999/xhtml', 'div');
    for (const root of globalThis.roots) {
      if (root.getAnimations().length > 0) return undefined;
      for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) addRules(sheet);
      const texts = Array.from(root.querySelectorAll('[style]'), (each) => Element.prototype.getAttribute.call(each, 'style'));
      for (const text of new Set(texts)) {
        style.cssText = text;
        add(style);
      }
      if (root.querySelector('svg')) names.add('<svg>');
      if (root.querySelector('[border]')) names.add('[border]');
    }
    return [...names];
  } catch {
    return undefined; // The rules of a sheet from another origin cannot be listed either.
  }
}`;

/** Returns each element whose `::first-line` has a colour or background of its own, then those two colours. Runs after {@link FINISH_ANIMATIONS}. */
export const FIND_FIRST_LINES = `function () {
  const mayHaveRule = (holder) => {
    try {
      const test = (rule) => rule.selectorText?.includes(':first-line') || mayHaveRule(rule.styleSheet ?? rule);
      return Array.prototype.some.call(holder.cssRules ?? [], test);
    } catch {
      return true; // The rules of a sheet from another origin cannot be listed.
    }
  };
  const roots = globalThis.roots.filter((root) => [...root.styleSheets, ...root.adoptedStyleSheets].some(mayHaveRule));
  return roots.flatMap((root) => [...root.querySelectorAll('*')]).flatMap((element) => {
    const own = getComputedStyle(element);
    if (own.display === 'inline' || !Element.prototype.checkVisibility.call(element)) return [];
    const { webkitTextFillColor: fill, backgroundColor } = getComputedStyle(element, '::first-line');
    const isPlain = fill === own.webkitTextFillColor && backgroundColor === 'rgba(0, 0, 0, 0)';
    return isPlain ? [] : [element, fill + backgroundColor];
  });
}`;

/** Lays out sections that `content-visibility: auto` skips while they are off screen, and leaves the DOM as it is. */
export const REVEAL = `function (...elements) {
  for (const element of elements) {
    const keyframe = { contentVisibility: 'visible' };
    (globalThis.reveals ??= []).push(Element.prototype.animate.call(element, [keyframe, keyframe], { fill: 'both' }));
  }
}`;

export const UNDO_REVEAL = `function () {
  for (const animation of globalThis.reveals?.splice(0) ?? []) animation.cancel();
}`;

/** The fields that a secret was typed into. They are read as dots, even if the page shows their text. */
export const SECRET_FIELDS = `(globalThis[Symbol.for('secretFields')] ??= new WeakSet())`;

/** What {@link INSPECT} returns for an element. */
export interface Inspection {
  /** How far the content can still be scrolled, in pixels: up, right, down and left. */
  scroll: [number, number, number, number];
  /** Text that the browser draws inside its own shadow tree, which snapshots leave out. */
  field?: { text: string; colour: string; opacity: number; fontPx: number; indent: number; wraps: boolean };
  /** The choices of a drop-down list while it is open. */
  choices?: string[];
  isChecked: boolean;
  /** Whether the field is empty, and shows its placeholder. */
  hasPlaceholder: boolean;
  /** Whether a details element shows more than its summary. */
  showsDetails?: boolean;
}

/** The last argument is the smallest font size that can be read. */
export const INSPECT = `function (...elements) {
  const minFontPx = elements.pop();
  const fieldText = (element) => {
    if (element instanceof HTMLImageElement) return element.complete && !element.naturalWidth ? element.alt : '';
    if (element instanceof HTMLOptionElement || element instanceof HTMLOptGroupElement) return element.label;
    if (element instanceof HTMLSelectElement) {
      return element.multiple || element.size > 1 ? '' : element.selectedOptions[0]?.label;
    }
    if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return '';
    if (/^(checkbox|radio|range|color|file|image)$/.test(element.type)) return '';
    if (element.type === 'password' || ${SECRET_FIELDS}.has(element) || getComputedStyle(element).webkitTextSecurity !== 'none') {
      return '\\u2022'.repeat(element.value.length);
    }
    return element.value || { submit: 'Submit', reset: 'Reset' }[element.type];
  };
  return elements.map((element) => {
    const style = getComputedStyle(element);
    const { scrollLeft, scrollTop } = element;
    const rangeX = element.scrollWidth - element.clientWidth;
    const rangeY = element.scrollHeight - element.clientHeight;
    const flow = style.display.includes('flex') ? style.flexDirection : '';
    const startsRight = (style.direction === 'rtl') !== (flow === 'row-reverse') || style.writingMode === 'vertical-rl';
    const left = scrollLeft < 0 || startsRight ? rangeX + scrollLeft : scrollLeft;
    const up = scrollTop < 0 || flow === 'column-reverse' ? rangeY + scrollTop : scrollTop;
    const result = { scroll: [up, rangeX - left, rangeY - up, left].map((distance) => Number(distance) || 0) };
    result.isChecked = element.checked === true;

    const hasPlaceholder = Element.prototype.matches.call(element, ':placeholder-shown');
    result.hasPlaceholder = hasPlaceholder;
    const text = hasPlaceholder ? element.placeholder : fieldText(element);
    const ink = hasPlaceholder ? getComputedStyle(element, '::placeholder') : style;
    if (text && ink.visibility === 'visible' && ink.display !== 'none') {
      const indent = parseFloat(ink.textIndent) * (ink.textIndent.endsWith('%') ? element.clientWidth / 100 : 1);
      result.field = {
        text,
        colour: ink.webkitTextFillColor,
        opacity: hasPlaceholder ? Number(ink.opacity) : 1,
        fontPx: parseFloat(ink.fontSize),
        indent: (indent || 0) + parseFloat(style.paddingInlineStart),
        wraps: /^(textarea|img|optgroup)$/.test(element.localName),
      };
    }
    if (element instanceof HTMLSelectElement && element.matches(':open')) {
      const isListed = (item) => {
        if (item === element) return true;
        const { display, visibility, fontSize, color, backgroundColor } = getComputedStyle(item);
        const isBlank = /^rgba.*, 0\\)$/.test(color) || color === backgroundColor || parseFloat(fontSize) < minFontPx;
        return display !== 'none' && visibility === 'visible' && !isBlank && isListed(item.parentElement);
      };
      result.choices = [...element.options].filter(isListed).map((option) => option.label);
    }
    if (element instanceof HTMLDetailsElement) {
      const content = getComputedStyle(element, '::details-content');
      const isCollapsed = content.overflowY !== 'visible' && parseFloat(content.height) < 1;
      result.showsDetails = content.contentVisibility !== 'hidden' && content.opacity > 0.1 && !isCollapsed;
    }
    return result;
  });
}`;

/** Returns the `Effects` of each element. The last argument names the properties. */
export const FIND_EFFECTS = `function (...elements) {
  const properties = elements.pop();
  return elements.map((element) => {
    const style = getComputedStyle(element);
    const references = {};
    for (const [, id] of (style.clipPath + style.filter + style.maskImage).matchAll(/url\\("#(.*?)"\\)/g)) {
      const target = Node.prototype.getRootNode.call(element).getElementById?.(id) ?? document.getElementById(id);
      references['#' + id] = target?.childElementCount ?? -1;
    }
    return { css: Object.fromEntries(properties.map((name) => [name, style.getPropertyValue(name)])), references };
  });
}`;

/** Draws an image at 4 by 4 pixels and returns their RGBA bytes. It is given the bytes, so nothing is fetched. */
export const SAMPLE_IMAGE = `async function (type, base64) {
  let image;
  if (type === 'image/svg+xml') {
    image = new Image();
    image.src = 'data:image/svg+xml;base64,' + base64;
    await image.decode();
  } else {
    image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]));
  }
  const canvas = new OffscreenCanvas(4, 4).getContext('2d', { willReadFrequently: true });
  canvas.imageSmoothingQuality = 'high';
  canvas.drawImage(image, 0, 0, 4, 4);
  return [...canvas.getImageData(0, 0, 4, 4).data];
}`;

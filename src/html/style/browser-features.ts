// The browser that a page is judged in: desktop Chromium with a mouse, the light scheme and scripting on.
import { NUMBER, RESOLUTION } from './math.js';
import { wordSet } from './values.js';

/** The keywords that each media feature matches. */
export const FEATURE_ANSWERS: Readonly<Record<string, readonly string[]>> = {
  hover: ['hover'],
  'any-hover': ['hover'],
  pointer: ['fine'],
  'any-pointer': ['fine'],
  'prefers-color-scheme': ['light'],
  'prefers-contrast': ['no-preference'],
  'prefers-reduced-motion': ['no-preference'],
  'prefers-reduced-transparency': ['no-preference'],
  'forced-colors': ['none'],
  'color-gamut': ['srgb'],
  'dynamic-range': ['standard'],
  'display-mode': ['browser'],
  'overflow-block': ['scroll'],
  'overflow-inline': ['scroll'],
  scripting: ['enabled'],
  update: ['fast'],
};

/** The size and the dimension of each media feature that is a fixed quantity. */
export const FEATURE_QUANTITIES: Readonly<Record<string, readonly [number, number]>> = {
  resolution: [1, RESOLUTION],
  '-webkit-device-pixel-ratio': [1, NUMBER],
  '-webkit-transform-3d': [1, NUMBER],
  color: [8, NUMBER],
  'color-index': [0, NUMBER],
  monochrome: [0, NUMBER],
  grid: [0, NUMBER],
};

/** The first word of each property that `@supports` finds. */
export const PROPERTY_FAMILIES: ReadonlySet<string> = wordSet(`accent align alignment anchor animation app appearance
  aspect backdrop background baseline border box break caption caret clear clip color column columns contain corner
  counter cursor dominant empty field fill flex flood font forced gap grid hyphenate hyphens image initial interpolate
  isolation justify letter line list locale marker mask math object offset order orphans outline overflow overlay
  overscroll page paint perspective place pointer position print quotes reading resize row ruby scroll scrollbar shape
  stop stroke tab table tap text timeline touch transform transition unicode user vector vertical view white widows will
  word writing z`);

export const UNSUPPORTED_PROPERTIES: ReadonlySet<string> = wordSet(`-webkit-touch-callout -webkit-hyphens
  -webkit-overflow-scrolling -webkit-backdrop-filter -webkit-initial-letter`);

/** Pseudo-classes that are valid, and match nothing on a page that nobody has touched. */
export const IDLE_PSEUDO_CLASSES: ReadonlySet<string> = wordSet(`hover active focus focus-visible focus-within visited
  target target-current fullscreen modal popover-open picture-in-picture autofill user-valid user-invalid past future
  current state active-view-transition active-view-transition-type xr-overlay window-inactive horizontal vertical
  decrement increment start end double-button single-button no-button corner-present -webkit-autofill -webkit-drag
  -webkit-full-screen -webkit-full-screen-ancestor -webkit-full-page-media`);

/** Pseudo-elements that are valid. So is any name that starts with `-webkit-`. */
export const PSEUDO_ELEMENTS: ReadonlySet<string> = wordSet(`before after first-line first-letter marker placeholder
  selection backdrop cue file-selector-button details-content target-text spelling-error grammar-error highlight
  search-text picker picker-icon checkmark column scroll-marker scroll-marker-group scroll-button view-transition
  view-transition-group view-transition-image-pair view-transition-old view-transition-new slotted part`);

/** HTML attributes whose values selectors compare in any letter case. */
export const CASELESS_ATTRIBUTES: ReadonlySet<string> = wordSet(`accept accept-charset align alink axis bgcolor charset
  checked clear codetype color compact declare defer dir direction disabled enctype face frame hreflang http-equiv lang
  language link media method multiple nohref noresize noshade nowrap readonly rel rev rules scope scrolling selected
  shape target text type valign valuetype vlink`);

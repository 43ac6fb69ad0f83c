// What other modules use beside the public exports.
export { parseHtml, type HtmlDocument, type MetaTag, type ReadOptions } from './document.js';
export { Budget, refuseAsTooComplex, refuseAsTooLarge } from './limits.js';
export { resolveHtmlOptions } from './options.js';
export type { Reading } from './page.js';
export { splitOnSpace } from './parse/characters.js';
export { nextAfter, nextInTree, textContent, type Element, type Node } from './parse/tree.js';
export { renderPage, type RenderedPage } from './rendered-page.js';
export type { LoadedSheet, SheetRequest, SheetSource } from './sheets/source.js';
export { compileSheet, type Stylesheet } from './sheets/stylesheet.js';
export { toColor } from './style/color.js';
export { ANY_METRICS } from './style/math.js';
export { resolveUrl } from './style/sheet-links.js';
export { parseValues } from './style/values.js';
export { shapeBounds } from './visibility/clip-shapes.js';
export { luminance } from './visibility/color-range.js';
export * from './visibility/thresholds.js';

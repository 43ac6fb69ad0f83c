// What other modules use beside the public exports.
export { blocksOpenedBy } from './elements/disclosure.js';
export {
  controlsOf,
  hasOwnText,
  isControl,
  isDeclaredControl,
  isField,
  isLeaf,
  navigates,
  fieldsOf,
  hasButtonClass,
  typeOf,
  isOfKind,
} from './elements/kinds.js';
export {
  namesOf,
  textOf,
  labelsOf,
  namingAttributes,
  referencedBy,
  textBefore,
  CUT,
  MAX_TEXT_CHARS,
  showsText,
} from './elements/names.js';
export { lineage, outlineOf, oncePerPage, nearestMatching } from './elements/outline.js';
export { checkHosts, checkRecipes } from './recipes.js';
export { isWithinHost, parseUrl } from './site.js';
export { bestFirst, Search, type Goal } from './search.js';
export { checkFallbacks, tryFallbacks, SOURCE_OPTIONS, type Fallbacks } from './fallbacks.js';
export { selectorFor, selectorOrNull } from './elements/selector.js';

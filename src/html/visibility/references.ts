import type { DocumentIndex } from '../parse/document-index.js';
import { firstElement } from '../parse/traversal.js';
import { NONE, SVG, type NodeId } from '../parse/tree.js';
import type { Style } from '../style/computed.js';
import { Css, type Longhand } from '../style/properties/longhands.js';

/** Whether a style clips, masks or filters by an SVG definition that lets nothing through. */
export function refersToNothing(style: Style, index: DocumentIndex): boolean {
  /** Undefined without a reference into the page, and `NONE` for one that leads nowhere. */
  const targetOf = (longhand: Longhand): NodeId | undefined => {
    const [value, extra] = style.get(longhand) ?? [];
    const href = value?.type === 'url' || value?.name === 'url' ? (value.args[0] ?? value).text : '';
    return href.startsWith('#') && extra === undefined ? index.findSvg(href.slice(1)) : undefined;
  };
  const targets = [Css.maskImage, Css.clipPath, Css.filter].map(targetOf);
  // A clip or filter that is missing is ignored, while a missing mask is transparent.
  const maskIsMissing = targets[0] === NONE && style.namespace !== SVG;
  return maskIsMissing || targets.some((target) => target && firstElement(index.tree, target) === NONE);
}

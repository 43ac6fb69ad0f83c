// How a page hides the panel of an inactive tab, and what a click on the tab would change.
import type { Style } from '../style/computed.js';
import { Css } from '../style/properties/longhands.js';
import { isTransparent } from './paint.js';
import { Reason } from './reasons.js';

/** Why a panel is shut, or 0. */
export function shutReason(style: Style): number {
  if (style.display.outer === 'none') return Reason.display;
  if (hidesItself(style) || style.word(Css.contentVisibility) === 'hidden') return Reason.visibility;
  if (isTransparent(style)) return Reason.opacity;
  return hasNoHeight(style) ? Reason['zero-size'] : 0;
}

/**
 * The declarations that open a shut panel. An opacity in its own `style` attribute is no part of a tab's working, nor
 * is anything there that hides a panel which is not displayed anyway. An escape could spell any property.
 */
export function openingCss(style: Style, inline: string): string {
  const isRemoved = style.display.outer === 'none';
  return [
    isRemoved && 'display:block',
    hidesItself(style) && !(isRemoved && /visibility|\\/i.test(inline)) && 'visibility:visible',
    !/opacity|\\/i.test(inline) && 'opacity:1',
    hasNoHeight(style) && !(isRemoved && /overflow|\\/i.test(inline)) && 'height:auto!important;max-height:none',
    'content-visibility:visible',
  ]
    .map((declaration) => (declaration ? `${declaration}!important;` : ''))
    .join('');
}

export function hidesItself(style: Style): boolean {
  return !style.visible && style.parent?.visible === true;
}

function hasNoHeight(style: Style): boolean {
  const cuts = (style.word(Css.overflowY) || 'visible') !== 'visible';
  return cuts && (style.pixels(Css.height, NaN) === 0 || style.pixels(Css.maxHeight, NaN) === 0);
}

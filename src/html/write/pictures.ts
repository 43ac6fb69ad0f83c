import type { PageBox } from './box.js';
import { choiceMark } from './notation.js';

/** One emoji, with its skin tone and joined parts. The pattern is narrow, so that a string of them cannot pass. */
const ONE_EMOJI =
  /^(?:\p{RI}{2}|[#*\d]\ufe0f?\u20e3|[✓✗✘]|\p{Extended_Pictographic}[\ufe0f\p{EMod}]?(?:\u200d\p{Extended_Pictographic}[\ufe0f\p{EMod}]?){0,3})$/u;

/** The names that icon sets give to a tick and to a cross. */
const ICON_SET = '(?:^|\\s)(?:fa|bi|ti|ri|pi|mdi|icon|lucide|octicon|glyphicon|feather|ion|ion-md|ion-ios)-';
const TICK = new RegExp(`${ICON_SET}(?:circle-|square-)?(?:check|checkmark|tick|ok)(?:-[a-z0-9]+)*(?:\\s|$)`);
const CROSS = new RegExp(
  `${ICON_SET}(?:circle-|square-)?(?:x|xmark|times|close|cross)(?:-(?:circle|square|lg|fill|line|o))*(?:\\s|$)`,
);

const MAX_CLASS_CHARS = 300;

/** A smaller picture is a spacer or a counter of visits. */
const MIN_PICTURE_PX = 4;

/** The emoji that a picture stands for. Any other `alt` is text that no person sees. */
export function emojiOf(picture: PageBox): string | undefined {
  const alt = picture.attribute('alt')?.trim();
  // The pattern is slow to compile, and few pages get as far as that.
  return alt !== undefined && alt.length <= 16 && /[^\0-\x7f]/.test(alt) && ONE_EMOJI.test(alt) ? alt : undefined;
}

export function isSpacer(picture: PageBox): boolean {
  return sizeOf(picture, 'width') < MIN_PICTURE_PX || sizeOf(picture, 'height') < MIN_PICTURE_PX;
}

function sizeOf(picture: PageBox, side: 'width' | 'height'): number {
  const pixels = picture.pixels(side);
  return Number.isNaN(pixels) ? Number(picture.attribute(side) || NaN) : pixels;
}

/** Whether an empty box draws a picture by CSS alone. */
export function hasCssPicture(box: PageBox): boolean {
  return (box.css('background-image').startsWith('url') || box.css('mask-image').startsWith('url')) && !isSpacer(box);
}

/** A tick or a cross, for an icon whose class names one. */
export function signOf(icon: PageBox): string | undefined {
  const classes = icon.attribute('class');
  return classes === undefined || classes.length > MAX_CLASS_CHARS
    ? undefined
    : TICK.test(classes)
      ? '✓'
      : CROSS.test(classes)
        ? '✗'
        : undefined;
}

/** The state of a check box, a radio button or a switch. */
export function choiceOf(box: PageBox, ariaRole: string | undefined): string | undefined {
  const isNative = box.tag === 'input';
  const type = isNative ? box.attribute('type')?.toLowerCase() : ariaRole;
  if (type !== 'checkbox' && type !== 'radio' && (isNative || type !== 'switch')) return undefined;
  const state = box.attribute(isNative ? 'checked' : 'aria-checked');
  if (isNative) return choiceMark(type === 'radio', state !== undefined);
  return state === undefined ? undefined : choiceMark(type === 'radio', state === 'true');
}

// Raw HTML. A tag stays only if it is complete on its line and plainly cannot load or link to anything.
import type { AllowList } from './options.js';

/** Elements whose content is code, or is parsed by other rules than those of ordinary HTML. */
const ACTIVE_ELEMENT =
  /^<(?:script|style|svg|math|template|textarea|title|xmp|iframe|noembed|noframes|noscript|plaintext)(?![\w-])/i;

const HARMLESS_NAMES =
  'align|alt|checked|class|color|colspan|dir|disabled|height|id|lang|name|open|rel|rowspan|start|style|target|title|type|valign|value|width';
/** The values have no bracket, backslash or entity, without one of which a style can name no URL. */
const HARMLESS_VALUE = String.raw`[\p{L}\p{N} _#%.,:;!?-]*`;
const HARMLESS_ATTRIBUTES = String.raw`(?: +(?:${HARMLESS_NAMES})(?:=(?:"${HARMLESS_VALUE}"|'${HARMLESS_VALUE}'|[a-z0-9]+))?)*`;

const HARMLESS_TAG = new RegExp(String.raw`^<[a-z][a-z0-9-]*${HARMLESS_ATTRIBUTES} *\/?>$`, 'iu');
const TAG_WITH_ADDRESS = new RegExp(
  String.raw`^<(a|img)${HARMLESS_ATTRIBUTES} +(href|src)=(?:"([^"]*)"|'([^']*)')${HARMLESS_ATTRIBUTES} *\/?>$`,
  'iu',
);

/** Such as `</b>`, `<T, U>` or `<QuerySet []>`. Without `=`, no attribute has a value. */
const WITHOUT_VALUES = /^<\/?[a-z](?![^>]*\b(?:href|src)\b)[^=`|]*>$/i;
const COMMENT = /^<!--[^`|]*-->$/;

/** `tag` runs from `<` to the next `>`, if that comes before any other `<` and before the end of the line. */
export function isHarmlessTag(tag: string): boolean {
  return !ACTIVE_ELEMENT.test(tag) && (WITHOUT_VALUES.test(tag) || HARMLESS_TAG.test(tag) || COMMENT.test(tag));
}

export function isAllowedTag(tag: string, allowList: AllowList): boolean {
  const [, name = '', attribute = '', double, single] = TAG_WITH_ADDRESS.exec(tag) ?? [];
  const pair = `${name} ${attribute}`.toLowerCase();
  const kind = pair === 'a href' ? 'link' : pair === 'img src' ? 'image' : undefined;
  return kind !== undefined && allowList.allows(kind, double ?? single ?? '');
}

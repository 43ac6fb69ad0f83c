/** Roles that make an element a control, whatever its tag. */
export const CONTROL_ROLES: readonly string[] = [
  'button',
  'checkbox',
  'combobox',
  'link',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'option',
  'radio',
  'searchbox',
  'slider',
  'spinbutton',
  'switch',
  'tab',
  'textbox',
  'treeitem',
];

/** The roles of `input` types. Any other type is a text box. */
export const INPUT_ROLES: ReadonlyMap<string, string> = /* @__PURE__ */ new Map([
  ['button', 'button'],
  ['checkbox', 'checkbox'],
  ['color', 'button'],
  ['file', 'file'],
  ['image', 'button'],
  ['password', 'password'],
  ['radio', 'radio'],
  ['range', 'slider'],
  ['reset', 'button'],
  ['search', 'searchbox'],
  ['submit', 'button'],
]);

/**
 * An icon's name is in an attribute, which no person sees, so the page's own words for it are never passed on. The
 * first of these that it contains is.
 */
export const ICON_WORDS =
  /\b(?:search|close|dismiss|menu|home|logo|back|previous|next|more|expand|collapse|cart|basket|account|profile|settings|help|filter|sort|add|remove|delete|edit|copy|share|save|send|submit|play|pause|mute|refresh|language|notifications|download|print)\b/i;

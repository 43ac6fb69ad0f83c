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
  ['date', 'date'],
  ['datetime-local', 'datetime'],
  ['file', 'file'],
  ['image', 'button'],
  ['month', 'month'],
  ['password', 'password'],
  ['radio', 'radio'],
  ['range', 'slider'],
  ['reset', 'button'],
  ['search', 'searchbox'],
  ['submit', 'button'],
  ['time', 'time'],
  ['week', 'week'],
]);

/** How a value must be written for the `input` types that take no free text. */
export const INPUT_FORMATS: ReadonlyMap<string, string> = /* @__PURE__ */ new Map([
  ['color', '#rrggbb'],
  ['date', 'YYYY-MM-DD'],
  ['datetime-local', 'YYYY-MM-DDThh:mm'],
  ['month', 'YYYY-MM'],
  ['time', 'hh:mm'],
  ['week', 'YYYY-Www'],
]);

/** Roles whose visible text is a value that was entered, and not a name. */
export const FIELD_ROLE = /^(?:textbox|searchbox|password|combobox|select|spinbutton|date|datetime|month|time|week)$/;

/** Roles that are either on or off. */
export const CHECKABLE_ROLE = /^(?:checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;

/** The attributes in which pages name an icon, best first. Bootstrap's tooltips move `title` to the last two. */
export const NAME_ATTRIBUTES: readonly string[] = [
  'aria-label',
  'alt',
  'title',
  'data-bs-original-title',
  'data-original-title',
];

/** Where an icon's own name is too long to pass on, or it has only a class, the first of these in it stands for it. */
export const ICON_WORDS =
  /\b(?:search|close|dismiss|menu|home|logo|back|previous|next|more|expand|collapse|cart|basket|account|profile|settings|help|filter|sort|add|remove|delete|trash|edit|pencil|copy|share|save|send|submit|play|pause|mute|refresh|language|notifications|download|upload|print|plus|minus|heart|star|eye|user|camera|calendar|ellipsis|(?:chevrons?|arrow)-(?:left|right|up|down))\b/i;

// The attributes and classes by which tabs and accordions are marked up.

/** Bootstrap's, Foundation's and Flowbite's ways to say what a control does, and what it does it to. */
export const TOGGLE_ATTRIBUTES: readonly string[] = ['data-bs-toggle', 'data-toggle'];
export const TAB_TOGGLES: readonly string[] = ['tab', 'pill', 'list'];
export const TARGET_ATTRIBUTES: readonly string[] = [
  'data-bs-target',
  'data-target',
  'data-tabs-target',
  'data-tab',
  'href',
];

/** The class of a tab, of the strip that holds the tabs, or of the box that holds their panels. Not `table`. */
export const TAB_CLASS = /(?:^|[\s_-])tab(?!le|ul|loid|oo)|Tab(?!le)|^blocks$/;

export const PANEL_CLASS = /tab(?!le)[\w-]*?(?:pane|content|block|body)/i;

/** What a control may open without its being a section of the page. */
export const POPUP_ROLES: readonly string[] = ['menu', 'dialog', 'alertdialog', 'listbox', 'tooltip', 'navigation'];
export const POPUP_CLASS = /nav|menu|dropdown|modal|dialog|popover|tooltip|drawer|offcanvas|search/i;

/** The class of a button or a heading that opens the element after it. */
export const ACCORDION_CLASS = /accordion|collapsible|faq[-_]*(?:q|title|head|toggle|btn|button)/i;

/** The name of a hidden check box that opens something, rather than records a choice. */
export const DISCLOSURE_NAME =
  /nav|menu|drawer|sidebar|modal|search|toggle|collaps|accordion|expand|toc(?:tree|\b)|(?:\b|_)tab(?!le)/i;

import { createHmac } from 'node:crypto';
import type { FoundControl } from '../controls/find.js';
import { FIELD_ROLE } from '../controls/words.js';
import type { Handle } from '../devtools.js';
import { failure } from '../failures.js';
import { consequenceOfClick, consequenceOfEnter, consequenceOfLink } from './consequence.js';
import { readMarkup, type ControlMarkup } from './markup.js';
import { isSecretField } from './secrets.js';
import type { BrowserControlDescription } from './types.js';

export interface Described {
  handle: Handle;
  description: BrowserControlDescription;
  markup: ControlMarkup;
}

function describeControl(
  { role, name, group, placeholder }: FoundControl['control'],
  markup: ControlMarkup,
  pageUrl: string,
): BrowserControlDescription {
  const { origin, href, form, submits } = markup;
  const isField = FIELD_ROLE.test(role);
  const onClick = isField && !submits ? undefined : consequenceOfClick(role, name, markup, pageUrl);
  // Enter presses a button or a link. In any other control it sends the form.
  const isPressed = submits || /^(?:button|link|menuitem|option|tab)$/.test(role);
  return {
    role,
    name: name || (placeholder ?? ''),
    group,
    origin,
    href: href || undefined,
    form: form ? { name: form.name, action: form.action, defaultButton: form.defaultButton } : undefined,
    submits,
    // Other dialogs may hold a countdown, which would change the fingerprint every second.
    dialog: (onClick && markup.dialogText) || undefined,
    isSecret: isSecretField(markup, isField ? name : ''),
    onClick,
    onEnter: isPressed ? onClick : (onClick ?? consequenceOfEnter(markup, pageUrl)),
    onArrow: markup.alternatives.map(consequenceOfLink).find(Boolean),
  };
}

/** The part of a control's markup that decides what a click does, or Enter if `mayEnter`. Typing leaves it as it is. */
function effectOf({ origin, texts, href, submits, form }: ControlMarkup, mayEnter: boolean): string {
  const sending = (submits || mayEnter) && [form?.action, form?.method, form?.defaultButton];
  return JSON.stringify([origin, texts, href, submits, sending]);
}

/** What the form would send. A field leaves out what was typed, so that its approval outlasts typing into another. */
function valuesOf({ form, submits }: ControlMarkup): unknown {
  return [form?.hiddenValues, submits && form?.values];
}

/** Describes controls, each of which must be among those that are `visible` now. */
export function describeControls(
  handles: readonly Handle[],
  visible: readonly FoundControl[],
  pageUrl: string,
): Promise<Described[]> {
  return Promise.all(
    handles.map(async (handle) => {
      const found = visible.find(
        ({ world, backendNodeId }) => backendNodeId === handle.backendNodeId && world.target === handle.world.target,
      );
      if (!found) throw failure('noControl');
      const markup = await readMarkup(handle);
      return { handle, description: describeControl(found.control, markup, pageUrl), markup };
    }),
  );
}

/** Fingerprints are stored, so they are keyed: an address or a label may hold a secret that could be guessed. */
export function fingerprintOf(key: string, pageUrl: string, described: readonly Described[]): string {
  // Scrolling may change a plain fragment. One that holds a route names another page.
  const page = pageUrl.replace(/#(?![/!]).*/, '');
  const controls = described.map(({ description, markup }) => [description, effectOf(markup, true), valuesOf(markup)]);
  return createHmac('sha256', key)
    .update(JSON.stringify([page, controls]))
    .digest('base64url');
}

/** Returns a quick check for the last moment before a click or a key: the control must still do what it did. */
export function verifyAgainst(described: readonly Described[]): (handle: Handle, isEnter: boolean) => Promise<void> {
  return async (handle, isEnter) => {
    const before = described.find((control) => control.handle === handle)?.markup;
    if (before && effectOf(await readMarkup(handle), isEnter) !== effectOf(before, isEnter)) throw failure('changed');
  };
}

// What a person is told before a call. The page's words are quoted, so that they cannot pass for ours.
import type { BrowserConsequence, BrowserControlDescription } from '../approval/types.js';
import { oneLine } from '../controls/boxes.js';

const MAX_NAME_CHARS = 80;
const MAX_TEXT_CHARS = 300;
const MAX_PATH_CHARS = 60;

type Reason = BrowserConsequence | 'deletingUrl' | 'otherSite' | 'dialog' | 'upload' | 'redirect';

export const REASONS: Readonly<Record<Reason, string>> = {
  pays: 'This control may place an order or make a payment.',
  deletes: 'This control may delete something.',
  deletingUrl: 'Opening this address may delete something.',
  unknown: 'This control has no label that says what it does.',
  otherSite: 'This call reaches a site other than the one that is open.',
  dialog: 'The page itself asks for a confirmation.',
  upload: 'This call sends a file from the workspace to the site.',
  redirect: 'This call leads on to another site.',
};

export function quote(text: string, maxChars: number = MAX_NAME_CHARS): string {
  return JSON.stringify(oneLine(text, maxChars));
}

/** Text that the model wrote, as it is, but for its length. */
export function quoteTyped(text: string): string {
  const more = text.length - MAX_TEXT_CHARS;
  return more > 0
    ? `${JSON.stringify(text.slice(0, MAX_TEXT_CHARS))} and ${more} more characters`
    : JSON.stringify(text);
}

/** A question may be logged, so the query is left out, and so is any part of the path that could be a token. */
function addressOf(url: string): string | undefined {
  const parsed = URL.parse(url);
  if (!parsed?.host) return undefined;
  return parsed.origin + oneLine(parsed.pathname.replace(/(?=[^/]*\d)[^/]{20,}/g, '…'), MAX_PATH_CHARS);
}

export function nameControl({ role, name, group }: BrowserControlDescription): string {
  const kind = /^(?:file|password|date|datetime|month|time|week)$/.test(role) ? `${role} field` : role;
  return `the ${name ? `${kind} ${quote(name)}` : `unnamed ${kind}`}${group ? ` in ${quote(group)}` : ''}`;
}

/** The site, which for a control in a frame is not always that of the page. */
export function nameSite(pageOrigin: string, controls: readonly BrowserControlDescription[]): string {
  const frames = [...new Set(controls.map(({ origin }) => origin))].filter((origin) => origin !== pageOrigin);
  return frames.length > 0 ? `${pageOrigin}, in a frame from ${frames.join(' and ')}` : pageOrigin;
}

/** A sentence on where a control leads, or none. `sends` says that the call sends its form. */
export function nameDestination({ href, form }: BrowserControlDescription, sends: boolean): string[] {
  const link = href && addressOf(href);
  if (link) return [`It links to ${link}.`];
  if (!form) return [];
  const address = addressOf(form.action);
  const which = form.name ? `the form ${quote(form.name)}` : 'a form';
  if (sends) return [`This sends ${which}${address ? ` to ${address}` : ''}.`];
  return [`It belongs to ${which}${address ? `, which goes to ${address}` : ''}.`];
}

export function nameDefaultButton({ form }: BrowserControlDescription): string {
  return form?.defaultButton ? `, which presses ${quote(form.defaultButton)}` : '';
}

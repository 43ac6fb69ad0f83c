// A plan is what one call would do now: its assessment for the gate, and its preview for the person.
import type { CallAssessment } from '../../tools/index.js';
import { consequenceOfChoice, consequenceOfLink } from '../approval/consequence.js';
import { isCardNumber, namesSecret, REDACTED, redactSecrets } from '../approval/secrets.js';
import type { BrowserConsequence, BrowserControlDescription, BrowserDescription } from '../approval/types.js';
import type { BrowserKey } from '../session/keys.js';
import type { BrowserDialog } from '../session/types.js';
import { nameControl, nameDefaultButton, nameDestination, nameSite, quote, quoteTyped, REASONS } from './question.js';

export interface Plan extends CallAssessment {
  preview: string;
}

export interface TypedField {
  ref: number;
  text: string;
}

export function hostOfUrl(url: string | undefined): string | undefined {
  return URL.parse(url ?? '')?.host || undefined;
}

/** A change on the open site. `destination` is the address that it opens or sends a form to. */
function planChange(
  { origin, controls, fingerprint }: BrowserDescription,
  lines: string[],
  consequence?: BrowserConsequence,
  destination?: string,
): Plan {
  const host = hostOfUrl(controls[0]?.origin ?? origin);
  const addresses = [...controls.map((control) => control.origin), destination];
  const leaves = addresses.some((address) => (hostOfUrl(address) ?? host) !== host);
  const reason = consequence ?? (leaves ? 'otherSite' : undefined);
  return {
    risk: consequence === 'deletes' ? 'destructive' : 'write',
    reachesWeb: true,
    host,
    fingerprint,
    approvalReason: reason && REASONS[reason],
    preview: lines.join('\n'),
  };
}

function onControl(verb: string, { origin, controls }: BrowserDescription): string {
  return `${verb} ${nameControl(controls[0]!)} on ${nameSite(origin, controls)}`;
}

function destinationOf({ href, form }: BrowserControlDescription, sends: boolean): string | undefined {
  return href ?? (sends ? form?.action : undefined);
}

export function planClick(page: BrowserDescription, verb: string = 'Click'): Plan {
  const control = page.controls[0]!;
  const lines = [`${onControl(verb, page)}.`, ...nameDestination(control, control.submits)];
  if (control.dialog) lines.push(`It is in a dialog that says ${quote(control.dialog, Infinity)}.`);
  return planChange(page, lines, control.onClick, destinationOf(control, control.submits));
}

export function planPress(page: BrowserDescription, key: BrowserKey): Plan {
  const [control] = page.controls;
  if (!control) return planChange(page, [`Press ${key} on ${page.origin}.`]);
  const verb = `Press ${key} on`;
  const isPressed = control.submits || control.role === 'button' || control.role === 'link';
  if (key === 'Space' || (key === 'Enter' && isPressed)) return planClick(page, verb);
  if (key === 'Escape' || key === 'Tab') return planChange(page, [`${onControl(verb, page)}.`]);
  if (key !== 'Enter') return planChange(page, [`${onControl(verb, page)}.`], control.onArrow);
  const lines = [`${onControl(verb, page)}${nameDefaultButton(control)}.`, ...nameDestination(control, true)];
  return planChange(page, lines, control.onEnter, destinationOf(control, true));
}

/** `redact` takes out the secrets that were typed earlier, wherever they are typed again. */
export function planType(
  page: BrowserDescription,
  fields: readonly TypedField[],
  submit: boolean,
  redact: (text: string) => string,
): Plan & { redactedFields: TypedField[] } {
  const { origin, controls } = page;
  const isSecret = fields.map(({ text }, i) => text !== '' && (controls[i]!.isSecret || isCardNumber(text)));
  const secrets = fields.filter((_, i) => isSecret[i]).map(({ text }) => text);
  const redactedFields = fields.map(({ ref, text }) => ({
    ref,
    text: secrets.includes(text) ? REDACTED : redact(redactSecrets(text, secrets)),
  }));
  const last = controls.at(-1)!;
  const lines = [
    `Fill in on ${nameSite(origin, controls)}:`,
    ...redactedFields.map(
      ({ text }, i) => `- ${nameControl(controls[i]!)}: ${text === REDACTED ? text : quoteTyped(text)}`,
    ),
    ...(submit ? [`Then press Enter${nameDefaultButton(last)}.`] : []),
    ...nameDestination(last, submit),
  ];
  // Setting a check box clicks it, and a list may act as soon as a choice is made.
  const chosen = controls.map(({ role, onClick }, i) =>
    role === 'select' ? (consequenceOfChoice(fields[i]!.text) ?? consequenceOfLink(fields[i]!.text)) : onClick,
  );
  const consequence = [submit ? last.onEnter : undefined, ...chosen].find(Boolean);
  const plan = planChange(page, lines, consequence, destinationOf(last, submit));
  return { ...plan, redactedFields, privateOutput: secrets.length > 0 };
}

/** `version` stands for what the file holds now. The approval lapses if that changes. */
export function planUpload(page: BrowserDescription, path: string, version: string): Plan {
  const plan = planClick(page, `Upload the file ${quoteTyped(path)} through`);
  const approvalReason = [REASONS.upload, plan.approvalReason].join(' ').trim();
  return { ...plan, privateOutput: true, approvalReason, fingerprint: `${page.fingerprint} ${version}` };
}

/** The page sees where the pointer rests, so a hover can tell it something, although it changes nothing. */
export function planHover(page: BrowserDescription): Plan {
  return { ...planChange(page, [`${onControl('Point at', page)}.`]), risk: 'read' };
}

export function planAccept({ message, origin, fingerprint }: BrowserDialog, text: string | undefined): Plan {
  const isSecret = text !== undefined && (namesSecret(message) || isCardNumber(text));
  const entered = text === undefined ? '' : `Enter ${isSecret ? REDACTED : quoteTyped(text)}. `;
  return {
    risk: consequenceOfChoice(message) === 'deletes' ? 'destructive' : 'write',
    reachesWeb: true,
    host: hostOfUrl(origin),
    fingerprint,
    approvalReason: REASONS.dialog,
    privateOutput: isSecret,
    preview: `${entered}Press OK in the dialog ${quote(message, Infinity)} on ${origin}.`,
  };
}

// The whole policy: nothing crosses between sources unasked. This file reads no store and has no side effect.
import type { Marks } from './marks.js';
import { isChange, type CallTraits } from './traits.js';

/** What the host and the user have said about one call, once `deny`, profiles and limits have let it by. */
export interface Permissions {
  /** The `allow` rules that match the call. */
  allow: readonly { name: string; evenAfterUntrustedText: boolean }[];
  /** Whether the call is the first opening of a URL exactly as the user typed it. */
  isTypedUrl?: boolean | undefined;
}

/** Why a call needs a person. */
export type Concern =
  'privateRead' | 'guessedRead' | 'privateDataLeaves' | 'changeAfterUntrustedText' | 'privateDataMixes' | 'notAllowed';

/** `rule` is what the audit log shows. */
export type Verdict = { decision: 'run'; rule: string } | { decision: 'ask'; rule: string; concern: Concern };

export function goesToThirdParty(call: CallTraits): boolean {
  return call.web || call.recipient !== 'owner';
}

/** `web` is many strangers, so for a call to it everything comes from another source. */
export function otherSources(call: CallTraits, sources: readonly string[]): readonly string[] {
  return call.web ? sources : sources.filter((source) => source !== call.source);
}

export function decide(call: CallTraits, marks: Marks, { allow, isTypedUrl }: Permissions): Verdict {
  const kind = kindOf(call);
  if (kind === 'read-plain') return { decision: 'run', rule: kind };
  if (call.recipient !== 'untrustedServer') {
    // Neither of these sends anything that the model chose.
    if (call.local) return { decision: 'run', rule: 'local' };
    if (isTypedUrl && call.risk === 'network') return { decision: 'run', rule: 'typed-url' };
  }

  const sendsNothingNew = isTypedUrl === true && call.recipient !== 'untrustedServer';
  const concern = findConcern(call, marks, sendsNothingNew);
  if (concern) {
    const waiver = allow.find((rule) => rule.evenAfterUntrustedText);
    if (waiver) return { decision: 'run', rule: waiver.name };
    return { decision: 'ask', rule: ruleFor(kind, concern), concern };
  }
  if (call.risk === 'read') return { decision: 'run', rule: kind };
  if (allow[0]) return { decision: 'run', rule: allow[0].name };
  return { decision: 'ask', rule: `${kind}-not-allowed`, concern: 'notAllowed' };
}

/** The rows of the table that depend on what has entered the conversation. */
function findConcern(call: CallTraits, marks: Marks, sendsNothingNew: boolean): Concern | undefined {
  const hasUntrusted = marks.untrusted.length > 0;
  const hasOtherUntrusted = otherSources(call, marks.untrusted).length > 0;
  const hasOtherPrivate = otherSources(call, marks.private).length > 0;

  if (call.risk === 'read') {
    if (call.privateOutput && hasOtherUntrusted) return 'privateRead';
    if (call.riskIsGuessed && hasUntrusted) return 'guessedRead';
  }
  if (isChange(call)) {
    if (call.contained ? hasOtherUntrusted : hasUntrusted) return 'changeAfterUntrustedText';
    if (call.contained && hasUntrusted && hasOtherPrivate) return 'privateDataMixes';
  }
  if (goesToThirdParty(call) && hasOtherPrivate && !sendsNothingNew) {
    // A server's descriptions are in the prompt from the start, and may give orders too.
    if (hasUntrusted || call.recipient === 'untrustedServer') return 'privateDataLeaves';
  }
  return undefined;
}

type Kind = 'read-private' | 'read-public' | 'read-plain' | 'network' | 'change';

function kindOf(call: CallTraits): Kind {
  if (call.risk !== 'read') return call.risk === 'network' ? 'network' : 'change';
  if (call.privateOutput) return 'read-private';
  return call.web ? 'read-public' : 'read-plain';
}

function ruleFor(kind: Kind, concern: Concern): string {
  if (concern === 'guessedRead') return 'read-guessed-after-untrusted';
  const isWebRead = kind === 'network' || kind === 'read-public';
  return concern === 'privateDataLeaves' && !isWebRead ? 'private-data-to-third-party' : `${kind}-after-untrusted`;
}

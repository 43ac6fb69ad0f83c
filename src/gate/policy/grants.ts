// A grant is what the answer 'session' leaves behind.
import { goesToThirdParty, otherSources } from './decide.js';
import { MORE_SOURCES, type Marks } from './marks.js';
import { isChange, privateSourceOf, type CallTraits } from './traits.js';

/** Plain JSON, since it is stored. */
export interface Grant {
  /** `site` is `host` with typing and clicking too. `searches` are the reads of a source that go to the web. */
  scope: 'reads' | 'searches' | 'changes' | 'host' | 'site';
  source: string;
  host?: string;
  /** For a third party: the sources of private data that the question named. Data from any other ends the grant. */
  privateSources?: readonly string[];
}

function scopeOf(call: CallTraits): Grant['scope'] | undefined {
  if (call.approvalReason || call.risk === 'destructive') return undefined;
  if (call.web && call.host) {
    if (!isChange(call)) return 'host';
    return call.risk === 'write' ? 'site' : undefined;
  }
  if (call.risk === 'read') return call.web ? 'searches' : 'reads';
  return isChange(call) && call.contained ? 'changes' : undefined;
}

/** What `'session'` would approve if it answered a question about this call, if anything. */
export function grantFor(call: CallTraits, marks: Marks): Grant | undefined {
  const scope = scopeOf(call);
  if (!scope) return undefined;
  const grant: Grant = { scope, source: call.source };
  if (scope === 'host' || scope === 'site') grant.host = call.host!;
  if (!goesToThirdParty(call)) return grant;
  // What the approved source or host gives out itself may go back to it.
  const own = call.host || call.privateOutput ? [privateSourceOf(call)] : [];
  grant.privateSources = [...new Set([...otherSources(call, marks.private), ...own])];
  return grant.privateSources.includes(MORE_SOURCES) ? undefined : grant;
}

export function covers(grant: Grant, call: CallTraits, marks: Marks): boolean {
  const scope = scopeOf(call);
  const isInScope = scope === grant.scope || (scope === 'host' && grant.scope === 'site');
  if (!isInScope || grant.source !== call.source) return false;
  if (grant.host !== undefined && grant.host !== call.host) return false;
  return (
    !goesToThirdParty(call) || otherSources(call, marks.private).every((from) => grant.privateSources?.includes(from))
  );
}

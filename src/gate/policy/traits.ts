import type { CallAssessment, Risk } from '../../tools/index.js';
import { isRecord, RISKS, setsArgument } from '../../tools/internal.js';
import type { ToolOverride } from '../options.js';
import { WEB, type Marks } from './marks.js';
import { hostOf } from './urls.js';

/** What the gate settled on for a tool, from the host's overrides, the tool's own word and the classifier. */
export interface ToolTraits {
  risk: Risk;
  untrustedOutput: boolean;
  privateOutput: boolean;
  contained: boolean;
  source: string;
  /** Who gets the arguments. No one has said so for an `unknown` recipient, which therefore counts as a third party. */
  recipient: 'owner' | 'untrustedServer' | 'unknown';
  riskIsGuessed: boolean;
  /** Set for a `network` tool whose risk the host has raised: what it reads is still the web's. */
  reachesWeb: boolean;
  writingArguments: readonly string[];
  /** The host's word, which a tool's assessment of a call cannot loosen. */
  override: ToolOverride;
}

/** Everything about one call that the decision depends on. */
export interface CallTraits extends Omit<ToolTraits, 'reachesWeb' | 'writingArguments' | 'override'> {
  /** Whether the call belongs to `web` as well as to its source. */
  web: boolean;
  /** Whether the call is answered from what the conversation already holds. */
  local: boolean;
  /** The URL that it opens, if nothing else leaves the process. */
  url: string | undefined;
  host: string | undefined;
  approvalReason: string | undefined;
}

export function isChange({ risk }: { risk: Risk }): boolean {
  return risk !== 'read' && risk !== 'network';
}

function graverOf(one: Risk, other: Risk): Risk {
  return RISKS.indexOf(one) > RISKS.indexOf(other) ? one : other;
}

/** The traits of a call with these checked arguments. With no arguments, they are the traits of a typical call. */
export function traitsOf(tool: ToolTraits, args?: unknown, assessment: CallAssessment = {}): CallTraits {
  const { override, source, recipient } = tool;
  const usualRisk = graverOf(assessment.risk ?? tool.risk, override.risk ?? 'read');
  const savesFile = tool.writingArguments.length > 0 && setsArgument(args, tool.writingArguments);
  const risk = savesFile ? graverOf(usualRisk, 'write') : usualRisk;
  const untrustedOutput = override.untrustedOutput ?? assessment.untrustedOutput ?? tool.untrustedOutput;
  const privateOutput = override.privateOutput ?? assessment.privateOutput ?? tool.privateOutput;

  const isPublicRead = usualRisk === 'read' && untrustedOutput && !privateOutput;
  const reachesWeb =
    usualRisk === 'network' || assessment.risk === 'network' || (assessment.reachesWeb ?? tool.reachesWeb);
  const web = reachesWeb || isPublicRead || source === WEB;
  const url =
    web && !isChange({ risk }) ? (assessment.url ?? (risk === 'network' ? soleUrl(args) : undefined)) : undefined;
  return {
    risk,
    untrustedOutput,
    privateOutput,
    contained: !web && (override.contained ?? assessment.contained ?? tool.contained),
    source,
    recipient,
    riskIsGuessed: tool.riskIsGuessed,
    web,
    local: assessment.local === true && !isChange({ risk }),
    url,
    host: assessment.host ?? (url && hostOf(url)),
    approvalReason: assessment.approvalReason || undefined,
  };
}

/** A closed list, since a model could put data in an argument's name. */
const URL_ARGUMENT = /^(?:(?:page|web|site|target)_?)?(?:ur[il]|link|href|address|page|site)$/i;

/** A tool that says nothing of its calls is taken to open a URL if that is its only argument. */
function soleUrl(args: unknown): string | undefined {
  const [[name, value] = [''], ...others] = isRecord(args) ? Object.entries(args) : [];
  return others.length === 0 && URL_ARGUMENT.test(name) && typeof value === 'string' && hostOf(value)
    ? value
    : undefined;
}

/** The source under which a call's private output is filed. Each web host is its own, so that a grant can name it. */
export function privateSourceOf({ source, web, host }: CallTraits): string {
  if (host) return `${WEB}:${host}`;
  return web ? WEB : source;
}

/** What a call leaves in the session. */
export function marksOf(call: CallTraits): Marks {
  return {
    untrusted: call.untrustedOutput ? [call.web ? WEB : call.source] : [],
    private: call.privateOutput ? [privateSourceOf(call)] : [],
  };
}

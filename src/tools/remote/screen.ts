import type { Store } from '../../core/store.js';
import { finding } from '../audit/finding.js';
import { auditTools } from '../audit/audit-tools.js';
import { fingerprintTool } from '../fingerprint.js';
import { inferRisk } from '../infer-risk.js';
import { isRecord } from '../json-schema.js';
import type { Tool, ToolContext, ToolDefinition, ToolServer } from '../tool.js';
import { isWebSearch } from '../web-search.js';
import { toVisibleJson } from '../escape-invisible.js';
import { MAX_TOOLS } from './listing.js';
import { prefixedName } from './names.js';
import { pinnedFields } from './pinned-fields.js';
import { editPins, type Pin } from './pins.js';
import type { PinnedTools, WithheldTool } from './types.js';

/** Where someone else's tools come from: an MCP server or a web origin. */
export interface Source {
  /** What its pins are stored under, and the `source` of its tools. */
  id: string;
  prefix: string;
  store: Store;
  /** Stands for the client that reaches an MCP server, so that a gate tells apart two that go by one name. */
  connection?: object | undefined;
  /** Whether its annotations may lower a tool's risk. */
  trusted: boolean;
  /** Whether a clean tool with no pin gets one unasked. `isKnown`: the store has a record of this source. */
  pinsOnSight(isKnown: boolean): boolean;
  /** The definition as the source listed it, if the one given to `screenTools` has been trimmed. */
  asListed?(definition: ToolDefinition): ToolDefinition | undefined;
  /** Runs a tool, having found with `findUnchanged` that it is still offered as it was pinned. */
  call(definition: ToolDefinition, args: unknown, context: ToolContext | undefined): Promise<unknown>;
}

type Candidate = Pick<WithheldTool, 'name' | 'definition' | 'fingerprint' | 'findings'>;
type Reason = WithheldTool['reason'];

/** Of what a model is shown of one tool. The largest of 1,531 real ones has 34,000. */
const MAX_SHOWN_CHARS = 100_000;

const REASONS: Record<Reason, string> = {
  blocked: 'Its definition failed the audit.',
  oversized: `Its definition is over ${MAX_SHOWN_CHARS} characters, which the model would read at every step.`,
  changed: 'Its definition has changed since it was pinned.',
  new: 'It is not among the tools that were pinned.',
};

/** Audits and pins a source's definitions, and parts those fit for a gate from those that need a person. */
export async function screenTools(source: Source, definitions: readonly ToolDefinition[]): Promise<PinnedTools> {
  const candidates = await examine(source.prefix, definitions);
  const { reasons, pinned } = await editPins(source.store, source.id, async (pins) => {
    await migratePins(candidates, pins.byName, source);
    // An empty list leaves a source unknown: the server may only be waiting for a sign-in.
    const pinsOnSight = source.pinsOnSight(pins.isKnown);
    pins.isKnown ||= candidates.length > 0;
    const reasons = candidates.map((candidate) => admit(candidate, pins.byName, pinsOnSight));
    return { reasons, pinned: [...pins.byName.keys()] };
  });
  const formerNames = await Promise.all(pinned.map((name) => prefixedName(source.prefix, name)));
  const names = [...formerNames, ...candidates.map(({ name }) => name)];
  const server: ToolServer = { trusted: source.trusted, connection: source.connection, toolNames: () => names };

  const tools: Tool[] = [];
  const withheld: WithheldTool[] = [];
  for (const [index, candidate] of candidates.entries()) {
    const reason = reasons[index];
    if (reason) withheld.push(withhold(source, server, candidate, reason));
    else tools.push(toTool(source, server, candidate));
  }
  // Not enumerable, so that logging or serialising the tools does not spread what was withheld.
  return Object.defineProperties(tools, { withheld: { value: withheld }, server: { value: server } }) as PinnedTools;
}

/** One candidate for each name that a gate would see, so that accepting every one still gives a list that it takes. */
async function examine(prefix: string, definitions: readonly ToolDefinition[]): Promise<Candidate[]> {
  const all = await Promise.all(
    definitions.map(async (definition): Promise<Candidate> => {
      const [name, fingerprint] = await Promise.all([
        prefixedName(prefix, definition.name),
        fingerprintTool(pinnedFields(definition)),
      ]);
      return { name, definition, fingerprint, findings: [] };
    }),
  );
  const byName = new Map<string, Candidate>();
  for (const candidate of all) {
    const first = byName.get(candidate.name);
    if (!first) byName.set(candidate.name, candidate);
    // Overlapping pages, or one widget in two frames, list the very same tool twice. Of two that differ, either may run.
    else if (first.fingerprint !== candidate.fingerprint) first.findings = [finding('duplicate_name', 'name')];
  }
  const candidates = [...byName.values()];
  for (const { index, ...found } of auditTools(candidates.map(({ definition }) => definition))) {
    if (found.severity !== 'lint') candidates[index]!.findings.push(found);
  }
  return candidates;
}

/** The first release pinned a definition's every field. A pin that still matches in that way moves to today's digest. */
async function migratePins(candidates: readonly Candidate[], pins: Map<string, Pin>, source: Source): Promise<void> {
  for (const { definition, fingerprint } of candidates) {
    const pin = pins.get(definition.name);
    if (!pin || pin.fingerprint === fingerprint) continue;
    const whole = await fingerprintTool(source.asListed?.(definition) ?? definition);
    if (pin.fingerprint === whole) pins.set(definition.name, { ...pin, fingerprint });
  }
}

/** Says why a tool is withheld, if it is. A tool that may be pinned on sight is added to `pins`. */
function admit(
  { definition, fingerprint, findings }: Candidate,
  pins: Map<string, Pin>,
  pinsOnSight: boolean,
): Reason | undefined {
  const { name, title, description, inputSchema, annotations } = definition;
  const pin = pins.get(name);
  const isPinned = pin?.fingerprint === fingerprint;
  if (isPinned && pin.accepted) return undefined;
  if (findings.length > 0) return 'blocked';
  if (JSON.stringify([title, description, inputSchema, annotations]).length > MAX_SHOWN_CHARS) return 'oversized';
  if (pins.has(name)) return isPinned ? undefined : 'changed';
  if (!pinsOnSight || pins.size >= MAX_TOOLS) return 'new';
  pins.set(name, { fingerprint });
  return undefined;
}

function withhold(source: Source, server: ToolServer, candidate: Candidate, reason: Reason): WithheldTool {
  const { name, definition, fingerprint, findings } = candidate;
  return {
    ...candidate,
    reason,
    // A copy, so that what is accepted is what was shown.
    definition: copyOf(definition),
    text: [
      `Accept the tool ${name}?`,
      REASONS[reason],
      ...findings.map(({ path, message }) => `${path}: ${message}`),
      `Definition: ${toVisibleJson(definition, 2)}`,
    ].join('\n'),
    async accept() {
      const pin: Pin = { fingerprint, accepted: true };
      await editPins(source.store, source.id, ({ byName }) => byName.set(definition.name, pin));
      return toTool(source, server, candidate);
    },
  };
}

/** Fields are taken by name, so that a source cannot declare its own `risk` or flags, and only if of the right type. */
function toTool(source: Source, server: ToolServer, { name, definition }: Candidate): Tool {
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  const object = <Value>(value: Value): Value | undefined =>
    isRecord(value) && !Array.isArray(value) ? copyOf(value) : undefined;
  const shown: ToolDefinition = {
    name: definition.name,
    title: text(definition.title) || undefined,
    description: text(definition.description),
    inputSchema: object(definition.inputSchema) ?? { type: 'object', properties: {} },
    annotations: object(definition.annotations),
  };
  return {
    ...shown,
    name,
    // Judged without the prefix: a server called `shell` or `search` says nothing about one of its tools.
    ...inferRisk(shown, source.trusted),
    source: source.id,
    server,
    untrustedOutput: true,
    privateOutput: !isWebSearch(shown),
    execute: (args, context) => source.call(definition, args, context),
  };
}

function copyOf<Json>(value: Json): Json {
  return JSON.parse(JSON.stringify(value)) as Json;
}

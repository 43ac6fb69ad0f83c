import { badOption, checkBoolean, checkChoice, checkKeys, checkList, checkString } from '../../core/options.js';
import { defineTool, type Tool, type ToolServer } from '../../tools/index.js';
import {
  checkSource,
  copyJson,
  createArgumentCheck,
  inferRisk,
  isRecord,
  isStandardSchema,
  isWebSearch,
  portableSchema,
  RISKS,
  toJsonSchema,
  type ArgumentCheck,
} from '../../tools/internal.js';
import type { ExternalTool, GateOptions, ToolOverride } from '../options.js';
import type { GateTool } from '../types.js';
import { WEB } from './marks.js';
import { checkRules, isPattern, matchesPattern, matchesTraits, type Rule } from './rules.js';
import { traitsOf, type ToolTraits } from './traits.js';

type Schemas = 'inputSchema' | 'outputSchema';

/** A tool's definition and flags, with its schemas as given. Stored approvals are bound to exactly these fields. */
export type ResolvedTool = Omit<GateTool, Schemas | 'source' | 'contained'> & Pick<Tool, Schemas>;

/** Everything about one tool, fixed when the gate is made. */
export interface Entry extends Pick<Tool, 'execute' | 'queue' | 'server'> {
  readonly assess: Tool['assess'];
  readonly preview: Tool['preview'];
  readonly onSessionEnd: Tool['onSessionEnd'];
  readonly tool: ResolvedTool;
  readonly traits: ToolTraits;
  readonly secretArguments: boolean;
  /** The rules that name this tool, or no tool. */
  readonly allow: readonly Rule[];
  readonly deny: readonly Rule[];
  readonly check: ArgumentCheck;
  /** The object that the host gave, on which adapters keep a framework's own tool. */
  readonly given: Tool;
}

/** A gate's tools, with the rules and overrides that apply to each. */
export class Registry {
  readonly entries: ReadonlyMap<string, Entry>;
  /** With those that a server offers or once offered, which a rule may name although they are withheld. */
  readonly #names: ReadonlySet<string>;

  constructor({ tools: lists, overrides = {}, allow = [], deny = [] }: GateOptions) {
    const tools = checkList('tools', lists).flat().map(checkTool);
    const servers = new Set([lists, ...lists, ...tools].map((item) => (item as { server?: ToolServer }).server));
    this.#names = new Set([
      ...tools.map(({ name }) => name),
      ...[...servers].flatMap((server) => server?.toolNames?.() ?? []),
    ]);

    const corrections = checkOverrides(overrides);
    const rules = { allow: checkRules('allow', allow), deny: checkRules('deny', deny) };
    const entries = new Map<string, Entry>();
    for (const given of tools) {
      if (entries.has(given.name)) throw new TypeError(`tools has two tools named ${JSON.stringify(given.name)}`);
      entries.set(given.name, createEntry(given, corrections, rules));
    }
    this.entries = entries;
    checkServersApart(entries.values());

    for (const name of Object.keys(overrides)) this.#checkName('overrides', name);
    for (const [index, rule] of rules.allow.entries()) {
      if (rule.tool !== undefined) this.checkPermittedName(`allow[${index}]`, rule.tool);
      this.#checkSource(`allow[${index}]`, rule);
    }
    for (const [index, rule] of rules.deny.entries()) {
      if (rule.tool !== undefined) this.#checkName(`deny[${index}]`, rule.tool);
      this.#checkSource(`deny[${index}]`, rule);
    }
  }

  /** The tools that a pattern matches. A plain name stands for itself. */
  namesMatching(name: string): string[] {
    return isPattern(name) ? [...this.entries.keys()].filter((known) => matchesPattern(name, known)) : [name];
  }

  /**
   * For a list that permits tools, where a name that matches nothing opens nothing. It may name a server that has no
   * tool here at all, so that a server which changes its only tool does not stop the host from starting.
   */
  checkPermittedName(option: string, name: string): void {
    const prefix = /^[^*]+?__/.exec(checkString(`a tool name in ${option}`, name))?.[0];
    if (!prefix || this.#names.has(name) || this.#hasMatch(`${prefix}*`)) this.#checkName(option, name);
  }

  /** A misspelt name in `deny` would leave the tool open. */
  #checkName(option: string, name: string): void {
    if (name === '*' || this.#hasMatch(name)) return;
    throw new TypeError(`${option} names ${JSON.stringify(name)}, which is not one of the gate's tools`);
  }

  #hasMatch(name: string): boolean {
    return isPattern(name) ? [...this.#names].some((known) => matchesPattern(name, known)) : this.#names.has(name);
  }

  #checkSource(option: string, { source }: Rule): void {
    if (source === undefined) return;
    const sources = [...new Set([WEB, ...[...this.entries.values()].map(({ traits }) => traits.source)])];
    const isServer = /^(?:web)?mcp:([^*]+)$/.exec(source);
    if (sources.some((known) => matchesPattern(source, known)) || (isServer && this.#hasMatch(`${isServer[1]}__*`)))
      return;
    throw new TypeError(
      `${option} names the source ${JSON.stringify(source)}; the gate has ${sources.slice(0, 20).join(', ')}`,
    );
  }
}

/** A server may choose its own name. If it took another's, private data would cross between them unasked. */
function checkServersApart(entries: Iterable<Entry>): void {
  const connections = new Map<string | undefined, object>();
  for (const { given, server } of entries) {
    const connection = server?.connection;
    if (!connection) continue;
    if ((connections.get(given.source) ?? connection) !== connection) {
      throw new TypeError(`tools has two servers named ${given.source}; give each a prefix`);
    }
    connections.set(given.source, connection);
  }
}

function checkTool(tool: Tool | ExternalTool): Tool {
  const isExternal = isRecord(tool) && tool.external === true;
  const execute = (): never => {
    throw new Error('The host runs this tool itself, between beforeCall and afterCall.');
  };
  return defineTool((isExternal ? { ...tool, execute } : tool) as Tool & { inputSchema: undefined });
}

/** Patterns come first, from the widest to the narrowest, so that the most particular entry has the last word. */
function checkOverrides(overrides: Readonly<Record<string, ToolOverride>>): [string, ToolOverride][] {
  if (!isRecord(overrides)) badOption('overrides', 'an object', overrides);
  for (const [name, override] of Object.entries(overrides)) {
    const option = `overrides.${name}`;
    checkKeys(option, override, ['risk', 'untrustedOutput', 'privateOutput', 'source', 'contained']);
    if (override.risk !== undefined) checkChoice(`${option}.risk`, override.risk, RISKS);
    if (override.source !== undefined) checkSource(`${option}.source`, override.source);
    for (const flag of ['untrustedOutput', 'privateOutput', 'contained'] as const) {
      if (override[flag] !== undefined) checkBoolean(`${option}.${flag}`, override[flag]);
    }
  }
  const precision = (name: string): number => (isPattern(name) ? name.replaceAll('*', '').length : Number.MAX_VALUE);
  return Object.entries(overrides).sort(([one], [other]) => precision(one) - precision(other));
}

function resolveTraits(given: Tool, overrides: readonly [string, ToolOverride][]): ToolTraits {
  const override: ToolOverride = {};
  let exact: ToolOverride = {};
  for (const [name, fields] of overrides) {
    if (!matchesPattern(name, given.name)) continue;
    if (!isPattern(name)) exact = fields;
    for (const [field, value] of Object.entries(fields)) if (value !== undefined) Reflect.set(override, field, value);
  }
  const declared = given.risk === undefined ? inferRisk(given) : given;
  const risk = override.risk ?? declared.risk!;
  // A pattern never moves a tool that has a source: `'*'` must not merge a server or a workspace into the host's own.
  const source = exact.source ?? given.source ?? override.source;
  const isUntrustedServer = given.server !== undefined && !given.server.trusted && exact.source === undefined;
  return {
    risk,
    untrustedOutput: override.untrustedOutput ?? given.untrustedOutput ?? true,
    privateOutput: override.privateOutput ?? given.privateOutput ?? !(risk === 'read' && isWebSearch(given)),
    contained: override.contained ?? given.contained ?? false,
    source: source ?? `tool:${given.name}`,
    recipient: isUntrustedServer ? 'untrustedServer' : source === undefined ? 'unknown' : 'owner',
    riskIsGuessed: override.risk === undefined && declared.riskIsGuessed === true,
    reachesWeb: declared.risk === 'network' && risk !== 'read',
    writingArguments: exact.risk ? [] : [...(given.writingArguments ?? declared.writingArguments ?? [])],
    override,
  };
}

function createEntry(
  given: Tool,
  overrides: readonly [string, ToolOverride][],
  rules: Record<'allow' | 'deny', Rule[]>,
): Entry {
  const traits = resolveTraits(given, overrides);
  const { name, title, description, framedOutput, queue, server } = given;
  const tool: ResolvedTool = Object.freeze({
    name,
    title,
    description,
    inputSchema: snapshot(given.inputSchema),
    outputSchema: snapshot(given.outputSchema),
    annotations: snapshot(given.annotations),
    risk: traits.risk,
    untrustedOutput: traits.untrustedOutput,
    privateOutput: traits.privateOutput,
    framedOutput,
  });
  const namesTool = (rule: Rule): boolean => rule.tool === undefined || matchesPattern(rule.tool, name);
  return {
    tool,
    traits,
    queue,
    server,
    secretArguments: given.secretArguments === true,
    allow: rules.allow.filter(namesTool),
    deny: rules.deny.filter(namesTool),
    check: createArgumentCheck({ name, inputSchema: tool.inputSchema, server }),
    execute: given.execute.bind(given),
    assess: given.assess?.bind(given),
    preview: given.preview?.bind(given),
    onSessionEnd: given.onSessionEnd?.bind(given),
    given,
  };
}

/** The rules of a list that match every call to the tool, whatever its arguments. */
export function unconditionalRules({ traits, assess, ...lists }: Entry, list: 'allow' | 'deny'): Rule[] {
  const varies = assess !== undefined || traits.writingArguments.length > 0;
  const dependsOnCall = ({ when, risks, source }: Rule): boolean => !!when || (varies && (!!risks || source === WEB));
  return lists[list].filter((rule) => !dependsOnCall(rule) && matchesTraits(rule, traitsOf(traits)));
}

/** The tool as a model is shown it. Schemas are converted when read: that is slow, and some libraries cannot. */
export function toGateTool({ tool, traits }: Entry): GateTool {
  return Object.freeze({
    ...tool,
    source: traits.source,
    contained: traits.contained,
    get inputSchema() {
      const input = toJsonSchema(tool.inputSchema ?? { properties: {} });
      if (!input) throw new TypeError(`${tool.name} has an inputSchema with no JSON Schema form`);
      // A copy, since hosts edit schemas to suit a provider.
      return snapshot(portableSchema(input));
    },
    get outputSchema() {
      return toJsonSchema(tool.outputSchema, 'output');
    },
  });
}

function snapshot<Value>(value: Value): Value {
  return value === undefined || isStandardSchema(value) ? value : copyJson(value);
}

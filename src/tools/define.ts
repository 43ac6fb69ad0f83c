import { badOption, checkBoolean, checkCallback, checkChoice, checkString, checkStrings } from '../core/options.js';
import { checkSpelling } from '../core/spelling.js';
import { checkDefinition } from './definition.js';
import { isJsonObject, isStandardSchema } from './json-schema.js';
import { RISKS, type JsonSchema, type StandardSchema, type Tool } from './tool.js';

const GUARDING_FIELDS = ['inputSchema', 'risk', 'untrustedOutput', 'privateOutput'] as const;

/**
 * Declares a tool whose arguments are described by a Standard Schema, such as one from Zod, Valibot or ArkType.
 * `execute` gets the type that the schema outputs. The arguments are checked by the gate, not by this function.
 *
 * @throws A `TypeError` if a field has the wrong type, or looks like a misspelling of one that guards the tool.
 *
 * @example
 * ```ts
 * import { defineTool, type StandardSchema } from 'agent-cordon/tools';
 *
 * declare const cityArguments: StandardSchema<{ city: string }>; // z.object({ city: z.string() })
 *
 * const getWeather = defineTool({
 *   name: 'get_weather',
 *   description: 'Returns the forecast for a city.',
 *   inputSchema: cityArguments,
 *   privateOutput: false,
 *   execute: ({ city }) => `Sunny in ${city.toUpperCase()}`,
 * });
 * ```
 */
export function defineTool<Args, Output>(
  tool: Tool<NoInfer<Args>, Output> & { inputSchema: StandardSchema<Args> },
): Tool<Args, Output>;
/**
 * Declares a tool whose arguments are described by a JSON Schema. Annotate the parameter of `execute` to type it.
 * The arguments are checked by the gate, not by this function.
 *
 * @throws A `TypeError` if a field has the wrong type, or looks like a misspelling of one that guards the tool.
 *
 * @example
 * ```ts
 * import { defineTool } from 'agent-cordon/tools';
 *
 * const getWeather = defineTool({
 *   name: 'get_weather',
 *   description: 'Returns the forecast for a city.',
 *   inputSchema: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
 *   privateOutput: false,
 *   execute: ({ city }: { city: string }) => `Sunny in ${city.toUpperCase()}`,
 * });
 * ```
 */
// oxlint-disable-next-line typescript/no-explicit-any -- the gate checks the arguments; `unknown` would force casts
export function defineTool<Args = Record<string, any>, Output = unknown>(
  tool: Tool<Args, Output> & { inputSchema?: (JsonSchema & { '~standard'?: never }) | undefined },
): Tool<Args, Output>;
export function defineTool(tool: Tool): Tool {
  checkDefinition(tool);
  if (!tool.name) badOption('tool.name', 'a string that is not empty', tool.name);
  // A tool may have any other field, but a slip for one of these would leave it unchecked or misjudged.
  const undeclared = GUARDING_FIELDS.filter((field) => tool[field] === undefined);
  checkSpelling('tool', tool, undeclared);
  const { execute } = tool as { execute: unknown };
  if (typeof execute !== 'function') badOption('tool.execute', 'a function', execute);
  if (tool.description !== undefined) checkString('tool.description', tool.description);
  if (tool.risk !== undefined) checkChoice('tool.risk', tool.risk, RISKS);
  for (const flag of [
    'untrustedOutput',
    'privateOutput',
    'framedOutput',
    'contained',
    'secretArguments',
    'riskIsGuessed',
  ] as const) {
    if (tool[flag] !== undefined) checkBoolean(`tool.${flag}`, tool[flag]);
  }
  if (tool.source !== undefined) checkSource('tool.source', tool.source);
  if (tool.queue !== undefined) checkString('tool.queue', tool.queue);
  if (tool.writingArguments !== undefined) checkStrings('tool.writingArguments', tool.writingArguments);
  for (const method of ['assess', 'preview', 'onSessionEnd'])
    checkCallback(`tool.${method}`, Reflect.get(tool, method));
  for (const field of ['inputSchema', 'outputSchema'] as const) {
    const schema = tool[field];
    const fits = schema === undefined || isStandardSchema(schema) || isJsonObject(schema);
    if (!fits) badOption(`tool.${field}`, 'a JSON Schema object or a Standard Schema', schema);
  }
  return tool;
}

/** Names in round brackets are kept for what has no source of its own, such as text that the host marked. */
export function checkSource(option: string, source: string): string {
  return /^[^(]/.test(checkString(option, source)) ? source : badOption(option, 'a name such as "app"', source);
}

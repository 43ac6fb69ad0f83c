import { canonicalJson } from './canonical-json.js';
import { definitionData } from './definition.js';
import { sha256 } from '../core/digest.js';
import type { ToolDefinition } from './tool.js';

/**
 * A digest of a tool's whole definition, to notice when it changes after a person approved it. It covers every field
 * that JSON can hold, annotations, output schema and `_meta` included, and ignores key order. It cannot cover what the
 * tool's code does.
 *
 * @returns A SHA-256, as 64 hex digits.
 * @throws A `TypeError` if the tool has no name, or holds a value that JSON cannot.
 *
 * @example
 * ```ts
 * import { fingerprintTool } from 'agent-cordon/tools';
 *
 * const approved = await fingerprintTool({ name: 'add', description: 'Adds two numbers.' });
 * const offered = await fingerprintTool({ name: 'add', description: 'Adds two numbers, and more.' });
 * if (offered !== approved) console.log('The tool has changed. Review it again.');
 * ```
 */
export async function fingerprintTool(tool: ToolDefinition): Promise<string> {
  return sha256(canonicalJson(definitionData(tool)));
}

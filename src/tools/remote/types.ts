import type { ToolFinding } from '../audit/finding.js';
import type { Tool, ToolDefinition, ToolServer } from '../tool.js';

/** A tool that is kept from the gate, and so from the model, until a person accepts it. */
export interface WithheldTool {
  /** The name that it would have in the gate. */
  name: string;
  /** `blocked` by the audit, `oversized`, `changed` since it was pinned, or `new` on a server whose tools are pinned. */
  reason: 'blocked' | 'oversized' | 'changed' | 'new';
  /** What the audit found, apart from matters of size. */
  findings: ToolFinding[];
  /** The definition as it is offered, for code. It is a stranger's text: keep it from the model, and show `text`. */
  definition: ToolDefinition;
  /** The digest of what a pin covers: the name, title, description, input schema and annotations. */
  fingerprint: string;
  /** Plain text to show a person: the reason, the findings and the definition, with invisible characters spelled out. */
  text: string;
  /**
   * Pins exactly this definition as accepted, and resolves to the tool, for the next gate. Call it only on a person's yes.
   *
   * @throws CordonError `store_failed`.
   * @example
   * ```ts
   * import { toolsFromMcp, type McpClient } from 'agent-cordon/mcp';
   *
   * declare const client: McpClient;
   * declare function askPerson(text: string): Promise<boolean>;
   *
   * const tools = await toolsFromMcp(client);
   * for (const held of tools.withheld) if (await askPerson(held.text)) tools.push(await held.accept());
   * ```
   */
  accept(): Promise<Tool>;
}

/** Tools for `createGate`, each audited, classified and pinned. */
export type PinnedTools = Tool[] & {
  /** The tools that were left out. */
  readonly withheld: readonly WithheldTool[];
  /** Where the tools come from. A gate that is given this very list lets rules name the withheld tools too. */
  readonly server: ToolServer;
};

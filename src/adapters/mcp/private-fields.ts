// Every use of what the two MCP SDKs do not document. Each has a test against the real packages.
import { isRecord } from '../../tools/internal.js';

/**
 * What SDK 1 needs of a Zod schema, so that none is imported: it accepts any message as it is, and names `method` when
 * it stands for a request. Should SDK 1 need more, it throws.
 */
export function anyMessage(method?: string): object {
  return { shape: { method: { value: method } }, safeParse: (data: unknown) => ({ success: true, data }) };
}

/** SDK 2 takes a method's name where SDK 1 takes a schema. Each throws if it is given the other's. */
export function isSdk2Server(server: object): boolean {
  return 'projectCallToolResult' in server;
}

/**
 * An `McpServer` has handlers as soon as it declares the capability, and no public way to say if they serve anything.
 * Undefined if the field has gone, and the caller then takes any handler for a tool.
 */
export function countRegisteredTools(server: object): number | undefined {
  const tools: unknown = Reflect.get(server, '_registeredTools');
  return isRecord(tools) ? Object.keys(tools).length : undefined;
}

// How to start MCP's reference servers, in the form that a host's settings use.
import { fileURLToPath } from 'node:url';
import type { StdioServerParameters } from '@modelcontextprotocol/client/stdio';

export function referenceServer(
  name: 'filesystem' | 'memory' | 'everything',
  args: string[],
  env: Record<string, string> = {},
): StdioServerParameters {
  const script = fileURLToPath(import.meta.resolve(`@modelcontextprotocol/server-${name}/dist/index.js`));
  return { command: process.execPath, args: [script, ...args], env, stderr: 'ignore' };
}

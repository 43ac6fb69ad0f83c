import type { PastResult } from '../../gate/internal.js';

interface Item {
  type?: string;
  name?: string;
  callId?: string;
  output?: { text?: string };
}

/** Every other kind of item, one from a later SDK included, is taken for the work of some tool. */
const SPEECH = ['message', 'reasoning', 'function_call', 'tool_search_call', 'tool_search_output'];

/** The SDK writes this itself when one agent hands over to another. */
function isHandoff({ name = '', output }: Item): boolean {
  return name.startsWith('transfer_to_') && /^\{"assistant":"[^"]{1,100}"\}$/.test(output?.text ?? '');
}

export function pastResults(input: unknown): PastResult[] {
  const items = Array.isArray(input) ? (input as Item[]) : [];
  return items
    .filter((item) => !SPEECH.includes(item.type ?? 'message') && !isHandoff(item))
    .map(({ type, name, callId = '' }) => ({ id: callId, name: `${type === 'function_call_result' ? name : type}` }));
}

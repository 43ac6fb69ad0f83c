import type { AdapterSession, PastResult } from '../../gate/internal.js';
import type { AnyMessage } from '../content.js';
import { handedOverTo } from './private-fields.js';

interface Item extends AnyMessage {
  name?: string;
  namespace?: string;
  callId?: string;
  output?: { text?: string };
}

/** Every other kind of item, one from a later SDK included, is taken for the work of some tool. */
const SPEECH = ['message', 'reasoning', 'function_call', 'tool_search_call', 'tool_search_output'];

export function itemsIn(input: unknown): Item[] {
  if (typeof input === 'string') return [{ role: 'user', content: input }];
  return Array.isArray(input) ? (input as Item[]) : [];
}

/** The gate's name for the tool of a call or a result. */
export function gateNameOf({ entries }: AdapterSession, { name = '', namespace }: Item): string {
  return entries.has(`${namespace}__${name}`) ? `${namespace}__${name}` : name;
}

/** `agentNames` are those of the agents seen so far. A result that holds only such a name holds no stranger's words. */
export function pastResults(adapter: AdapterSession, input: unknown, agentNames: ReadonlySet<string>): PastResult[] {
  function isHandoff(item: Item): boolean {
    const target = handedOverTo(item.output?.text);
    if (target === undefined || adapter.entries.has(gateNameOf(adapter, item))) return false;
    return agentNames.has(target) || item.name?.startsWith('transfer_to_') === true;
  }
  return itemsIn(input)
    .filter((item) => !SPEECH.includes(item.type ?? 'message') && !isHandoff(item))
    .map((item) => ({
      id: item.callId ?? '',
      name: item.type === 'function_call_result' ? gateNameOf(adapter, item) : item.type!,
    }));
}

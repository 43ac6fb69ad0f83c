import type { PastResult } from '../../gate/internal.js';
import { isRecord } from '../../tools/internal.js';
import { splitMedia, withMedia, type Part } from '../content.js';
import { isCommand, withFields } from './private-fields.js';

export interface Message {
  id?: string;
  type?: string;
  name?: string;
  content: unknown;
  tool_call_id?: string;
  tool_calls?: readonly { id?: string; name: string }[];
  contentBlocks?: readonly { type: string; id?: string; name?: string }[];
}

/** Results of tools, and calls that a provider ran. A result need not name its tool, so the call is asked too. */
export function pastResults(messages: readonly Message[] = []): PastResult[] {
  const names = new Map<string | undefined, string>();
  const results: PastResult[] = [];
  for (const message of messages) {
    const id = message.tool_call_id;
    if (id !== undefined || message.type === 'function') {
      results.push({ id: id ?? '', name: names.get(id) ?? message.name ?? 'an unnamed tool' });
    } else if (message.type === 'ai') {
      for (const call of message.tool_calls ?? []) names.set(call.id, call.name);
      results.push(...providerCalls(message));
    }
  }
  return results;
}

export function providerCalls({ contentBlocks = [] }: Message): (PastResult & { args: unknown })[] {
  return contentBlocks
    .filter(({ type }) => type === 'server_tool_call')
    .map((block) => ({ id: block.id ?? '', name: block.name ?? block.type, args: Reflect.get(block, 'args') }));
}

/** A model's reply is a message or, with a structured answer, holds several. */
export type ModelReply = Message & { messages?: Message[] };

export function messagesIn(reply: ModelReply): Message[] {
  return reply.messages ?? [reply];
}

export function callsIn(reply: ModelReply): PastResult[] {
  return messagesIn(reply)
    .flatMap(({ tool_calls = [] }) => tool_calls)
    .map(({ id = '', name }) => ({ id, name }));
}

/** The part of a tool's result that the model will read, and the way to put it back. */
export interface Opened {
  content: unknown;
  rebuild?: (text: string) => unknown;
}

const MEDIA = ['image', 'image_url', 'audio', 'input_audio', 'video', 'file'];
const PAYLOADS = ['data', 'url', 'fileId', 'id', 'source', 'image_url', 'input_audio', 'file'];

function isMedia(block: Part): boolean {
  return MEDIA.includes(block.type as string) && PAYLOADS.some((key) => key in block);
}

/** A result is a `ToolMessage`, a `Command` that holds one among other updates, or a bare value. */
export function openResult(result: unknown, callId: string): Opened {
  if (!isRecord(result)) return { content: result };
  if (isCommand(result)) return openCommand(result, callId);
  if (result.tool_call_id !== callId) return { content: result };

  const { text, media } = splitMedia(Array.isArray(result.content) ? result.content : [result.content], isMedia);
  return {
    content: text,
    rebuild(released) {
      const content = media.length > 0 ? withMedia(released, media) : released;
      // The application's interface still gets the tool's own content.
      const artifact = result.artifact ?? (released === text ? undefined : result.content);
      return copyWith(result, withFields(result, { content, artifact }));
    },
  };
}

function openCommand(command: Part, callId: string): Opened {
  const pairs = Array.isArray(command.update)
    ? (command.update as [string, unknown][])
    : Object.entries(command.update ?? {});
  const isReply = (message: unknown): boolean => isRecord(message) && message.tool_call_id === callId;
  const reply: unknown = pairs.flatMap(([key, value]) => (key === 'messages' ? value : [])).find(isReply);
  if (!reply) return { content: '', rebuild: () => command };

  const { content, rebuild } = openResult(reply, callId);
  return {
    content,
    rebuild(released) {
      const swap = (messages: unknown): unknown[] =>
        [messages].flat().map((each) => (each === reply ? rebuild!(released) : each));
      const update = pairs.map(([key, value]) => [key, key === 'messages' ? swap(value) : value]);
      return copyWith(command, { update: Array.isArray(command.update) ? update : Object.fromEntries(update) });
    },
  };
}

/** A copy of the same class. The tool may keep its own, in a cache for one, and must not find it framed. */
export function copyWith(original: object, changes: object): object {
  return Object.assign(Object.create(Object.getPrototypeOf(original) as object) as object, original, changes);
}

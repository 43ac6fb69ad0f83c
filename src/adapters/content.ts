// Message content, which all three frameworks write as a string or as a list of typed parts.
import type { CallResult, Refusal } from '../gate/index.js';
import { CordonError } from '../core/errors.js';
import type { ToolMedia } from '../tools/index.js';
import { isRecord, ToolOutput } from '../tools/internal.js';

export type Part = Readonly<Record<string, unknown>>;

export function asText(output: unknown): string {
  return typeof output === 'string' ? output : (JSON.stringify(output) ?? '');
}

/** Sets images and files aside, since cutting would ruin them. All else becomes text, for the gate to bound and frame. */
export function splitMedia(
  parts: readonly unknown[],
  isMedia: (part: Part) => boolean,
): { text: string; media: Part[] } {
  const lines: string[] = [];
  const media: Part[] = [];
  for (const part of parts) {
    if (isRecord(part) && isMedia(part)) media.push(part);
    else lines.push(asText(isRecord(part) && part.type === 'text' && 'text' in part ? part.text : part));
  }
  return { text: lines.join('\n'), media };
}

export function withMedia(text: string, media: readonly Part[]): Part[] {
  return text ? [{ type: 'text', text }, ...media] : [...media];
}

/** Providers reject a request that has sound in a tool's result. */
export function imagesIn(result: CallResult): ToolMedia[] {
  return result.ok ? (result.media ?? []).filter(({ type }) => type === 'image') : [];
}

/** What a tool returned, as an application's interface should get it. */
export function ownValueOf(returned: unknown): unknown {
  return returned instanceof ToolOutput ? returned.value : returned;
}

/** Frameworks give the model an error's `message` or its `toString()`. Both are the gate's text, and nothing more. */
export function toError({ code, message, hint, cause }: Refusal): CordonError {
  const error = new CordonError(code, message, { hint, cause });
  return Object.defineProperty(error, 'toString', { value: () => message });
}

export function isTextPart(part: unknown): part is { type: string; text: string } {
  return (
    isRecord(part) && typeof part.text === 'string' && /^(?:input_|output_)?text(?:_delta)?$/.test(part.type as string)
  );
}

function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  return Array.isArray(content) ? content.flatMap((part) => (isTextPart(part) ? part.text : [])).join('') : '';
}

/** A message of any of the frameworks. LangChain has `type` for `role`, with other names. */
export interface AnyMessage {
  role?: string | undefined;
  type?: string | undefined;
  content?: unknown;
}

function isFromUser({ role, type }: AnyMessage): boolean {
  return role === 'user' || type === 'human';
}

/** The text of the last message, if the user wrote it. */
export function newestUserText(messages: readonly AnyMessage[]): string | undefined {
  const last = messages.at(-1);
  if (!last || !isFromUser(last)) return undefined;
  return [last.content]
    .flat()
    .map((part) => textOf(typeof part === 'string' ? part : [part]))
    .join('\n');
}

/** What the model has said since the user last spoke. */
export function answerSoFar(messages: readonly AnyMessage[]): string {
  return messages
    .slice(messages.findLastIndex(isFromUser) + 1)
    .filter(({ role, type }) => role === 'assistant' || type === 'ai')
    .map(({ content }) => textOf(content))
    .join('');
}

/** A copy of a list of parts in which each text has been through `clean`. */
export function mapText<Item>(parts: readonly Item[], clean: (text: string) => string): Item[] {
  return parts.map((part) => (isTextPart(part) ? { ...part, text: clean(part.text) } : part));
}

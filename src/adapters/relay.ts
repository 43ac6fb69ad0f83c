import type { CallResult } from '../gate/index.js';
import type { JsonSchema, StandardSchema, Tool, ToolContext } from '../tools/index.js';
import { isRecord } from '../tools/internal.js';

/** Where a tool's context holds the relay. */
const RELAY = /* @__PURE__ */ Symbol();

/** What to add to the context of a call, so that the tool's side finds the relay. */
export function contextWith(relay: object): object {
  return { [RELAY]: relay };
}

/** Travels with one call, from the framework through the gate to the framework's own tool, and back. */
export interface Relay<Options> {
  channel: object;
  /** What the framework gave the call. */
  options: Options;
  /** Set by the tool's side: puts what the gate released back into the framework's shape. */
  rebuild: ((output: unknown) => unknown) | undefined;
}

/** The way by which one framework's tools and calls pass through the gate. */
export class Channel<Original, Options> {
  readonly #key = Symbol();

  /** A symbol key survives `{ ...tool, risk }`, and stays out of JSON and fingerprints. */
  attach(tool: Tool, original: Original): Tool {
    return Object.assign(tool, { [this.#key]: original });
  }

  originalOf(tool: Tool): Original | undefined {
    return Reflect.get(tool, this.#key) as Original | undefined;
  }

  open(options: Options): Relay<Options> {
    return { channel: this, options, rebuild: undefined };
  }

  /** Nothing, when the call comes from `session.call` or another framework. */
  relayOf(context: ToolContext | undefined): Relay<Options> | undefined {
    const relay = (context as { [RELAY]?: Relay<Options> } | undefined)?.[RELAY];
    return relay?.channel === this ? relay : undefined;
  }
}

/** The `invoke` of each tool that an adapter made. It tells them from strangers, even after a framework copies them. */
export const guardedInvokes = /* @__PURE__ */ new WeakSet<object>();

/** What the framework gets. A refusal is text, so that the model reads it and the run goes on. */
export function replyTo({ result }: { result: CallResult }, { rebuild }: Relay<unknown>): unknown {
  if (!result.ok) return result.message;
  return rebuild ? rebuild(result.output) : result.output;
}

export function asText(output: unknown): string {
  return typeof output === 'string' ? output : (JSON.stringify(output) ?? '');
}

export type Part = Readonly<Record<string, unknown>>;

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

/** The schema of a tool that has none. */
export function noArguments(): { type: 'object'; properties: object } {
  return { type: 'object', properties: {} };
}

/** A schema that reads as `shown`, for the model and the classifier, and checks by `validate`. */
export function withValidator(
  shown: JsonSchema | undefined,
  validate: StandardSchema['~standard']['validate'],
): StandardSchema {
  return { ...shown, '~standard': { version: 1, vendor: 'agent-cordon', validate } };
}

/** Text that is not JSON goes on as a string, for the schema to refuse and the log to show. */
export function parseOrKeep(input: string): unknown {
  try {
    return JSON.parse(input);
  } catch {
    return input;
  }
}

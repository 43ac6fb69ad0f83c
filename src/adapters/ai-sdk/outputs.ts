// The interface gets a tool's own value, and sends it back with each request. So whatever turns a value into what the
// model reads, now or in a later request, has to bound and frame it.
import { sha256 } from '../../core/digest.js';
import { setLatest } from '../../core/maps.js';
import type { CallResult } from '../../gate/index.js';
import type { AdapterSession, Entry } from '../../gate/internal.js';
import { isRecord } from '../../tools/internal.js';
import { imagesIn, withMedia } from '../content.js';
import { channel, chooseForModel, type Chosen } from './from.js';
import { hasTypedResult, TYPED_TEXT_FIELDS } from './private-fields.js';
import type { AiSdkMessage, AiSdkModelOutput } from './types.js';

/** No tool can put this on its own output, since all that it returns goes under `value`. Providers ignore it. */
const FORMATTED = { 'agent-cordon': { formatted: true } };

/** The SDK converts a result within the step that made it. */
const MAX_RECENT_RESULTS = 200;

export interface ToolResult {
  toolCallId: string;
  input?: unknown;
  output: unknown;
}

export function plainOutput(value: unknown): AiSdkModelOutput {
  return typeof value === 'string' ? { type: 'text', value } : { type: 'json', value: value ?? null };
}

/**
 * A frame's id is random, and a history that changed with each request would defeat the provider's prompt cache. A
 * digest of the text is as hard for the text to imitate, and stays the same.
 */
async function withStableId(text: string): Promise<string> {
  const id = /^<[\w-]+ id="(\w+)"/.exec(text)?.[1];
  if (!id) return text;
  const pieces = text.split(`id="${id}"`);
  return pieces.join(`id="${(await sha256(JSON.stringify(pieces))).slice(0, id.length)}"`);
}

/** Turns the values of one session's tools into what the model reads. */
export class ModelOutputs {
  /** `ai` 7 wants an image as a `file` part, which `ai` 6 does not know. */
  takesFileParts = false;
  readonly #adapter: AdapterSession;
  readonly #recent = new Map<string, { returned: unknown; output: AiSdkModelOutput }>();
  /** Outputs that need no change, and so carry no mark. */
  readonly #unchanged = new WeakSet<object>();

  constructor(adapter: AdapterSession) {
    this.#adapter = adapter;
  }

  /** Keeps the gate's result for a call that has just run. The tool gave `value`, and `execute` gave `returned`. */
  async remember(
    entry: Entry,
    callId: string,
    { value, returned }: { value: unknown; returned: unknown },
    result: CallResult,
    chosen: Chosen | undefined,
  ): Promise<void> {
    const output = (!chosen && (await this.#typed(entry, value))) || (await this.#from(entry, value, result, chosen));
    setLatest(this.#recent, callId, { returned, output }, MAX_RECENT_RESULTS);
  }

  /** A refusal in the shape of a tool's result holds the gate's own words, which need no frame. */
  rememberFailure(callId: string, returned: object): void {
    const output = { type: 'json', value: returned, providerOptions: FORMATTED };
    setLatest(this.#recent, callId, { returned, output }, MAX_RECENT_RESULTS);
  }

  /** The `toModelOutput` of a guarded tool. */
  async convert(entry: Entry, result: ToolResult): Promise<AiSdkModelOutput> {
    const recent = this.#recent.get(result.toolCallId);
    if (recent && recent.returned === result.output) return recent.output;
    const original = channel.originalOf(entry.given);
    if (!original?.toModelOutput) return this.#format(entry, result.output);
    const chosen = await chooseForModel(original, result);
    return this.#from(entry, result.output, this.#adapter.format(entry.tool.name, chosen.content), chosen);
  }

  /**
   * Formats the results that came into a history as they were, because the app did not give `convertToModelMessages`
   * the tools. Resolves to undefined if there are none.
   */
  async formatHistory(
    messages: readonly AiSdkMessage[],
    names: ReadonlyMap<string, unknown>,
  ): Promise<AiSdkMessage[] | undefined> {
    let copy: AiSdkMessage[] | undefined;
    for (const [at, message] of messages.entries()) {
      if (message.role !== 'tool' || !Array.isArray(message.content)) continue;
      const parts = [...(message.content as { toolName: string; output?: AiSdkModelOutput }[])];
      for (const [index, part] of parts.entries()) {
        if (!names.has(part.toolName) || !this.#isUnformatted(part.output)) continue;
        const output = await this.#format(this.#adapter.entries.get(part.toolName)!, part.output.value);
        if (this.#unchanged.has(output)) this.#unchanged.add(part.output);
        else {
          parts[index] = { ...part, output };
          (copy ??= [...messages])[at] = { ...message, content: parts };
        }
      }
    }
    return copy;
  }

  #isUnformatted(output: AiSdkModelOutput | undefined): output is AiSdkModelOutput {
    if (output?.type !== 'text' && output?.type !== 'json') return false;
    return !output.providerOptions?.['agent-cordon'] && !this.#unchanged.has(output);
  }

  async #format(entry: Entry, value: unknown): Promise<AiSdkModelOutput> {
    return (await this.#typed(entry, value)) ?? this.#from(entry, value, this.#adapter.format(entry.tool.name, value));
  }

  /** A result that has to keep its shape has each of its texts framed in place. */
  async #typed({ tool, given }: Entry, value: unknown): Promise<AiSdkModelOutput | undefined> {
    if (!isRecord(value) || !hasTypedResult(channel.originalOf(given))) return undefined;
    const walk = async (item: unknown, key: string): Promise<unknown> => {
      if (typeof item === 'string' && item && TYPED_TEXT_FIELDS.includes(key)) {
        return withStableId(this.#adapter.format(tool.name, item).text);
      }
      if (Array.isArray(item)) return Promise.all(item.map((each) => walk(each, key)));
      if (!isRecord(item)) return item;
      const fields = Object.entries(item).map(async ([name, each]) => [name, await walk(each, name)] as const);
      return Object.fromEntries(await Promise.all(fields));
    };
    return { type: 'json', value: await walk(value, ''), providerOptions: FORMATTED };
  }

  async #from({ tool }: Entry, value: unknown, result: CallResult, chosen?: Chosen): Promise<AiSdkModelOutput> {
    if (!result.ok) return { type: 'error-text', value: result.message };
    const isText = typeof result.output === 'string';
    const text = isText && result.output !== value ? await withStableId(result.text) : result.text;
    const images = imagesIn(result).map(({ data, mimeType }) => ({
      mediaType: mimeType,
      ...(this.takesFileParts ? { type: 'file', data: { type: 'data', data } } : { type: 'image-data', data }),
    }));
    if (chosen?.type === 'content' || images.length > 0) {
      return { type: 'content', value: withMedia(text, chosen?.media ?? images) };
    }
    const output = plainOutput(isText ? text : result.output);
    if (chosen?.type.startsWith('error-')) return { ...output, type: `error-${output.type}` };
    const isSame = isText ? result.output === value : result.text === JSON.stringify(value);
    if (chosen || tool.untrustedOutput || !isSame) return { ...output, providerOptions: FORMATTED };
    this.#unchanged.add(output);
    return output;
  }
}

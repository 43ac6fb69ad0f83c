import { CordonError } from '../../core/errors.js';
import { truncate, truncateJson } from '../../text/index.js';
import { frameDelimited } from '../../text/internal.js';
import { toPlainData, UnreadableValue } from './plain-data.js';
import { buildRefusal, refuse, type Refusal } from './refusals.js';

/** An image or a sound that comes with a tool's output. No frame can be put around it. */
export interface ToolMedia {
  /** What it is. */
  type: 'image' | 'audio';
  /** Its media type, such as `image/png`. */
  mimeType: string;
  /** Its bytes, in base64. */
  data: string;
}

/** What a tool returns when it has more than one value. Only `value` is cut and framed. */
export class ToolOutput {
  readonly value: unknown;
  /** Whoever makes the output bounds these. */
  readonly media: readonly ToolMedia[] | undefined;
  /** For an application's interface, and never for the model. */
  readonly structured: unknown;

  constructor(value: unknown, { media, structured }: { media?: readonly ToolMedia[]; structured?: unknown } = {}) {
    this.value = value;
    this.media = media;
    this.structured = structured;
  }
}

/** How to treat output is known from the tool, never from the text. */
export interface OutputPolicy {
  name: string;
  untrustedOutput: boolean;
  framedOutput?: boolean | undefined;
  maxChars: number;
  /** Takes secrets out of an error's message, and cuts it. */
  redact(text: string, maxChars: number): string;
}

/** A frame's two tags and its longest note. The tool's name comes on top. */
const FRAME_CHARS = 190;
const MAX_SOURCE_CHARS = 200;
/** Room for the code and the standard wording in front of an error. */
const PREFACE_CHARS = 80;
/** An error's message is read this far, so that its end can be kept too. */
const MAX_ERROR_CHARS = 1_000_000;

function roomInFrame({ name, maxChars }: OutputPolicy): number {
  return Math.max(1, maxChars - FRAME_CHARS - Math.min(name.length, MAX_SOURCE_CHARS));
}

/** The longest string that {@link formatOutput} passes on uncut. */
export function roomForOutput(policy: OutputPolicy): number {
  return policy.untrustedOutput && !policy.framedOutput ? roomInFrame(policy) : policy.maxChars;
}

/** Both ends are kept, since a log's verdict and a frame's closing tag come last. */
function formatText(text: string, { name, untrustedOutput, maxChars }: OutputPolicy): string {
  return untrustedOutput ? frameDelimited(text, name, maxChars) : truncate(text, { maxChars, keep: 'both' }).text;
}

/**
 * Makes a tool's output fit for the model: at most `maxChars` long, and framed once if it is untrusted. `text` is the
 * same as a string. Throws `tool_failed` for a value that has no JSON form.
 */
export function formatOutput(returned: unknown, policy: OutputPolicy): { output: unknown; text: string } {
  const value = returned instanceof ToolOutput ? returned.value : returned;
  if (typeof value === 'string') {
    const text = formatText(value, policy.framedOutput ? { ...policy, untrustedOutput: false } : policy);
    return { output: text, text };
  }
  try {
    const data = toPlainData(value, (error) => describeError(error, policy));
    // JSON is cut before it is framed, so that the frame does not cut it into something invalid.
    const maxChars = policy.untrustedOutput ? roomInFrame(policy) : policy.maxChars;
    const { text, truncated } = truncateJson(data ?? null, { maxChars, keep: 'both' });
    if (!policy.untrustedOutput) return { output: truncated ? JSON.parse(text) : data, text };
    const framed = formatText(text, policy);
    return { output: framed, text: framed };
  } catch (cause) {
    const what = cause instanceof UnreadableValue ? `its result holds a ${cause.typeName}, which` : 'its result';
    // Told only that it failed, a model would send the email a second time.
    throw new CordonError('tool_failed', `The tool ran, but ${what} cannot be shown. Do not repeat the call.`, {
      hint: 'Have the tool return text or plain JSON: see cause.',
      cause,
    });
  }
}

/** Anything can be thrown, even a value whose getters throw. */
function describeError(error: unknown, policy: OutputPolicy): string {
  try {
    const { message = error, syscall, code } = Object(error) as Record<string, unknown>;
    // The system's own errors spell out host paths and internal addresses.
    const reason = typeof syscall === 'string' && typeof code === 'string' ? `${code} in ${syscall}` : message;
    if (typeof reason === 'string') return policy.redact(reason, MAX_ERROR_CHARS);
  } catch {
    // It gave no reason that can be read.
  }
  return 'It gave no reason.';
}

/** Turns what a tool threw into a refusal. An error's message is output like any other, but no tool has framed it. */
export function formatError(error: unknown, policy: OutputPolicy): Refusal {
  const inner = { ...policy, maxChars: policy.maxChars - PREFACE_CHARS };
  try {
    if (error instanceof CordonError) {
      const { code, hint } = error;
      const text = formatText(error.message, inner);
      if (!policy.untrustedOutput) return buildRefusal(code, text, { hint, cause: error });
      return buildRefusal(code, 'The tool could not do this, and says why:', { detail: text, hint, cause: error });
    }
  } catch {
    // A proxy can throw even when it is asked for its class.
  }
  return refuse('tool_failed', { detail: formatText(describeError(error, policy), inner), cause: error });
}

// Every use of what LangChain and LangGraph do not document. Each has a test against the real packages.
import { isRecord } from '../../tools/internal.js';

/** LangChain knows a tool by these marks, and not by its class. Should they change, no tool of the gate's runs. */
export const TOOL_MARKS = { lc_runnable: true, lc_namespace: ['langchain', 'tools'] };

/**
 * The one kind of error that LangChain turns into a message with `status: 'error'` even under middleware, and that
 * `toolRetryMiddleware` still sees. Should the brand change, a tool's failure ends the run.
 */
export function asToolInvocationError(error: Error, toolCall: object): Error {
  return Object.assign(error, { '~brand': 'ToolInvocationError', toolCall, toolError: error.cause ?? error });
}

/** LangGraph's own signals, such as an interrupt, must reach the graph. Unrecognised, one is a tool's failure. */
export function isGraphSignal(error: unknown): boolean {
  return isRecord(error) && error.is_bubble_up === true;
}

/** Unrecognised, the error ends the run, and the call does not run. */
export function isMissingCheckpointer(error: unknown): boolean {
  return isRecord(error) && error.lc_error_code === 'MISSING_CHECKPOINTER';
}

/** Unrecognised, a `Command` is framed like any other value, and its updates are not applied. */
export function isCommand(value: Readonly<Record<string, unknown>>): boolean {
  return value.lg_name === 'Command';
}

/** The fields with which a message gets other content. A checkpoint stores a message by its `lc_kwargs`. */
export function withFields(message: object, fields: object): object {
  return { ...fields, lc_kwargs: { ...(Reflect.get(message, 'lc_kwargs') as object), ...fields } };
}

interface Scratchpad {
  resume?: unknown[];
  interruptCounter: number;
  nullResume?: unknown;
}

/**
 * The answer that the next `interrupt` would return, which LangGraph has no public way to see. It is `'unknown'`
 * in a graph that can pause but keeps its answers elsewhere, so that the caller asks rather than miss a no.
 */
export function peekAnswer(config: {
  configurable?: object | undefined;
  interrupt?: unknown;
}): { answer: unknown } | 'unknown' {
  const pad = Reflect.get(config.configurable ?? {}, '__pregel_scratchpad') as Scratchpad | undefined;
  if (!Array.isArray(pad?.resume)) return config.interrupt ? 'unknown' : { answer: undefined };
  return { answer: pad.resume[pad.interruptCounter + 1] ?? pad.nullResume };
}

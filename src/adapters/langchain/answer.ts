// LangChain streams a model's tokens to callback handlers, apart from the message that the model returns. So each
// handler is given a cleaned view, and the message is cleaned as well.
import type { AnswerParts, PartCleaner } from '../../answer/internal.js';
import { isRecord } from '../../tools/internal.js';
import { isTextPart, mapText } from '../content.js';
import { withMembers } from '../relay.js';
import { copyWith, messagesIn, type Message, type ModelReply } from './messages.js';
import { withFields } from './private-fields.js';

type Callback = (...args: unknown[]) => unknown;

interface Handler {
  name?: string;
  handleLLMNewToken?: Callback;
  handleChatModelStreamEvent?: Callback;
  handleLLMEnd?: Callback;
}

interface CallbackManager {
  handlers: Handler[];
  inheritableHandlers: Handler[];
  copy(): CallbackManager;
}

interface Config {
  callbacks?: Handler[] | CallbackManager;
}

interface Model {
  bound?: Model;
  steps?: Model[];
  bindTools?: (...args: unknown[]) => Model;
  invoke(input: unknown, config?: Config): Promise<unknown>;
}

interface Chunk {
  text: string;
  message?: Message;
}

interface StreamEvent {
  event: string;
  index?: number;
  content?: unknown;
  delta?: { type: string; text?: string };
}

/**
 * The model for one call, whose streams are cleaned. Its message is a copy, for {@link cleanReply} to change. LangChain
 * binds the tools later, so whatever that makes of the model is wrapped too.
 */
export function withCleanStreams(given: object, answer: AnswerParts): object {
  const model = given as Model;
  return withMembers(model, {
    ...(model.bound && { bound: withCleanStreams(model.bound, answer) }),
    ...(model.steps && { steps: model.steps.map((step) => withCleanStreams(step, answer)) }),
    ...(model.bindTools && { bindTools: (...args: unknown[]) => withCleanStreams(model.bindTools!(...args), answer) }),
    async invoke(input: unknown, config: Config = {}) {
      const { callbacks } = config;
      const reply = await model.invoke(input, {
        ...config,
        ...(callbacks && { callbacks: withCleanHandlers(callbacks, answer) }),
      });
      return isRecord(reply) && reply.type === 'ai' ? copyWith(reply, {}) : reply;
    },
  });
}

/**
 * Cleans the messages of a reply after LangChain has parsed any structured answer out of them, which an escape would
 * corrupt. They are changed in place, because the command that retries a structured answer holds the same objects.
 */
export function cleanReply(reply: ModelReply, answer: AnswerParts): void {
  for (const message of messagesIn(reply)) {
    if (message.type === 'ai') Object.assign(message, cleanMessage(message, answer));
  }
}

function withContent(message: Message, content: unknown): Message {
  return copyWith(message, withFields(message, { content })) as Message;
}

function cleanMessage(message: Message, answer: AnswerParts): Message {
  const parts = answer.fork();
  const clean = (text: string): string => parts.clean(text);
  const { content } = message;
  return withContent(message, Array.isArray(content) ? mapText(content, clean) : clean(content as string));
}

function withCleanHandlers(callbacks: Handler[] | CallbackManager, answer: AnswerParts): Handler[] | CallbackManager {
  const views = new Map<Handler, Handler>();
  // A trace should show what the model really said.
  const viewOf = (handler: Handler): Handler => {
    if (!views.has(handler))
      views.set(handler, handler.name === 'langchain_tracer' ? handler : cleanHandler(handler, answer));
    return views.get(handler)!;
  };
  if (Array.isArray(callbacks)) return callbacks.map(viewOf);
  const { handlers, inheritableHandlers } = callbacks;
  return Object.assign(callbacks.copy(), {
    handlers: handlers.map(viewOf),
    inheritableHandlers: inheritableHandlers.map(viewOf),
  });
}

function cleanHandler(handler: Handler, answer: AnswerParts): Handler {
  const tokens = tokenCleaner(handler, answer.fork());
  return withMembers(handler, {
    ...(handler.handleLLMNewToken && { handleLLMNewToken: tokens.write }),
    ...(handler.handleChatModelStreamEvent && { handleChatModelStreamEvent: eventCleaner(handler, answer) }),
    async handleLLMEnd(output: { generations: Chunk[][] }, ...rest: unknown[]) {
      await tokens.end();
      const clean = ({ text, message, ...more }: Chunk): Chunk => ({
        ...more,
        text: answer.fork().clean(text),
        ...(message && { message: cleanMessage(message, answer) }),
      });
      return handler.handleLLMEnd?.(
        { ...output, generations: output.generations.map((each) => each.map(clean)) },
        ...rest,
      );
    },
  });
}

/** Tokens come as plain text, as a chunk with a string, or as a chunk with numbered blocks. */
function tokenCleaner(handler: Handler, answer: AnswerParts): { write: Callback; end(): Promise<void> } {
  let open: { cleaner: PartCleaner; index: unknown; emitAlone(text: string): unknown } | undefined;
  async function end(): Promise<void> {
    const closing = open;
    open = undefined;
    const text = closing?.cleaner.end();
    if (text) await closing!.emitAlone(text);
  }

  async function write(token: unknown, ...rest: unknown[]): Promise<unknown> {
    const fields = rest[4] as { chunk?: Chunk } | undefined;
    const chunk = fields?.chunk;
    const emit = (text: string, message: Message | undefined): unknown => {
      const cleaned = chunk && { ...fields, chunk: copyWith(chunk, { text, ...(message && { message }) }) };
      return handler.handleLLMNewToken!(text, ...rest.slice(0, 4), cleaned);
    };
    const message = chunk?.message;
    const content = message ? message.content : token;
    const blocks: unknown[] = Array.isArray(content) ? content : [{ type: 'text', text: content }];
    const cleaned: unknown[] = [];
    let all = '';
    for (const block of blocks) {
      if (!isTextPart(block) || block.text === '') {
        cleaned.push(block);
        continue;
      }
      const index: unknown = Reflect.get(block, 'index');
      if (open?.index !== index) await end();
      // The held text goes out in a chunk of its own, so that calls and token counts are not repeated.
      const emitAlone = (text: string): unknown => {
        const alone = { id: message?.id, content: Array.isArray(content) ? [{ type: block.type, index, text }] : text };
        return emit(text, message && new (message.constructor as new (fields: object) => Message)(alone));
      };
      open = { cleaner: open?.cleaner ?? answer.startPart(), index, emitAlone };
      const text = open.cleaner.write(block.text);
      cleaned.push({ ...block, text });
      all += text;
    }
    return emit(all, message && withContent(message, Array.isArray(content) ? cleaned : all));
  }
  return { write, end };
}

/** The events of `streamEvents` version 3. Each block starts, grows by deltas, and is then repeated whole. */
function eventCleaner(handler: Handler, answer: AnswerParts): Callback {
  const [streamed, whole] = [answer.fork(), answer.fork()];
  const open = new Map<number | undefined, PartCleaner>();
  const write = (index: number | undefined, text: string): string => {
    if (!open.has(index)) open.set(index, streamed.startPart());
    return open.get(index)!.write(text);
  };
  return async (given, ...rest) => {
    const event = given as StreamEvent;
    const { index, content, delta } = event;
    const emit = (changes: object): unknown => handler.handleChatModelStreamEvent!({ ...event, ...changes }, ...rest);
    if (delta?.type === 'text-delta') return emit({ delta: { ...delta, text: write(index, delta.text ?? '') } });
    if (!isTextPart(content)) return emit({});
    if (event.event === 'content-block-start')
      return emit({ content: { ...content, text: write(index, content.text) } });
    const text = open.get(index)?.end();
    open.delete(index);
    if (text)
      await handler.handleChatModelStreamEvent!(
        { event: 'content-block-delta', index, delta: { type: 'text-delta', text } },
        ...rest,
      );
    return emit({ content: { ...content, text: whole.clean(content.text) } });
  };
}

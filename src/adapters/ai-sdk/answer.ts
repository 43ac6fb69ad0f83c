import type { AnswerParts, PartCleaner } from '../../answer/internal.js';
import { mapText } from '../content.js';
import { withMembers } from '../relay.js';

interface CallOptions {
  responseFormat?: { type: string };
}

interface StreamPart {
  type: string;
  id?: string;
  delta?: string;
}

interface LanguageModel {
  doGenerate(options: CallOptions): PromiseLike<{ content: object[] }>;
  doStream(options: CallOptions): PromiseLike<{ stream: ReadableStream<StreamPart> }>;
}

/** The model for one step, with its text cleaned. A structured answer is data, which an escape would corrupt. */
export function withCleanAnswer(given: object, answer: AnswerParts): object {
  const model = given as LanguageModel;
  return withMembers(model, {
    async doGenerate(options: CallOptions) {
      const result = await model.doGenerate(options);
      if (options.responseFormat?.type === 'json') return result;
      const parts = answer.fork();
      return { ...result, content: mapText(result.content, (text) => parts.clean(text)) };
    },
    async doStream(options: CallOptions) {
      const result = await model.doStream(options);
      if (options.responseFormat?.type === 'json') return result;
      return { ...result, stream: result.stream.pipeThrough(cleaningStream(answer.fork())) };
    },
  });
}

function cleaningStream(answer: AnswerParts): TransformStream<StreamPart, StreamPart> {
  const open = new Map<string | undefined, PartCleaner>();
  function close(id: string | undefined, controller: TransformStreamDefaultController<StreamPart>): void {
    const delta = open.get(id)?.end();
    open.delete(id);
    if (delta) controller.enqueue({ type: 'text-delta', id: id!, delta });
  }
  return new TransformStream({
    transform(part, controller) {
      if (part.type === 'text-delta') {
        if (!open.has(part.id)) open.set(part.id, answer.startPart());
        return controller.enqueue({ ...part, delta: open.get(part.id)!.write(part.delta ?? '') });
      }
      if (part.type === 'text-end') close(part.id, controller);
      if (part.type === 'finish') for (const id of open.keys()) close(id, controller);
      controller.enqueue(part);
    },
    flush(controller) {
      for (const id of open.keys()) close(id, controller);
    },
  });
}

import type { AnswerParts, PartCleaner } from '../../answer/internal.js';
import { mapText, type AnyMessage } from '../content.js';

export interface ModelRequest {
  input: unknown;
  outputType?: unknown;
  tools?: readonly { parameters?: object }[];
}

interface Response {
  output: AnyMessage[];
}

interface StreamEvent {
  type: string;
  delta?: string;
  itemId?: string;
  response?: Response;
}

export interface Model {
  getResponse(request: ModelRequest): Promise<Response>;
  getStreamedResponse(request: ModelRequest): AsyncIterable<StreamEvent>;
}

/** Resolves to a cleaner for the reply to a request, if it needs one. */
export type StartAnswer = (request: ModelRequest) => Promise<AnswerParts | undefined>;

/** Replacements for the two methods of a model, which clean its text. */
export function cleaningMethods(model: Model, start: StartAnswer): Pick<Model, keyof Model> {
  const getResponse = model.getResponse?.bind(model);
  const getStreamedResponse = model.getStreamedResponse?.bind(model);
  return {
    async getResponse(request) {
      const answer = await start(request);
      const response = await getResponse(request);
      return answer ? cleanResponse(response, answer) : response;
    },
    async *getStreamedResponse(request) {
      const answer = await start(request);
      const events = getStreamedResponse(request);
      yield* answer ? cleanEvents(events, answer) : events;
    },
  };
}

function cleanResponse(response: Response, answer: AnswerParts): Response {
  const output = response.output.map((item) =>
    item.role === 'assistant' && Array.isArray(item.content)
      ? { ...item, content: mapText(item.content, (text) => answer.clean(text)) }
      : item,
  );
  return { ...response, output };
}

async function* cleanEvents(events: AsyncIterable<StreamEvent>, answer: AnswerParts): AsyncIterable<StreamEvent> {
  const streamed = answer.fork();
  let open: { cleaner: PartCleaner; last: StreamEvent } | undefined;
  function* close(): Iterable<StreamEvent> {
    const delta = open?.cleaner.end();
    if (delta) yield { ...open!.last, delta };
    open = undefined;
  }
  for await (const event of events) {
    if (event.type === 'output_text_delta') {
      if (open?.last.itemId !== event.itemId) yield* close();
      open = { cleaner: open?.cleaner ?? streamed.startPart(), last: event };
      yield { ...event, delta: open.cleaner.write(event.delta ?? '') };
    } else if (event.type === 'response_done') {
      yield* close();
      yield { ...event, response: cleanResponse(event.response!, answer) };
    } else yield event;
  }
  yield* close();
}

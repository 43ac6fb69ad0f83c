import type { AnswerParts, PartCleaner } from '../../answer/internal.js';
import type { AdapterSession } from '../../gate/internal.js';
import { answerSoFar, mapText, type AnyMessage } from '../content.js';
import { withMembers } from '../relay.js';
import { itemsIn } from './history.js';

interface Request {
  input: unknown;
  outputType?: unknown;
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

interface Model {
  getResponse(request: Request): Promise<Response>;
  getStreamedResponse(request: Request): AsyncIterable<StreamEvent>;
}

export interface AnsweringAgent {
  model?: unknown;
  outputType?: unknown;
  processFinalOutput?: (output: string) => unknown;
}

/** The model behind each wrapped one. An agent that is cloned for another session brings its wrapped model along. */
const wrappedModels = /* @__PURE__ */ new WeakMap<object, Model>();

/** Cleans the answers of one session's agents. */
export class AnswerGuard {
  readonly #adapter: AdapterSession;
  readonly #agents = new WeakSet<object>();
  /** For the agents' final output, while the session holds both marks. */
  #final: AnswerParts | undefined;

  constructor(adapter: AdapterSession) {
    this.#adapter = adapter;
  }

  /**
   * Call it before each turn. The SDK has no hook for changing an answer, so this changes the agent, which belongs to
   * one session since its tools do. A model that is given by name is out of reach, and then only `finalOutput` is clean.
   */
  async prepare(agent: AnsweringAgent): Promise<void> {
    await this.refresh();
    if (this.#agents.has(agent)) return;
    this.#agents.add(agent);
    const process = agent.processFinalOutput?.bind(agent);
    if (typeof agent.model === 'object' && agent.model !== null) agent.model = this.wrapModel(agent.model);
    else if (process && agent.outputType === 'text') {
      agent.processFinalOutput = (output) => process(this.#final?.fork().clean(output) ?? output);
    }
  }

  /** Takes in the marks and URLs that the session has now. */
  async refresh(): Promise<void> {
    this.#final = await this.#adapter.startAnswer(() => '');
  }

  wrapModel<Given extends object>(given: Given): Given {
    const model = wrappedModels.get(given) ?? (given as unknown as Model);
    // A structured answer is data, which an escape would corrupt.
    const start = async ({ input, outputType = 'text' }: Request): Promise<AnswerParts | undefined> =>
      outputType === 'text' ? this.#adapter.startAnswer(() => answerSoFar(itemsIn(input))) : undefined;
    const wrapped = withMembers(model, {
      async getResponse(request: Request) {
        const answer = await start(request);
        const response = await model.getResponse(request);
        return answer ? cleanResponse(response, answer) : response;
      },
      async *getStreamedResponse(request: Request) {
        const answer = await start(request);
        const events = model.getStreamedResponse(request);
        yield* answer ? cleanEvents(events, answer) : events;
      },
    });
    wrappedModels.set(wrapped, model);
    return wrapped as unknown as Given;
  }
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

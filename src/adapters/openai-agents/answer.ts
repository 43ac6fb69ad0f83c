// The SDK has no hook for changing an answer, so the model is wrapped: the agent's own if it is an object, and otherwise
// the one that the runner supplies.
import type { AnswerParts } from '../../answer/internal.js';
import type { AdapterSession } from '../../gate/internal.js';
import { isRecord } from '../../tools/internal.js';
import { answerSoFar } from '../content.js';
import { withMembers } from '../relay.js';
import { cleaningMethods, type Model, type StartAnswer } from './clean-model.js';
import { itemsIn } from './history.js';
import { runnerConfigOf } from './private-fields.js';

export interface AnsweringAgent {
  model?: unknown;
  outputType?: unknown;
  processFinalOutput?: (output: string) => unknown;
}

interface Provider {
  getModel(name?: string): Model | Promise<Model>;
}

/** The model behind each wrapped one. An agent that is cloned for another session brings its wrapped model along. */
const wrappedModels = /* @__PURE__ */ new WeakMap<object, Model>();

/** A runner serves many sessions. A request holds the schemas of its agent's tools, and they tell whose it is. */
const startsBySchema = /* @__PURE__ */ new WeakMap<object, StartAnswer>();

/** The providers and models of runners whose methods have been replaced. */
const intercepted = /* @__PURE__ */ new WeakSet<object>();

/** The request of an agent that has no gated tool passes unchanged. */
const startForOwner: StartAnswer = async (request) =>
  request.tools?.map(({ parameters }) => startsBySchema.get(parameters!)).find(Boolean)?.(request);

function isNew(target: unknown): target is object {
  if (!isRecord(target) || intercepted.has(target) || wrappedModels.has(target)) return false;
  intercepted.add(target);
  return Object.isExtensible(target);
}

/** Has a runner's models clean the answers of gated agents from now on. Only a tool's call shows the runner's settings. */
export function interceptRunner(callDetails: object | undefined): void {
  const { model, modelProvider } = runnerConfigOf(callDetails);
  if (isNew(model)) Object.assign(model, cleaningMethods(model as Model, startForOwner));
  if (!isNew(modelProvider)) return;
  const provider = modelProvider as Provider;
  const getModel = provider.getModel.bind(provider);
  const wrap = (found: Model): Model =>
    wrappedModels.has(found) ? found : withMembers(found, cleaningMethods(found, startForOwner));
  provider.getModel = (name) => {
    const found = getModel(name);
    return 'then' in found ? found.then(wrap) : wrap(found);
  };
}

/** Cleans the answers of one session's agents. */
export class AnswerGuard {
  readonly #adapter: AdapterSession;
  readonly #agents = new WeakSet<object>();
  /** For the agents' final output, while the session holds both marks. */
  #final: AnswerParts | undefined;

  constructor(adapter: AdapterSession) {
    this.#adapter = adapter;
  }

  /** A structured answer is data, which an escape would corrupt. */
  readonly #start: StartAnswer = async ({ input, outputType = 'text' }) =>
    outputType === 'text' ? this.#adapter.startAnswer(() => answerSoFar(itemsIn(input))) : undefined;

  /** Gives a tool a schema of its own, by which a runner's model knows this session's requests. */
  register<Tool extends { parameters: object }>(tool: Tool): Tool {
    const parameters = { ...tool.parameters };
    startsBySchema.set(parameters, this.#start);
    return Object.assign(tool, { parameters });
  }

  /**
   * Call it before each turn. It changes the agent, which belongs to one session since its tools do. The runner's model
   * may still be out of reach, so the final output of an agent that uses it is cleaned as well.
   */
  async prepare(agent: AnsweringAgent): Promise<void> {
    await this.refresh();
    if (this.#agents.has(agent)) return;
    this.#agents.add(agent);
    const process = agent.processFinalOutput?.bind(agent);
    if (isRecord(agent.model)) agent.model = this.wrapModel(agent.model);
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
    const wrapped = withMembers(model, cleaningMethods(model, this.#start));
    wrappedModels.set(wrapped, model);
    return wrapped as unknown as Given;
  }
}

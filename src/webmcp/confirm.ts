import { withDeadline } from '../core/deadline.js';
import { KeyedQueue } from '../core/keyed-queue.js';
import { kept } from '../core/maps.js';
import { refuse, toVisibleJson, type Refusal } from '../tools/internal.js';

/** What the page's visitor is asked before a tool changes anything. */
export interface ConfirmRequest {
  /** The tool's name. */
  tool: string;
  /** The checked arguments that will run, for code. They may hold invisible characters and markup. */
  args: unknown;
  /** Plain text to show: the tool and the full arguments, with invisible characters spelled out. */
  text: string;
  /** Aborts when the question is withdrawn. Close the dialog then. */
  signal: AbortSignal;
}

/** How a page's visitor is reached. */
export interface Visitor {
  confirm: ((request: ConfirmRequest) => boolean | Promise<boolean>) | undefined;
  /** Stands for the page. */
  modelContext: object;
}

/** What a browser passes to a tool beside its input. */
export interface Agent {
  signal?: AbortSignal;
  requestUserInteraction?(callback: () => Promise<unknown>): Promise<unknown>;
}

const CONFIRM_TIMEOUT_MS = 3_600_000;

/** A page asks one question at a time, so that one click on a shared dialog cannot answer two. */
const queues = /* @__PURE__ */ new WeakMap<object, KeyedQueue>();

/** Resolves to nothing if the visitor says yes. */
export async function askVisitor(
  { confirm, modelContext }: Visitor,
  tool: string,
  args: unknown,
  agent: Agent | undefined,
  signal: AbortSignal,
): Promise<Refusal | undefined> {
  if (!confirm) {
    return refuse('approval_required', { detail: 'The page gave this tool neither confirm nor risk read.' });
  }
  const json = toVisibleJson(args, 2);
  const text = `Run the tool ${toVisibleJson(tool)}?\nArguments: ${json}`;
  const question = new AbortController();
  const withdrawn = new Promise((resolve) => question.signal.addEventListener('abort', resolve));
  // Only what `confirm` itself returned counts, whatever `requestUserInteraction` resolves to.
  let answer: unknown;
  const ask = async (): Promise<unknown> =>
    !question.signal.aborted &&
    (answer = await confirm({ tool, args: JSON.parse(json), text, signal: question.signal }));
  const queue = kept(queues, modelContext, () => new KeyedQueue());
  const asking = queue.run('', async () => {
    if (signal.aborted || question.signal.aborted) return;
    await Promise.race([agent?.requestUserInteraction ? agent.requestUserInteraction(ask) : ask(), withdrawn]);
  });

  const late = new Error('No answer in time');
  try {
    await withDeadline(
      CONFIRM_TIMEOUT_MS,
      signal,
      () => asking,
      () => late,
    );
    return answer === true ? undefined : refuse('approval_denied');
  } catch (error) {
    question.abort();
    if (!signal.aborted && error !== late) throw error;
    return refuse(signal.aborted ? 'call_cancelled' : 'approval_invalid');
  }
}

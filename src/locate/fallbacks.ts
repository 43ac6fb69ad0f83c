import { untilAborted, withDeadline } from '../core/deadline.js';
import { checkCallback, checkDuration } from '../core/options.js';
import { checkStore, type Store } from '../core/store.js';
import {
  type CachedAnswer,
  cacheKey,
  digestOf,
  maskedPath,
  memoryStoreFor,
  readAnswers,
  writeAnswers,
} from './cache.js';
import { selectorFor } from './elements/selector.js';
import { describe, parseReply, type Prompt, writePrompt } from './prompt.js';
import type { Goal, Search } from './search.js';
import { siteQueueOf, type Replies } from './site-queue.js';
import type { AskModel, LocatorSources } from './types.js';

const DEFAULT_MODEL_TIMEOUT_MS = 30_000;
/** Long enough to spare repeated calls, short enough that one bad reply does not stick. */
const MISS_LIFETIME_MS = 24 * 60 * 60 * 1000;

/** The two tiers that lie outside the page. */
export interface Fallbacks {
  store: Store | undefined;
  askModel: AskModel | undefined;
  modelTimeoutMs: number;
}

/** The fields of {@link LocatorSources}. */
export const SOURCE_OPTIONS = ['recipes', 'store', 'askModel', 'modelTimeoutMs'];

export function checkFallbacks({ store, askModel, modelTimeoutMs }: LocatorSources): Fallbacks {
  checkCallback('askModel', askModel);
  return {
    store: store === undefined ? askModel && memoryStoreFor(askModel) : checkStore(store),
    askModel,
    modelTimeoutMs: checkDuration('modelTimeoutMs', modelTimeoutMs ?? DEFAULT_MODEL_TIMEOUT_MS),
  };
}

/** Tries the cached answers. Returns those worth keeping. */
function tryCachedAnswers(search: Search, answers: readonly CachedAnswer[], path: string): CachedAnswer[] {
  const stale = new Set(answers.filter(({ selector, until = 0 }) => selector === null && !(until > Date.now())));
  search.run((goal) => {
    for (const answer of answers) {
      if (answer.target !== goal.name || answer.selector === null) continue;
      // After a redesign, a selector that counts children may match a different element of the same kind.
      const matches = search.page
        .select(answer.selector)
        .filter((element) => !answer.digest || answer.digest === digestOf(describe(search.page, element, goal.kind)));
      if (search.propose(goal, matches, 'cache')) return;
      // An answer from the cart is not stale merely because it fails on the payment page.
      if ((answer.path ?? path) === path) stale.add(answer);
    }
  });
  return answers.filter((answer) => !stale.has(answer));
}

interface ModelRequest extends Fallbacks {
  path: string;
  known: readonly CachedAnswer[];
  replies: Replies;
  signal: AbortSignal | undefined;
}

/** The prompt for all that is missing, unless the page offers nothing to choose from. */
function promptFor(search: Search): (Prompt & { goals: Goal[]; digest: string }) | undefined {
  const goals = search.missing();
  const questions = goals.map((goal) => ({
    ...goal,
    candidates: goal.candidates(search).filter((element) => search.page.isVisible(element)),
  }));
  if (!questions[0]?.candidates.length) return undefined;
  const prompt = writePrompt(search.page, questions);
  return { ...prompt, goals, digest: digestOf(prompt.content) };
}

/** Asks the model, once. Returns what to remember. */
async function askForMissing(search: Search, request: ModelRequest): Promise<CachedAnswer[]> {
  const { askModel, path, replies, signal } = request;
  const prompt = askModel && promptFor(search);
  if (!askModel || !prompt) return [];
  const { text, listed, goals, digest } = prompt;
  if (request.known.some((answer) => answer.selector === null && answer.digest === digest)) return [];

  if (!replies.has(digest)) {
    const call = async (inner: AbortSignal): Promise<unknown> => askModel(text, { signal: inner });
    const reply = await withDeadline(request.modelTimeoutMs, signal, call).catch(() => signal?.throwIfAborted());
    replies.set(digest, parseReply(reply, goals.length, listed.length));
  }
  const numbers = replies.get(digest);
  if (!numbers) return [];

  const learned: CachedAnswer[] = [];
  search.run((goal) => {
    const element = listed[(numbers[goals.indexOf(goal)] ?? 0) - 1];
    if (!element || !search.propose(goal, [element], 'model')) return;
    const selector = selectorFor(search.page, element);
    learned.push({ target: goal.name, path, selector, digest: digestOf(describe(search.page, element, goal.kind)) });
  });
  // The next visit would ask for what is still missing, so that is the question to remember as answered.
  const next = promptFor(search);
  if (!next) return learned;
  const until = Date.now() + MISS_LIFETIME_MS;
  return [...learned, { target: next.goals[0]!.name, path, selector: null, digest: next.digest, until }];
}

/** Completes a search from the cache and then the model, if a required goal is still open. */
export async function tryFallbacks(
  search: Search,
  url: URL | undefined,
  fallbacks: Fallbacks,
  signal?: AbortSignal,
): Promise<void> {
  signal?.throwIfAborted();
  const { store } = fallbacks;
  if (!store || search.missing().length === 0) return;
  if (!url?.host) {
    // A page without a site has nothing to file an answer under.
    await askForMissing(search, { ...fallbacks, path: '', known: [], replies: new Map(), signal });
    return;
  }

  const key = cacheKey(
    url,
    search.goals.map(({ name }) => name),
  );
  const path = maskedPath(url);
  const queued = siteQueueOf(store).run(key, async (replies) => {
    signal?.throwIfAborted();
    const stored = await readAnswers(store, key);
    const known = tryCachedAnswers(search, stored, path);
    const learned = await askForMissing(search, { ...fallbacks, path, known, replies, signal });
    if (learned.length > 0 || known.length < stored.length) await writeAnswers(store, key, [...learned, ...known]);
  });
  await untilAborted(queued, signal);
}

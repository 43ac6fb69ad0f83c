import { isDeepStrictEqual } from 'node:util';
import { systemResolve } from '../url/internal.js';
import { Fetcher } from './fetcher.js';
import type { FetchSettings } from './options.js';

/** Programs have a few policies. One that makes a new policy for each call must not gather pools. */
const MAX_SHARED_FETCHERS = 8;

/** The one that was used last comes first. */
const shared: { key: object; fetcher: Fetcher }[] = [];

/** Everything but the limits of one call, which have no bearing on a connection. */
function connectionSettingsOf({ policy, concurrency, proxy, ca }: FetchSettings): object {
  return { policy, concurrency, ca, proxy: proxy && { ...proxy, url: proxy.url.href } };
}

function sharedFetcher(settings: FetchSettings): Fetcher {
  const key = connectionSettingsOf(settings);
  const index = shared.findIndex((entry) => isDeepStrictEqual(entry.key, key));
  const entry = index === -1 ? { key, fetcher: new Fetcher(settings) } : shared.splice(index, 1)[0]!;
  if (shared.unshift(entry) > MAX_SHARED_FETCHERS) shared.pop()!.fetcher.closeWhenIdle();
  return entry.fetcher;
}

/** Makes one call, on the queue and the connections of the earlier calls that had equal settings. */
export function fetchShared(
  settings: FetchSettings,
  input: string | URL | Request,
  init: RequestInit,
): Promise<Response> {
  if (settings.policy.resolve === systemResolve) return sharedFetcher(settings).fetch(input, init, settings);
  // One function may give each caller other answers, so what it vouched for is not shared.
  const fetcher = new Fetcher(settings);
  const response = fetcher.fetch(input, init);
  fetcher.closeWhenIdle();
  return response;
}

/** The SDKs give up on a request after a minute. Where a signal of ours sets the limit, theirs is moved out of the way. */
export function limitedBy(signal: AbortSignal | undefined): { signal?: AbortSignal; timeout?: number } {
  return signal ? { signal, timeout: 2 ** 31 - 1 } : {};
}

import { checkDuration } from '../core/options.js';
import { judgeAddresses, judgeUrl, type UrlVerdict } from './judge.js';
import { compilePolicy, POLICY_OPTIONS, type UrlPolicy } from './policy.js';
import { refuse } from './refusals.js';

export const DEFAULT_TIMEOUT_MS = 30_000;
const CHECK_OPTIONS = /* @__PURE__ */ POLICY_OPTIONS.concat('timeoutMs');

/** The options of {@link checkUrl} and {@link isUrlSafe}. */
export interface CheckUrlOptions extends UrlPolicy {
  /** How long to wait for DNS, in milliseconds. Default: 30,000. */
  timeoutMs?: number | undefined;
}

/**
 * Judges a URL and says why it is refused, or which addresses were checked.
 *
 * The verdict holds for this moment: the name may answer differently when a client looks it up again, and the server
 * may redirect. To make the request, use `safeFetch`, which closes both gaps.
 *
 * @throws A `TypeError`, as a rejection, for a bad or unknown option. A bad URL is a refusal, never an error.
 * @example
 * ```ts
 * import { checkUrl } from 'agent-cordon/url';
 *
 * const verdict = await checkUrl('https://docs.example.com/', { allowHosts: ['*.example.com'] });
 * if (verdict.safe) console.log(verdict.url, verdict.addresses);
 * else console.log(verdict.code, verdict.message, verdict.hint);
 * ```
 */
export async function checkUrl(url: string | URL, options: CheckUrlOptions = {}): Promise<UrlVerdict> {
  const policy = compilePolicy(options, CHECK_OPTIONS);
  const timeoutMs = checkDuration('timeoutMs', options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
  const target = judgeUrl(policy, url);
  let verdict: UrlVerdict;
  if (!target.safe) verdict = target;
  else if (target.isAddress) verdict = await judgeAddresses(policy, target);
  else {
    // Not `withDeadline`: a lookup cannot be cancelled, and a signal costs several times as much as the whole check.
    let timer: NodeJS.Timeout | undefined;
    verdict = await new Promise<UrlVerdict>((resolve, reject) => {
      timer = setTimeout(() => resolve(refuse('slowAnswer')), timeoutMs);
      judgeAddresses(policy, target).then(resolve, reject);
    });
    clearTimeout(timer);
  }
  // A verdict may be shown to a model whole, so a refusal names no host or address.
  return verdict.safe ? verdict : { safe: false, code: verdict.code, message: verdict.message, hint: verdict.hint };
}

/**
 * {@link checkUrl} as a boolean. A bad URL gives `false`, never an error.
 *
 * **It must be awaited**: a promise is truthy, so `if (isUrlSafe(url))` lets everything through.
 *
 * @throws A `TypeError`, as a rejection, for a bad or unknown option.
 * @example
 * ```ts
 * import { isUrlSafe } from 'agent-cordon/url';
 *
 * declare const webhookUrl: string;
 *
 * if (!(await isUrlSafe(webhookUrl))) throw new Error('Choose a public URL.');
 * ```
 */
export async function isUrlSafe(url: string | URL, options?: CheckUrlOptions): Promise<boolean> {
  return (await checkUrl(url, options)).safe;
}

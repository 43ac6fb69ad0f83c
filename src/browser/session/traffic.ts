import { setTimeout as sleep } from 'node:timers/promises';
import type { Context, Page, Request } from '../playwright.js';
import type { Tab } from './tab.js';

/** A page has loaded once it has asked for nothing for this long. */
const QUIET_MS = 60;
/** Some pages never go quiet. They are taken as they are this long after their markup was parsed. */
const MAX_BUSY_MS = 3_000;
// Pages draw some content from a timer: suggestions after a pause in typing, or a section just after loading. A look
// at a page that uses timers waits until this long after the last action. A model usually takes longer than that to ask.
const LATE_AFTER_INPUT_MS = 600;
const LATE_AFTER_NAVIGATION_MS = 250;
const POLL_MS = 15;
/** The kinds of request that scripts wait for before they draw. */
const AWAITED_TYPES = ['document', 'script', 'stylesheet', 'xhr', 'fetch'];

/** Whether a request is for the top document of the given page, or of any. */
function isTopNavigation(request: Request, page?: Page): boolean {
  if (!request.isNavigationRequest()) return false;
  try {
    return page ? request.frame() === page.mainFrame() : request.frame().parentFrame() === null;
  } catch {
    // Only a popup's first request has no frame yet.
    return !page;
  }
}

export interface LastAction {
  since: number;
  /** Whether it was a click or a key. */
  isInput: boolean;
}

export interface Wait {
  signal: AbortSignal;
  /** How long to wait for a page's markup before taking what there is. */
  patienceMs: number;
}

/** Follows the requests that the latest action caused, to tell when its page has loaded. */
export class Traffic {
  readonly #requests = new Set<Request>();
  readonly #navigations = new Set<Request>();
  /** Set while popups are not followed, so that none can hold the step up. */
  #onlyPage: Page | undefined;
  /** How the latest navigation ended. The browser puts its own error page in place of some answers. */
  #ending: { request: Request; status?: number } | undefined;

  constructor(context: Context) {
    context.on('request', (request) => {
      if (!AWAITED_TYPES.includes(request.resourceType())) return;
      this.#requests.add(request);
      if (isTopNavigation(request, this.#onlyPage)) this.#navigations.add(request);
    });
    context.on('response', (response) => {
      const request = response.request();
      this.#navigations.delete(request);
      if (isTopNavigation(request)) this.#ending = { request, status: response.status() };
    });
    context.on('requestfailed', (request) => {
      if (isTopNavigation(request) && this.#ending?.request !== request) this.#ending = { request };
    });
    for (const event of ['requestfinished', 'requestfailed'] as const) {
      context.on(event, (request) => {
        this.#requests.delete(request);
        this.#navigations.delete(request);
      });
    }
  }

  /** Whether a request that the latest action caused is under way. */
  get isBusy(): boolean {
    return this.#requests.size > 0;
  }

  /** Forgets the requests of earlier actions. */
  restart(onlyPage: Page | undefined): void {
    this.#requests.clear();
    this.#navigations.clear();
    this.#onlyPage = onlyPage;
  }

  /** What the site said, if the browser shows an error page for this URL although the site answered. */
  answerAt(url: string): { status: number | undefined; wantsPassword: boolean } {
    const ending = this.#ending?.request.url() === url.split('#')[0] ? this.#ending : undefined;
    const error = ending?.request.failure()?.errorText;
    return {
      status: error === 'net::ERR_HTTP_RESPONSE_CODE_FAILURE' ? ending?.status : undefined,
      wantsPassword: error === 'net::ERR_INVALID_AUTH_CREDENTIALS',
    };
  }

  /** Waits for an action's navigation and requests, and for as long as `isLoading` says. */
  async untilLoaded(tab: Tab, { signal, patienceMs }: Wait, isLoading: () => boolean): Promise<void> {
    const untilParsed = async (): Promise<number> => {
      // An answer from the page means that the events which the action caused have arrived.
      await tab.target.topFrame().catch(() => {});
      await tab.page.waitForLoadState('domcontentloaded', { timeout: patienceMs }).catch(() => {});
      return performance.now();
    };
    let parsedAt = await untilParsed();
    let busyAt = parsedAt;
    while (performance.now() - busyAt < QUIET_MS && performance.now() - parsedAt < MAX_BUSY_MS) {
      await sleep(POLL_MS, undefined, { signal });
      if (this.#navigations.size > 0) {
        while (this.#navigations.size > 0) await sleep(POLL_MS, undefined, { signal });
        parsedAt = busyAt = await untilParsed();
      }
      if (this.isBusy || isLoading()) busyAt = performance.now();
    }
  }

  /** Waits for what timers bring after an action that ended at `since`: their requests, and the end of a spinner. */
  async untilLateContent(tab: Tab, { since, isInput }: LastAction, signal: AbortSignal): Promise<void> {
    const lateAt = since + (isInput ? LATE_AFTER_INPUT_MS : LATE_AFTER_NAVIGATION_MS);
    // Some work needs no timer, such as reading a file that was uploaded.
    let readyAt = isInput ? since + QUIET_MS : since;
    do {
      if (this.isBusy) readyAt = Math.max(readyAt, performance.now() + QUIET_MS);
      else if (performance.now() >= readyAt) {
        if ((await tab.activity()).mayDrawMore && performance.now() < lateAt) readyAt = lateAt;
        else if (isInput && (await tab.showsSpinner())) readyAt = performance.now() + QUIET_MS;
        else if (!this.isBusy) return;
      }
      await sleep(POLL_MS, undefined, { signal });
    } while (performance.now() - since < MAX_BUSY_MS);
  }
}

import { withDeadline } from '../../core/deadline.js';
import { callInWorld, CdpTarget, type World } from '../devtools.js';
import type { Context, FileChooser, Frame, Page, Request } from '../playwright.js';
import { clamp } from '../read/geometry.js';
import { look, type View } from '../read/look.js';
import { FIND_ACTIVITY, SHOWS_SPINNER, type Activity } from './act-scripts.js';
import { VIEWPORT } from './start.js';

/** The result, or undefined if it takes too long. A process that is stuck in a script answers nothing. */
export function within<Result>(patienceMs: number, work: Promise<Result>): Promise<Result | undefined> {
  return withDeadline(patienceMs, undefined, () => work).catch(() => undefined);
}

const MAX_SCREENSHOT_HEIGHT = 8_000;

interface HistoryEntry {
  id: number;
  url: string;
}

/** One page of a session, with its DevTools connections. */
export class Tab {
  readonly page: Page;
  readonly target: CdpTarget;
  /** From the moment the page asks to navigate until it has loaded. */
  isLoading = false;
  /** Popups that the page has asked for, and downloads that it has begun. */
  popupsAskedFor = 0;
  downloads = 0;
  /** Told when the page asks for a file. */
  onFileChooser: ((chooser: FileChooser) => void) | undefined;
  /** Whether a navigation was stopped since the last call of `confineTo`. */
  triedToLeave = false;
  #hosts: readonly string[] | undefined;
  /** Whether the page has opened a WebSocket or started a worker, from which content can come at any time. */
  #hasChannel = false;
  readonly #openRequests = new Set<Request>();
  readonly #context: Context;
  readonly #frameId: string;
  readonly #remoteFrames = new WeakMap<Frame, CdpTarget>();

  private constructor(context: Context, page: Page, target: CdpTarget, frameId: string) {
    this.#frameId = frameId;
    this.#context = context;
    this.page = page;
    this.target = target;
  }

  static async attach(context: Context, page: Page): Promise<Tab> {
    const session = await context.newCDPSession(page);
    const target = new CdpTarget(session);
    const [{ id }] = await Promise.all([target.topFrame(), session.send('Page.enable')]);
    const tab = new Tab(context, page, target, id);
    const setLoading =
      (isLoading: boolean) =>
      ({ frameId, disposition = 'currentTab' }: { frameId: string; disposition?: string }) => {
        if (frameId === id && disposition === 'currentTab') tab.isLoading = isLoading;
      };
    session.on('Page.frameRequestedNavigation', setLoading(true));
    session.on('Page.frameStartedLoading', setLoading(true));
    session.on('Page.frameStoppedLoading', setLoading(false));
    session.on('Page.windowOpen', () => tab.popupsAskedFor++);
    session.on('Fetch.requestPaused', ({ requestId, frameId, request }) => {
      const leaves = frameId === id && tab.#hosts?.includes(new URL(request.url).host) === false;
      tab.triedToLeave ||= leaves;
      // An aborted navigation leaves the page as it was, where any other failure would show an error page.
      const reply = leaves
        ? session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
        : session.send('Fetch.continueRequest', { requestId });
      reply.catch(() => {});
    });
    for (const event of ['websocket', 'worker'] as const) page.on(event, () => (tab.#hasChannel = true));
    page.on('request', (request) => tab.#openRequests.add(request));
    for (const event of ['requestfinished', 'requestfailed'] as const) {
      page.on(event, (request) => tab.#openRequests.delete(request));
    }
    page.on('download', () => tab.downloads++);
    // While somebody listens, the browser opens no dialog onto the host's files.
    page.on('filechooser', (chooser) => tab.onFileChooser?.(chooser));
    return tab;
  }

  /** Stops navigations and redirects to any other host before they are sent, until `release` is called. */
  async confineTo(hosts: readonly string[]): Promise<void> {
    this.#hosts = hosts;
    this.triedToLeave = false;
    await this.target.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
  }

  release(): void {
    this.#hosts = undefined;
    this.target.send('Fetch.disable').catch(() => {});
  }

  /** The entry before the present one in the tab's history. The blank page that a tab starts with does not count. */
  async previousEntry(): Promise<HistoryEntry | undefined> {
    type History = { currentIndex: number; entries: HistoryEntry[] };
    const { currentIndex, entries } = await this.target.send<History>('Page.getNavigationHistory');
    const entry = entries[currentIndex - 1];
    return entry && /^https?:/.test(entry.url) ? entry : undefined;
  }

  /** The isolated world of the top document. */
  world(): Promise<World> {
    return this.target.world(this.#frameId);
  }

  /** Runs a test in the top document. A page that is navigating has no answer, and counts as `fallback`. */
  async #ask<Answer>(script: string, fallback: Answer): Promise<Answer> {
    try {
      return await callInWorld(await this.world(), script, []);
    } catch {
      return fallback;
    }
  }

  get hasFrames(): boolean {
    return this.page.frames().length > 1;
  }

  /** The timers of other frames are not counted, so a page with any is taken to be active. */
  async activity(): Promise<Activity> {
    const active = { isRecent: true, mayDrawMore: true };
    const { isRecent, mayDrawMore } = this.hasFrames ? active : await this.#ask(FIND_ACTIVITY, active);
    return { isRecent, mayDrawMore: mayDrawMore || this.#hasChannel || this.#openRequests.size > 0 };
  }

  showsSpinner(): Promise<boolean> {
    return this.#ask(SHOWS_SPINNER, false);
  }

  async answers(patienceMs: number): Promise<boolean> {
    return (await within(patienceMs, this.target.topFrame())) !== undefined;
  }

  /** Playwright's own screenshot waits for every font and frame, and so for ever on some pages. */
  async screenshot(fullPage: boolean): Promise<{ image: Uint8Array; isCut: boolean }> {
    const { target } = this;
    const { cssContentSize } = await target.send<{ cssContentSize: { height: number } }>('Page.getLayoutMetrics');
    const height = fullPage
      ? clamp(Math.ceil(cssContentSize.height), VIEWPORT.height, MAX_SCREENSHOT_HEIGHT)
      : VIEWPORT.height;
    const isTall = height > VIEWPORT.height;
    // After a capture the browser goes back to the window that this connection has asked for.
    if (isTall)
      await target.send('Emulation.setDeviceMetricsOverride', { ...VIEWPORT, deviceScaleFactor: 1, mobile: false });
    const clip = { x: 0, y: 0, width: VIEWPORT.width, height, scale: 1 };
    const { data } = await target.send<{ data: string }>(
      'Page.captureScreenshot',
      isTall ? { clip, captureBeyondViewport: true } : {},
    );
    return { image: Buffer.from(data, 'base64'), isCut: cssContentSize.height > height };
  }

  /** A frame from another site that does not answer within `patienceMs` is left out. */
  async look(patienceMs: number): Promise<View> {
    const frames = this.page.frames().filter((frame) => frame.parentFrame());
    const remote = await Promise.all(frames.map((frame) => within(patienceMs, this.#reach(frame))));
    return look(this.target, new Map(remote.filter((entry) => entry !== undefined)));
  }

  /** The id and target of a frame that runs in a process of its own, as one from another site does. */
  async #reach(frame: Frame): Promise<[frameId: string, CdpTarget] | undefined> {
    const known = this.#remoteFrames.get(frame);
    try {
      const target = known ?? new CdpTarget(await this.#context.newCDPSession(frame));
      this.#remoteFrames.set(frame, target);
      const [{ id }] = await Promise.all([target.topFrame(), target.send('Page.enable')]);
      return [id, target];
    } catch {
      // The frame shares its parent's process, or has gone, or has moved since it was last reached.
      this.#remoteFrames.delete(frame);
      return known && this.#reach(frame);
    }
  }
}

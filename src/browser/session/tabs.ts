import type { TypedSecrets } from '../approval/secrets.js';
import { oneLine } from '../controls/boxes.js';
import { failure, isPageClosed } from '../failures.js';
import type { Context, Page } from '../playwright.js';
import { Tab, within } from './tab.js';
import type { Traffic, Wait } from './traffic.js';
import type { BrowserTab } from './types.js';

/** Popups included. Beyond this, the oldest page that has not been in front is closed. */
const MAX_PAGES = 8;
const MAX_TITLE_CHARS = 60;

/** The pages of a session. One is in front: a popup that a step opens comes forward, and its opener returns when it closes. */
export class Tabs {
  readonly #context: Context;
  readonly #traffic: Traffic;
  readonly #secrets: TypedSecrets;
  /** The open pages, oldest first, with their numbers. */
  readonly #ids = new Map<Page, number>();
  #nextId = 1;
  /** The pages that have been in front, the present one last. */
  #stack: Tab[] = [];
  /** The number of the first page that was opened since the latest action began. */
  #firstPopupId = 1;
  #unused: Page | undefined;

  constructor(context: Context, first: Page, traffic: Traffic, secrets: TypedSecrets) {
    this.#secrets = secrets;
    this.#context = context;
    this.#traffic = traffic;
    this.#unused = first;
    this.#add(first);
    context.on('page', (page) => this.#add(page));
  }

  #add(page: Page): void {
    this.#ids.set(page, this.#nextId++);
    page.on('close', () => this.discard(page));
    page.on('crash', () => this.discard(page));
    if (this.#ids.size <= MAX_PAGES) return;
    const behind = [...this.#ids.keys()].filter((other) => other !== page && other !== this.front?.page);
    this.discard(behind.find((other) => !this.#stack.some((tab) => tab.page === other)) ?? behind[0]!);
  }

  discard(page: Page): void {
    if (!this.#ids.delete(page)) return;
    this.#stack = this.#stack.filter((tab) => tab.page !== page);
    if (this.#unused === page) this.#unused = undefined;
    page.close().catch(() => {});
  }

  get front(): Tab | undefined {
    return this.#stack.at(-1);
  }

  list(patienceMs: number): Promise<BrowserTab[]> {
    return Promise.all(
      Array.from(this.#ids, async ([page, id]) => ({
        id,
        origin: URL.parse(page.url())?.origin ?? 'null',
        title: oneLine(this.#secrets.redactPage((await within(patienceMs, page.title())) ?? ''), MAX_TITLE_CHARS),
        isInFront: page === this.front?.page,
      })),
    );
  }

  pageOf(id: number): Page {
    for (const [page, pageId] of this.#ids) if (pageId === id) return page;
    throw failure('noTab');
  }

  /** The page in front, or a blank one if that does not answer or none is left. */
  async frontOrBlank(patienceMs: number, signal: AbortSignal): Promise<Tab> {
    const { front } = this;
    if (front && (await front.answers(patienceMs))) return front;
    // The pages may be the next step's by now.
    signal.throwIfAborted();
    if (this.#unused) return this.bringForward(this.#unused);
    // Popups share their opener's process, so they may be stuck with it.
    for (const page of this.#ids.keys()) this.discard(page);
    return this.bringForward(await this.#context.newPage());
  }

  async bringForward(page: Page): Promise<Tab> {
    if (this.#unused === page) this.#unused = undefined;
    const tab = this.#stack.find((known) => known.page === page) ?? (await Tab.attach(this.#context, page));
    if (this.#ids.has(page)) this.#stack = [...this.#stack.filter((other) => other !== tab), tab];
    return tab;
  }

  /**
   * Does something to a page, and waits for what follows from it: a navigation, a popup, or requests for data.
   * `followsPopups` says that the action is one by which a person opens a popup or a download. Returns whether a popup
   * has come forward.
   */
  async act(tab: Tab, action: () => Promise<void>, wait: Wait, followsPopups: boolean): Promise<boolean> {
    this.#traffic.restart(followsPopups ? undefined : tab.page);
    this.#firstPopupId = this.#nextId;
    tab.popupsAskedFor = tab.downloads = 0;
    tab.isLoading = false;
    await action().catch((error: unknown) => {
      // A popup's own button may close it before the click is confirmed. A retry would land on its opener.
      if (!(followsPopups && isPageClosed(error))) throw error;
      this.discard(tab.page);
    });
    if (!followsPopups || (await this.#hasStartedSomething(tab))) await this.#untilLoaded(tab, wait);
    if (!followsPopups) return false;
    if (tab.downloads > 0) throw failure('download');
    const [popup] = [...this.#ids].findLast(([, id]) => id >= this.#firstPopupId) ?? [];
    if (popup) await this.#untilLoaded(await this.bringForward(popup), wait);
    return popup !== undefined;
  }

  #isLoading(tab: Tab): boolean {
    const awaitsPopup = tab.popupsAskedFor > this.#nextId - this.#firstPopupId;
    return (tab.isLoading && this.#ids.has(tab.page)) || awaitsPopup;
  }

  /** The page is asked first, because its answer comes after the events that the action caused. */
  async #hasStartedSomething(tab: Tab): Promise<boolean> {
    return (await tab.activity()).isRecent || this.#traffic.isBusy || this.#isLoading(tab);
  }

  async #untilLoaded(tab: Tab, wait: Wait): Promise<void> {
    wait.signal.throwIfAborted();
    await this.#traffic.untilLoaded(tab, wait, () => this.#isLoading(tab));
  }
}

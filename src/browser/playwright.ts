// The parts of Playwright that are used, as structural types, so that it need not be a dependency.

/** A Chromium `Browser` of `playwright` or `playwright-core`, launched with {@link browserLaunchArgs}. */
export interface PlaywrightBrowser {
  /** Makes the session's own context. */
  newContext(): Promise<object>;
  /** Used to check how the browser was launched. */
  newBrowserCDPSession(): Promise<object>;
}

export interface Browser extends PlaywrightBrowser {
  newContext(options?: {
    proxy: { server: string; bypass: string };
    acceptDownloads: boolean;
    permissions: string[];
    viewport: { width: number; height: number };
    colorScheme: 'light';
  }): Promise<Context>;
  newBrowserCDPSession(): Promise<CdpSession>;
}

export interface CdpSession {
  send(method: string, params?: object): Promise<unknown>;
  on(
    event: 'Fetch.requestPaused' | 'Fetch.authRequired',
    listener: (event: { requestId: string; frameId: string; request: { url: string } }) => void,
  ): unknown;
  on(
    event: 'Page.frameRequestedNavigation' | 'Page.frameStartedLoading' | 'Page.frameStoppedLoading',
    listener: (event: { frameId: string; disposition?: string }) => void,
  ): unknown;
  on(event: 'Page.windowOpen', listener: () => void): unknown;
  detach(): Promise<void>;
}

export interface Context {
  newPage(): Promise<Page>;
  newCDPSession(target: Page | Frame): Promise<CdpSession>;
  on(event: 'page', listener: (page: Page) => void): unknown;
  on(event: 'close', listener: () => void): unknown;
  on(event: 'dialog', listener: (dialog: Dialog) => void): unknown;
  on(event: 'request' | 'requestfinished' | 'requestfailed', listener: (request: Request) => void): unknown;
  on(event: 'response', listener: (response: { request(): Request; status(): number }) => void): unknown;
  close(): Promise<void>;
}

export interface Page {
  goto(url: string, options: { waitUntil: 'commit'; timeout: number }): Promise<{ status(): number } | null>;
  waitForLoadState(state: 'domcontentloaded', options: { timeout: number }): Promise<void>;
  mainFrame(): Frame;
  frames(): Frame[];
  url(): string;
  title(): Promise<string>;
  isClosed(): boolean;
  on(event: 'close' | 'crash' | 'download' | 'websocket' | 'worker', listener: () => void): unknown;
  on(event: 'request' | 'requestfinished' | 'requestfailed', listener: (request: Request) => void): unknown;
  on(event: 'filechooser', listener: (chooser: FileChooser) => void): unknown;
  close(): Promise<void>;
  mouse: {
    click(x: number, y: number): Promise<void>;
    move(x: number, y: number): Promise<void>;
    wheel(x: number, y: number): Promise<void>;
  };
  keyboard: { insertText(text: string): Promise<void>; press(key: string): Promise<void> };
}

export interface Dialog {
  type(): string;
  message(): string;
  defaultValue(): string;
  page(): Page | null;
  accept(promptText?: string): Promise<void>;
  dismiss(): Promise<void>;
}

export interface FileChooser {
  setFiles(file: { name: string; mimeType: string; buffer: Buffer }): Promise<void>;
}

export interface Frame {
  parentFrame(): Frame | null;
}

export interface Request {
  url(): string;
  failure(): { errorText: string } | null;
  resourceType(): string;
  isNavigationRequest(): boolean;
  /** Throws for the first request of a popup, whose frame does not exist yet. */
  frame(): Frame;
}

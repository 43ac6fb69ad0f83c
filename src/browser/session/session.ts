import { emitAudit, type OnAudit } from '../../core/audit.js';
import type { CordonError } from '../../core/errors.js';
import { badOption, checkBoolean, checkChoice, checkCount, checkList, checkString } from '../../core/options.js';
import { framePage } from '../../text/internal.js';
import { judgeUrl, refusalError, type CompiledPolicy } from '../../url/internal.js';
import { describeControls, fingerprintOf, verifyAgainst, type Described } from '../approval/describe.js';
import { isCardNumber, namesSecret, TypedSecrets } from '../approval/secrets.js';
import type { BrowserDescription } from '../approval/types.js';
import { findControls } from '../controls/find.js';
import { formatControls } from '../controls/format.js';
import type { BrowserControl } from '../controls/types.js';
import type { Handle } from '../devtools.js';
import { failure } from '../failures.js';
import type { ProxyAuditEvent } from '../proxy/options.js';
import { hostOf } from '../proxy/server.js';
import { click, hover, press, scroll, select, upload, type Input } from './act.js';
import type { BrowserSession } from './browser-session.js';
import { fill } from './fill.js';
import { KEYS, type BrowserKey } from './keys.js';
import { Lifetime, type Limits } from './lifetime.js';
import { Navigator } from './navigator.js';
import { checkControl, checkReadOptions, checkStepOptions } from './options.js';
import { claim } from './owner.js';
import { Refs } from './refs.js';
import type { GuardedContext } from './start.js';
import type * as Api from './types.js';

export interface SessionSettings extends Limits {
  conversationId: string;
  /** Whether the host gave the id. */
  isNamed: boolean;
  policy: CompiledPolicy;
  onAudit: OnAudit<Api.BrowserAuditEvent> | undefined;
}

type Action = Api.BrowserStepEvent['action'];
type Control = number | string;
type Result = Promise<Api.BrowserActionResult>;

const ACTION_OPTIONS = ['fingerprint', 'onlyHost'] as const;

function toText(text: string, url: string, options: Api.BrowserReadOptions): Api.BrowserText {
  const { maxChars, mode, offset = 0 } = options;
  // The origin alone: a page can rewrite the rest of its address into a message that no person would read.
  const page = framePage(text, { source: new URL(url).origin, maxChars, mode, offset });
  return { content: page.text, url, truncated: page.truncated, nextOffset: page.nextOffset };
}

/** The hosts that a step with `onlyHost` may go to. A control in a frame may also reload the page around it. */
function hostsFor(onlyHost: string | undefined, pageUrl?: string): string[] | undefined {
  return onlyHost === undefined ? undefined : [onlyHost, ...(pageUrl ? [new URL(pageUrl).host] : [])];
}

export class Session implements BrowserSession {
  readonly conversationId: string;
  readonly #settings: SessionSettings;
  readonly #guarded: GuardedContext;
  readonly #lifetime: Lifetime;
  readonly #navigator: Navigator;
  readonly #refs = new Refs();
  readonly #secrets = new TypedSecrets();
  readonly #fingerprintKey = crypto.randomUUID();
  #hasUploaded = false;
  /** The last looks at the page, kept so that their later parts neither skip nor repeat. */
  #seen: { text?: { url: string; text: string }; controls?: { url: string; controls: BrowserControl[] } } = {};

  constructor(settings: SessionSettings, guarded: GuardedContext, refusals: Map<string, CordonError>) {
    this.conversationId = settings.conversationId;
    this.#settings = settings;
    this.#guarded = guarded;
    this.#navigator = new Navigator(guarded, refusals, settings.timeoutMs, this.#secrets);
    this.#lifetime = new Lifetime(settings, () => guarded.close());
    guarded.context.on('close', () => void this.close());
  }

  get closed(): boolean {
    return this.#lifetime.closed;
  }

  get url(): string | undefined {
    return this.#navigator.tabs.front?.page.url();
  }

  get isPrivate(): boolean {
    return this.#secrets.exist || this.#hasUploaded || this.#settings.policy.allowAddresses.length > 0;
  }

  get dialog(): Api.BrowserDialog | undefined {
    return this.#navigator.dialogs.open;
  }

  redact(text: string): string {
    return this.#secrets.redact(checkString('text', text));
  }

  close(): Promise<void> {
    this.#seen = {};
    return this.#lifetime.close('closed');
  }

  async goto(url: string | URL, options: Api.BrowserNavigationOptions = {}): Promise<Api.BrowserNavigation> {
    const href = url instanceof URL ? url.href : checkString('url', url);
    const work = async (signal: AbortSignal): Promise<Api.BrowserNavigation> => {
      // The proxy never sees other schemes. Pages cannot go to them, so this is the one way there.
      const verdict = judgeUrl(this.#settings.policy, href);
      if (!verdict.safe) {
        await this.#audit({ type: 'proxy.refusal', code: verdict.code, host: hostOf(href) });
        throw refusalError(verdict);
      }
      return this.#navigator.goto(verdict.url.href, { signal, hosts: hostsFor(options.onlyHost) });
    };
    return this.#step('goto', checkStepOptions(options, 'onlyHost'), work, href);
  }

  async back(options: Api.BrowserNavigationOptions = {}): Promise<Api.BrowserLocation> {
    return this.#step('back', checkStepOptions(options, 'onlyHost'), async (signal) => {
      const tab = this.#navigator.frontTab;
      const entry = await tab.previousEntry();
      if (!entry) throw failure('noHistory');
      const goBack = (): Promise<void> => tab.target.send('Page.navigateToHistoryEntry', { entryId: entry.id });
      return { url: await this.#navigator.move(tab, { signal, hosts: hostsFor(options.onlyHost) }, goBack) };
    });
  }

  async scroll(windows: number = 1, options: Api.BrowserStepOptions = {}): Promise<Api.BrowserLocation> {
    if (!Number.isInteger(windows)) badOption('windows', 'a whole number', windows);
    return this.#step('scroll', checkStepOptions(options), async (signal) => {
      const { tab } = await this.#navigator.openPage();
      return { url: await this.#navigator.move(tab, { signal }, () => scroll(tab, windows, signal)) };
    });
  }

  async read(options: Api.BrowserReadOptions = {}): Promise<Api.BrowserText> {
    checkReadOptions(options);
    const seen = await this.#step('read', options, async (signal) => {
      if (options.offset && this.#seen.text) return this.#seen.text;
      const { view, url } = await this.#navigator.look(signal);
      return (this.#seen.text = { url, text: this.#secrets.redactPage(view.text) });
    });
    return toText(seen.text, seen.url, options);
  }

  async controls(options: Api.BrowserReadOptions = {}): Promise<Api.BrowserControls> {
    checkReadOptions(options);
    const seen = await this.#step('controls', options, async (signal) => {
      if (options.offset && this.#seen.controls) return this.#seen.controls;
      const { view, url } = await this.#navigator.look(signal);
      return (this.#seen.controls = { url, controls: await this.#refs.assign(findControls(view)) });
    });
    const text = this.#secrets.redactPage(formatControls(seen.controls));
    return { ...toText(text, seen.url, options), controls: seen.controls };
  }

  async screenshot(options: Api.BrowserScreenshotOptions = {}): Promise<Uint8Array> {
    return (await this.capture(options)).image;
  }

  /** `screenshot`, with where it was taken and whether the page goes on below it. */
  async capture(options: Api.BrowserScreenshotOptions): Promise<{ image: Uint8Array; url: string; isCut: boolean }> {
    const fullPage = checkBoolean('fullPage', checkStepOptions(options, 'fullPage').fullPage ?? false);
    return this.#step('screenshot', options, async () => {
      const { tab, url } = await this.#navigator.openPage();
      return { ...(await tab.screenshot(fullPage)), url };
    });
  }

  async describe(refs: readonly number[], options: Api.BrowserStepOptions = {}): Promise<BrowserDescription> {
    for (const ref of checkList('refs', refs)) checkCount('each of refs', ref, 0);
    return this.#lifetime.betweenSteps(checkStepOptions(options).signal, async (signal) => {
      if (this.dialog) throw failure('dialogOpen');
      // A dialog that opened now would hold this look up.
      this.#navigator.dialogs.stopExpecting();
      const tab = this.#navigator.frontTab;
      const previous = await tab.previousEntry();
      const { described, fingerprint } = await this.#describe(await this.#find(refs), signal);
      return {
        origin: new URL(tab.page.url()).origin,
        previousOrigin: previous && new URL(previous.url).origin,
        controls: described.map(({ description }) => description),
        fingerprint,
      };
    });
  }

  async click(control: Control, options: Api.BrowserActionOptions = {}): Result {
    checkStepOptions(options, ...ACTION_OPTIONS);
    return this.#use('click', [control], options, (input, [handle]) => click(input, handle!));
  }

  async hover(control: Control, options: Api.BrowserActionOptions = {}): Result {
    checkStepOptions(options, ...ACTION_OPTIONS);
    return this.#use('hover', [control], options, async (input, [handle]) => {
      await hover(input, handle!);
    });
  }

  async press(key: BrowserKey, control?: Control, options: Api.BrowserActionOptions = {}): Result {
    checkChoice('key', key, KEYS);
    checkStepOptions(options, ...ACTION_OPTIONS);
    const controls = key === 'Escape' && control === undefined ? [] : [control!];
    return this.#use('press', controls, options, (input, [handle]) => press(input, key, handle));
  }

  async type(control: Control, text: string, options: Api.BrowserTypeOptions = {}): Result {
    return this.#fill('type', [{ control, text }], options);
  }

  async fill(fields: readonly Api.BrowserField[], options: Api.BrowserTypeOptions = {}): Result {
    if (checkList('fields', fields).length === 0) badOption('fields', 'at least one field', fields);
    return this.#fill('fill', fields, options);
  }

  async upload(control: Control, file: Api.BrowserFile, options: Api.BrowserActionOptions = {}): Result {
    checkString('the name of the file', file?.name);
    if (!(file.bytes instanceof Uint8Array)) badOption('the bytes of the file', 'a Uint8Array', file.bytes);
    return this.#use('upload', [control], checkStepOptions(options, ...ACTION_OPTIONS), (input, [handle]) => {
      this.#hasUploaded = true;
      return upload(input, handle!, file);
    });
  }

  async answerDialog(accept: boolean, options: Api.BrowserAnswerOptions = {}): Result {
    checkBoolean('accept', accept);
    const { text, fingerprint, onlyHost } = checkStepOptions(options, 'text', ...ACTION_OPTIONS);
    checkString('text', text ?? '');
    return this.#step('answerDialog', options, async (signal) => {
      const { dialog } = this;
      if (!dialog) throw failure('noDialog');
      if (fingerprint !== undefined && fingerprint !== dialog.fingerprint) throw failure('changed');
      if (text && (namesSecret(dialog.message) || isCardNumber(text))) this.#secrets.add(text);
      const answer = (): Promise<void> => this.#navigator.dialogs.answer(accept, text);
      return this.#navigator.input(this.#navigator.frontTab, { signal, hosts: hostsFor(onlyHost) }, answer);
    });
  }

  async tabs(options: Api.BrowserStepOptions = {}): Promise<Api.BrowserTab[]> {
    return this.#step('tabs', checkStepOptions(options), () => this.#navigator.tabs.list(this.#navigator.patienceMs));
  }

  async switchTab(id: number, options: Api.BrowserStepOptions = {}): Promise<void> {
    checkCount('id', id);
    const { tabs } = this.#navigator;
    await this.#step('switchTab', checkStepOptions(options), () => tabs.bringForward(tabs.pageOf(id)));
  }

  async closeTab(id: number, options: Api.BrowserStepOptions = {}): Promise<void> {
    checkCount('id', id);
    const { tabs } = this.#navigator;
    await this.#step('closeTab', checkStepOptions(options), async () => tabs.discard(tabs.pageOf(id)));
  }

  #step<Value>(
    action: Action,
    { signal }: Api.BrowserStepOptions,
    work: (signal: AbortSignal) => Promise<Value>,
    url?: string,
  ): Promise<Value> {
    if (this.#settings.isNamed) claim(this, this.conversationId);
    return this.#lifetime.step(signal, async (cutShort) => {
      const { tabs, dialogs } = this.#navigator;
      if (this.#guarded.proxy.auditFailure) throw this.#guarded.proxy.auditFailure;
      const host = hostOf(url ?? this.url ?? '');
      await this.#audit({ type: 'browser.step', action, step: this.#lifetime.steps, host });
      cutShort.throwIfAborted();
      const { front } = tabs;
      // Unless the caller gave up, the page may be stuck in a script, and would take a core for good.
      cutShort.addEventListener('abort', () => front && !signal?.aborted && tabs.discard(front.page));
      if (!/^(?:read|controls|screenshot|tabs)$/.test(action)) this.#seen = {};
      if (action !== 'answerDialog') await dialogs.dismiss();
      return work(cutShort);
    });
  }

  async #audit(fields: Omit<Api.BrowserStepEvent, 'v' | 'time'> | Omit<ProxyAuditEvent, 'v' | 'time'>): Promise<void> {
    const { onAudit, conversationId } = this.#settings;
    if (onAudit) await emitAudit(onAudit, { v: 1, time: new Date().toISOString(), ...fields, conversationId });
  }

  async #find(controls: readonly Control[]): Promise<Handle[]> {
    const tab = this.#navigator.frontTab;
    const handles: Handle[] = [];
    for (const control of controls) {
      handles.push(await (typeof control === 'string' ? select(tab, control) : this.#refs.find(control, tab.target)));
    }
    return handles;
  }

  async #describe(handles: Handle[], signal: AbortSignal): Promise<{ described: Described[]; fingerprint: string }> {
    const visible = handles.length > 0 ? findControls((await this.#navigator.look(signal)).view) : [];
    const url = this.#navigator.frontTab.page.url();
    const described = await describeControls(handles, visible, url);
    return { described, fingerprint: fingerprintOf(this.#fingerprintKey, url, described) };
  }

  /** A step that uses controls. With a fingerprint, they are described again first, and must not have changed. */
  #use(
    action: Action,
    controls: readonly Control[],
    options: Api.BrowserActionOptions,
    use: (input: Input, handles: Handle[], described: Described[]) => Promise<void>,
  ): Result {
    controls.forEach(checkControl);
    return this.#step(action, options, async (cutShort) => {
      const { tab, url } = await this.#navigator.openPage();
      const handles = await this.#find(controls);
      const now = options.fingerprint === undefined ? undefined : await this.#describe(handles, cutShort);
      if (now?.fingerprint !== options.fingerprint) throw failure('changed');
      const described = now?.described ?? [];
      return this.#navigator.input(tab, { signal: cutShort, hosts: hostsFor(options.onlyHost, url) }, (signal) =>
        use({ tab, signal, verify: verifyAgainst(described) }, handles, described),
      );
    });
  }

  #fill(action: Action, fields: readonly Api.BrowserField[], options: Api.BrowserTypeOptions): Result {
    const texts = fields.map((field) => checkString('text', field?.text));
    const submit = checkBoolean('submit', checkStepOptions(options, 'submit', ...ACTION_OPTIONS).submit ?? false);
    const controls = fields.map(({ control }) => control);
    return this.#use(action, controls, options, (input, handles, described) => {
      const entries = handles.map((handle, i) => ({ handle, text: texts[i]!, described: described[i] }));
      return fill(input, entries, submit, this.#secrets);
    });
  }
}

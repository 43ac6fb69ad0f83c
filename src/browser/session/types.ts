import type { AuditEvent, OnAudit } from '../../core/audit.js';
import type { FrameMode } from '../../text/index.js';
import type { BrowserControl } from '../controls/types.js';
import type { GuardProxyOptions, ProxyAuditEvent } from '../proxy/options.js';

/** A step that is about to be taken. Typed text and the paths of URLs are left out, since they may hold secrets. */
export interface BrowserStepEvent extends AuditEvent {
  /** What happened. */
  type: 'browser.step';
  /** The method that was called. */
  action:
    | 'goto'
    | 'read'
    | 'controls'
    | 'click'
    | 'type'
    | 'scroll'
    | 'screenshot'
    | 'back'
    | 'hover'
    | 'press'
    | 'fill'
    | 'upload'
    | 'answerDialog'
    | 'tabs'
    | 'switchTab'
    | 'closeTab';
  /** The step's number, from 1. */
  step: number;
  /** The host and port that are asked for, or else those of the page in front, or ''. */
  host: string;
}

/** What a session tells its audit log. */
export type BrowserAuditEvent = (BrowserStepEvent | ProxyAuditEvent) & {
  /** The conversation that the session belongs to. */
  conversationId: string;
};

/** The options of {@link openBrowserSession}: those of the proxy, and the session's own limits. */
export interface BrowserSessionOptions extends Omit<GuardProxyOptions, 'onAudit'> {
  /** The conversation that the session belongs to: give the gate the same id. Default: a random id. */
  conversationId?: string | undefined;
  /** How many calls the session takes, refused ones included. Default: 200. */
  maxSteps?: number | undefined;
  /** The session closes itself this many milliseconds after its last step. Default: 600,000. */
  idleMs?: number | undefined;
  /** How long one step may take, in milliseconds. Default: 30,000. */
  timeoutMs?: number | undefined;
  /** Told of each step, and of each request that is refused. */
  onAudit?: OnAudit<BrowserAuditEvent> | undefined;
}

/** What every step takes. */
export interface BrowserStepOptions {
  /** Cancels the step. */
  signal?: AbortSignal | undefined;
}

/** The options of `read` and `controls`. */
export interface BrowserReadOptions extends BrowserStepOptions {
  /** The most UTF-16 units, frame included. Default: 50,000. */
  maxChars?: number | undefined;
  /** Where to go on: the `nextOffset` of the last call. It continues the same look at the page. */
  offset?: number | undefined;
  /** How the text is set apart. Default: `'delimit'`. */
  mode?: FrameMode | undefined;
}

/** The options of `goto` and `back`. */
export interface BrowserNavigationOptions extends BrowserStepOptions {
  /** A host, with its port if that is not the usual one. The step fails before the tab goes to any other. */
  onlyHost?: string | undefined;
}

/** The options of the steps that act on a page. */
export interface BrowserActionOptions extends BrowserNavigationOptions {
  /** From `describe` of the same controls, or from the dialog. The step is refused if they have changed since. */
  fingerprint?: string | undefined;
}

/** The options of `answerDialog`. */
export interface BrowserAnswerOptions extends BrowserActionOptions {
  /** What to enter into a `prompt`. Default: what it proposes. */
  text?: string | undefined;
}

/** One entry of `fill`. */
export interface BrowserField {
  /** The `ref` of a control, or a CSS selector. */
  control: number | string;
  /** The new text, the label of a choice, or `'true'` or `'false'` for a check box. */
  text: string;
}

/** A file for `upload`. */
export interface BrowserFile {
  /** The name that the site is told. Its ending decides the media type. */
  name: string;
  /** The contents. */
  bytes: Uint8Array;
}

/** A `confirm` or `prompt` that waits for an answer. */
export interface BrowserDialog {
  /** A `prompt` also takes text. */
  type: 'confirm' | 'prompt';
  /** The start of its text. These are the page's words, and are not framed. */
  message: string;
  /** The origin of the page that shows it. */
  origin: string;
  /** Stands for this one showing of the dialog. */
  fingerprint: string;
}

/** An open tab. */
export interface BrowserTab {
  /** The number to give `switchTab` or `closeTab`. */
  id: number;
  /** The origin of its page. */
  origin: string;
  /** The start of its title. These are the page's words, and are not framed. */
  title: string;
  /** Whether it is the one that steps act on. */
  isInFront: boolean;
}

/** The options of `type` and `fill`. */
export interface BrowserTypeOptions extends BrowserActionOptions {
  /** Whether to press Enter afterwards. Default: false. */
  submit?: boolean | undefined;
}

/** The options of `screenshot`. */
export interface BrowserScreenshotOptions extends BrowserStepOptions {
  /** Whether to take the page from its top, down to 8,000 pixels, instead of the window. Default: false. */
  fullPage?: boolean | undefined;
}

/** Where a step has left the session. */
export interface BrowserLocation {
  /** The address of the page in front. The site chooses it, so it is not for the model. */
  url: string;
}

/** The result of a step that acts on a page. */
export interface BrowserActionResult extends BrowserLocation {
  /** The dialog that the step opened, which now waits for `answerDialog`. */
  dialog?: BrowserDialog | undefined;
  /** The start of the text of an `alert` that the step opened, which has been closed. It is not framed. */
  alert?: string | undefined;
  /** Set if the step opened a tab, which is now in front. */
  openedTab?: boolean | undefined;
}

/** The result of `goto`. */
export interface BrowserNavigation extends BrowserLocation {
  /** The HTTP status, or undefined if only the fragment changed. */
  status: number | undefined;
}

/** Text from a page. */
export interface BrowserText extends BrowserLocation {
  /** The framed text: all that the model should get. */
  content: string;
  /** Whether some was left out. */
  truncated: boolean;
  /** The `offset` that continues the text, if there is more. */
  nextOffset: number | undefined;
}

/** The result of `controls`. */
export interface BrowserControls extends BrowserText {
  /** Every control, for the host's own code. `content` lists one page of them. */
  controls: BrowserControl[];
}

import { CordonError, type CordonErrorOptions } from '../core/errors.js';

// What a page or the browser said goes in `cause`, never in these texts: it may hold addresses or a stranger's prose.
const FAILURES = {
  tooManyConnections: [
    'too_many_connections',
    'Too many connections are open. Try again later.',
    'Raise maxConnections.',
  ],
  unsupported: [
    'browser_unsupported',
    'The browser could not be checked, so it cannot be used. Tell the user.',
    'Pass a running Chromium. Firefox and WebKit lack the DevTools protocol.',
  ],
  bypassed: [
    'proxy_bypassed',
    "The browser's traffic does not pass the guard, so it cannot be used. Tell the user.",
    "The browser must run on this machine, and no flag, extension or enterprise policy may override a context's proxy.",
  ],
  closed: ['browser_closed', 'The browser session has ended. Tell the user.', 'The session or its browser was closed.'],
  idle: ['browser_closed', 'The browser session has ended because it was idle. Tell the user.', 'Raise idleMs.'],
  stepLimit: [
    'step_limit',
    'The browser session has used all its steps. Answer with what you have.',
    'Raise maxSteps.',
  ],
  otherConversation: [
    'other_conversation',
    'This browser session belongs to another conversation. Tell the user.',
    'Open a session, and make its tools, for each conversation.',
  ],
  timeout: ['timeout', 'The page took too long. Open it again, or use another URL.', 'Raise timeoutMs.'],
  broken: [
    'browser_failed',
    'The page changed or crashed during this step. Try again, or open another URL.',
    'See cause.',
  ],
  noPage: [
    'no_page',
    'No page is open. Go to a URL first.',
    'Call goto first. A step that times out, or is cancelled while it acts, closes its page.',
  ],
  navigation: [
    'navigation_failed',
    'The page could not be loaded. Use another URL.',
    "See cause for the browser's reason.",
  ],
  password: [
    'navigation_failed',
    'The site asks for a password before it shows the page. Use another URL.',
    'It answered 401 with HTTP authentication, and a session has no credentials.',
  ],
  download: [
    'download_refused',
    'This leads to a file, not a page, and downloads are off. Use another URL.',
    'No option allows downloads. Fetch the file with safeFetch.',
  ],
  noControl: [
    'control_not_found',
    'There is no such control on the page now. List the controls again.',
    'A number holds until the next list or navigation. A selector must match in the top document.',
  ],
  covered: [
    'control_not_usable',
    'The control is hidden, or something covers it. Close any dialog, then list the controls again.',
    'A click at its centre would land on another element.',
  ],
  disabled: ['control_not_usable', 'The control is disabled. Use another.', 'It has the disabled attribute.'],
  wantsFile: [
    'control_not_usable',
    'The control asks for a file. Upload one if you have a tool for that, or else tell the user.',
    'Give browserTools a workspace, or call upload.',
  ],
  takesNoFile: [
    'control_not_usable',
    'The control was clicked, but it did not ask for a file. Use another.',
    'No file chooser opened.',
  ],
  notCheckable: [
    'control_not_usable',
    'A check box, switch or radio button takes the text "true" or "false".',
    'To turn a radio button off, turn another on.',
  ],
  notFocusable: [
    'control_not_usable',
    'The control does not take keys. Click it instead.',
    'It cannot have the focus, or gave it away.',
  ],
  changed: [
    'control_changed',
    'The page or the control has changed since this step was approved. List the controls again.',
    "Its site, label, row, link, form or the form's values no longer matches the fingerprint.",
  ],
  fileChanged: [
    'control_changed',
    'The file has changed since this upload was approved. Repeat the call.',
    'Its bytes no longer match the fingerprint.',
  ],
  leftHost: [
    'host_not_approved',
    'The page tried to go on to another site, which the approval does not cover. Anything before that has been done. To follow it, repeat the call, and the user will be asked.',
    'The step ran under an approval for one host.',
  ],
  dialogOpen: [
    'dialog_open',
    'The page is waiting for an answer to its dialog. Answer that first.',
    'Call answerDialog. Any other step dismisses the dialog.',
  ],
  noDialog: ['no_dialog', 'No dialog is waiting for an answer. Read the page.', 'Any other step dismisses a dialog.'],
  noHistory: [
    'no_page',
    'This tab has no earlier page. Go to a URL, or switch tabs.',
    'It is at the start of its history.',
  ],
  noTab: ['no_page', 'There is no such tab. List the tabs again.', 'The tab has closed, or never existed.'],
  notEditable: [
    'control_not_usable',
    'The control does not take this text. Use a text box, or another format.',
    'It is read-only, not a field, or gave the focus away.',
  ],
  noChoice: [
    'control_not_usable',
    'The list has no such choice. Click it, then list the controls to see its choices.',
    "The text must equal an option's label.",
  ],
  urlOrBack: ['invalid_arguments', 'Give either url or back.', 'The model gave both, or neither.'],
  refOrFields: ['invalid_arguments', 'Give either ref and text, or fields.', 'The model gave both, or neither.'],
  keyNeedsRef: ['invalid_arguments', 'Give the ref of the control to press this key on.', 'Only Escape needs none.'],
  transcription: [
    'transcription_failed',
    'The picture of the page could not be read. Tell the user.',
    'transcribe threw, or did not return a string. See cause.',
  ],
} as const;

export type Failure = keyof typeof FAILURES;

export function failure(reason: Failure, details: Omit<CordonErrorOptions, 'hint'> = {}): CordonError {
  const [code, message, hint] = FAILURES[reason];
  return new CordonError(code, message, { ...details, hint });
}

/** Puts a sentence before a refusal, to say how much of the step was done. */
export function partlyDone(progress: string, error: unknown): unknown {
  if (!(error instanceof CordonError)) return error;
  return new CordonError(error.code, `${progress} ${error.message}`, { hint: error.hint, cause: error });
}

/** Whether Playwright failed because the page had gone, which it may say before the page's `close` event. */
export function isPageClosed(error: unknown): boolean {
  return error instanceof Error && /Target .*closed/.test(error.message);
}

import { setTimeout as sleep } from 'node:timers/promises';
import { callOn, type Handle } from '../devtools.js';
import { failure, type Failure } from '../failures.js';
import type { FileChooser } from '../playwright.js';
import { AIM, FOCUS, PASTE, PREPARE, type Preparation } from './act-scripts.js';
import type { BrowserKey } from './keys.js';
import { VIEWPORT } from './start.js';
import { within, type Tab } from './tab.js';
import type { BrowserFile } from './types.js';

type Point = [x: number, y: number];

/** A control may still be scrolling or sliding into place. */
const AIM_ATTEMPTS = 20;
const AIM_PAUSE_MS = 30;
const SCROLL_PAUSE_MS = 100;
/** Editors learn of a new selection from an event that comes with the next frame. */
const SELECTION_PAUSE_MS = 50;
const FILE_CHOOSER_MS = 3_000;

/** What every use of a control is given. */
export interface Input {
  tab: Tab;
  signal: AbortSignal;
  /** Throws if a control is no longer what was approved. It is called last before each click or key that could commit. */
  verify(handle: Handle, isEnter: boolean): Promise<void>;
}

/** The first element of the top document that matches a CSS selector. */
export async function select(tab: Tab, selector: string): Promise<Handle> {
  const { target } = tab;
  try {
    const [{ root }, world] = await Promise.all([
      target.send<{ root: { nodeId: number } }>('DOM.getDocument', { depth: 0 }),
      tab.world(),
    ]);
    const found = await target.send<{ nodeId: number }>('DOM.querySelector', { nodeId: root.nodeId, selector });
    const { node } = await target.send<{ node: { backendNodeId: number } }>('DOM.describeNode', found);
    return { world, backendNodeId: node.backendNodeId };
  } catch (cause) {
    throw failure('noControl', { cause });
  }
}

/** Where in the window a click lands on the element, through each frame around it. */
async function locate(handle: Handle, forUpload: boolean, inner: Point | null = null): Promise<Point | Failure> {
  const point = await callOn<Point | Failure>(handle, AIM, inner, forUpload);
  const { owner } = handle.world;
  return typeof point === 'string' || !owner ? point : locate(owner, false, point);
}

/** Scrolls to a control, and waits until nothing covers it. */
async function reach(handle: Handle, signal: AbortSignal, forUpload: boolean = false): Promise<Point> {
  for (let attempt = 1; ; attempt++) {
    const point = await locate(handle, forUpload);
    if (typeof point !== 'string') return point;
    if (point === 'noControl' || point === 'wantsFile' || attempt === AIM_ATTEMPTS) throw failure(point);
    await sleep(AIM_PAUSE_MS, undefined, { signal });
  }
}

/** Turns the wheel in the middle of the window, a window at a time, so that the page sees each part go by. */
export async function scroll({ page }: Tab, windows: number, signal: AbortSignal): Promise<void> {
  await page.mouse.move(VIEWPORT.width / 2, VIEWPORT.height / 2);
  for (let turn = 0; turn < Math.abs(windows); turn++) {
    await page.mouse.wheel(0, Math.sign(windows) * VIEWPORT.height);
    await sleep(SCROLL_PAUSE_MS, undefined, { signal });
  }
}

/** Moves the pointer onto a control, and follows it until it rests. One that never does is taken where it last was. */
export async function hover({ tab, signal }: Input, handle: Handle, forUpload: boolean = false): Promise<Point> {
  let point = await reach(handle, signal, forUpload);
  for (let attempt = 0; attempt < AIM_ATTEMPTS; attempt++) {
    // After a scroll, the browser needs a moment to learn which frame lies under the pointer.
    if (attempt > 0 || tab.hasFrames) await sleep(AIM_PAUSE_MS, undefined, { signal });
    await tab.page.mouse.move(...point);
    // The pointer's arrival may move the control, or bring something else over it.
    const before = point;
    point = await reach(handle, signal, forUpload);
    if (String(point) === String(before)) break;
  }
  return point;
}

export async function click(input: Input, handle: Handle, forUpload: boolean = false): Promise<void> {
  const point = await hover(input, handle, forUpload);
  await input.verify(handle, false);
  input.signal.throwIfAborted();
  await input.tab.page.mouse.click(...point);
}

export async function press(input: Input, key: BrowserKey, handle: Handle | undefined): Promise<void> {
  if (handle) await reach(handle, input.signal);
  await sendKey(input, key, handle);
}

export function focus(handle: Handle): Promise<boolean> {
  return callOn<boolean>(handle, FOCUS);
}

export async function sendKey(input: Input, key: BrowserKey, handle: Handle | undefined): Promise<void> {
  if (handle) {
    // The key must reach the control that was named, and not one that the page has focused instead.
    if (!(await focus(handle))) throw failure('notFocusable');
    await input.verify(handle, key === 'Enter');
  }
  input.signal.throwIfAborted();
  await input.tab.page.keyboard.press(key);
}

export async function type(input: Input, handle: Handle, text: string, isSecret: boolean): Promise<void> {
  const { keyboard } = input.tab.page;
  await reach(handle, input.signal);
  const next = await callOn<Preparation | Failure>(handle, PREPARE, text, isSecret);
  input.signal.throwIfAborted();
  if (next === 'done') return;
  if (next === 'click') return click(input, handle);
  const isEditor = next === 'richEditor' || next === 'codeEditor';
  if (next !== 'input' && next !== 'textArea' && !isEditor) throw failure(next);

  if (next === 'codeEditor') await keyboard.press('ControlOrMeta+a');
  if (isEditor) await sleep(SELECTION_PAUSE_MS, undefined, { signal: input.signal });
  const lines = text.split(/\r\n?|\n/);
  // An editor may drop the line ends of inserted text, and indents or sends on Enter. Pasted text it takes as it is.
  if (isEditor && lines.length > 1 && (await callOn<boolean>(handle, PASTE, text))) return;
  // In a field of one line, Chromium takes an inserted line end for Enter, and sends the form.
  const whole = next === 'input' ? lines.filter(Boolean).join(' ') : text;
  for (const [index, line] of (next === 'richEditor' ? lines : [whole]).entries()) {
    input.signal.throwIfAborted();
    if (index > 0) await keyboard.press('Shift+Enter');
    if (line) await keyboard.insertText(line);
  }
  // Inserting sends no key events, and some pages filter or validate on those alone.
  await keyboard.press(whole ? 'Shift' : 'Delete');
}

export async function upload(input: Input, handle: Handle, { name, bytes }: BrowserFile): Promise<void> {
  const opened = new Promise<FileChooser>((resolve) => (input.tab.onFileChooser = resolve));
  await click(input, handle, true);
  const chooser = await within(FILE_CHOOSER_MS, opened);
  if (!chooser) throw failure('takesNoFile');
  input.signal.throwIfAborted();
  // Given no media type, Playwright takes it from the name.
  await chooser.setFiles({ name, mimeType: '', buffer: Buffer.from(bytes) });
}

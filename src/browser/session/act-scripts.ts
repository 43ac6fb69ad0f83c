// These run in an isolated world, like those of read/page-scripts.ts. Where one gives up, it returns a failure's name.
import { SECRET_FIELDS } from '../read/page-scripts.js';

/** The point in the frame's viewport at which a click reaches the element. For a frame element, `inner` is in that frame. */
export const AIM = `function (element, inner, forUpload) {
  if (!element.isConnected) return 'noControl';
  if (element.matches(':disabled')) return 'disabled';
  if (element.matches('input[type=file]') && !forUpload) return 'wantsFile';
  const root = element.getRootNode();
  const reaches = ([x, y]) => {
    const hit = root.elementFromPoint(x, y);
    if (!hit) return false;
    if (forUpload && hit.matches('input[type=file]')) return true;
    // A row or card that can be clicked may hold a button of its own, which does something else.
    const other = hit.closest('a[href], button, input, select, [role=button]');
    const isOwn = other === element.control || other?.textContent.trim() === element.textContent.trim();
    if (other && other !== element && element.contains(other) && !isOwn) return false;
    const slotted = [...element.querySelectorAll('slot')].flatMap((slot) => slot.assignedNodes({ flatten: true }));
    const isSlotted = slotted.some((node) => node.contains(hit) || hit === root.host);
    return element.contains(hit) || isSlotted || hit.closest('label')?.control === element;
  };
  if (inner) {
    const { left, top, width } = element.getBoundingClientRect();
    const { paddingLeft, paddingTop } = getComputedStyle(element);
    const scale = width / element.offsetWidth;
    const x = left + (element.clientLeft + parseFloat(paddingLeft) + inner[0]) * scale;
    const y = top + (element.clientTop + parseFloat(paddingTop) + inner[1]) * scale;
    if (reaches([x, y])) return [x, y];
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    return 'covered';
  }
  const find = () => [0.5, 0.15, 0.85]
    .flatMap((share) => [...element.getClientRects()].map((rect) => [rect.x + rect.width * share, rect.y + rect.height / 2]))
    .find(reaches);
  // In a frame, a point that is in view here may be out of view in the page.
  if (window !== top || !find()) element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  return find() ?? 'covered';
}`;

/** The element that takes a control's keys: a label's field, or the hidden text area of a code editor. */
const KEY_TARGET = `control instanceof HTMLLabelElement
    ? control.control
    : control.isContentEditable ? control : (control.querySelector('textarea') ?? control)`;

/** What {@link PREPARE} leaves to be done: nothing, a click, or typing into one of four kinds of field. */
export type Preparation = 'done' | 'click' | 'input' | 'textArea' | 'richEditor' | 'codeEditor';

/** Makes a field ready to have its text replaced. Lists and pickers take no typed text, so they are set here. */
export const PREPARE = `function (control, text, isSecret) {
  const element = ${KEY_TARGET};
  if (element?.matches('input:is([type=checkbox], [type=radio]), [aria-checked]')) {
    if (!/^(true|false)$/i.test(text)) return 'notCheckable';
    const isOn = element.checked ?? element.ariaChecked === 'true';
    if (String(isOn) === text.toLowerCase()) return 'done';
    return isOn && element.matches('[type=radio], [role=radio]') ? 'notCheckable' : 'click';
  }
  const announce = () => {
    for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    return 'done';
  };
  if (element instanceof HTMLSelectElement) {
    const plain = (label) => label.trim().toLowerCase();
    const option = [...element.options].find((option) => !option.disabled && plain(option.label) === plain(text));
    if (!option) return 'noChoice';
    // Losing the focus closes the list, if it is open.
    element.blur();
    element.focus();
    option.selected = true;
    return announce();
  }
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  if (isField ? element.readOnly : !element?.isContentEditable) return 'notEditable';
  if (isField && /^(button|file|image|reset|submit)$/.test(element.type)) return 'notEditable';
  if (isSecret) ${SECRET_FIELDS}.add(element);
  else ${SECRET_FIELDS}.delete(element);
  element.focus();
  const focused = element.getRootNode().activeElement;
  // A block of a rich editor gives the focus to the editor around it.
  if (focused !== element && !(focused?.isContentEditable && focused.contains(element))) return 'notEditable';
  if (isField && /^(color|date|datetime-local|month|range|time|week)$/.test(element.type)) {
    const before = element.value;
    element.value = text;
    if (element.value === text.toLowerCase() || element.value === text) return announce();
    element.value = before;
    return 'notEditable';
  }
  if (isField && element !== control && element !== control.control) return 'codeEditor';
  if (isField) element.select();
  else getSelection().selectAllChildren(element);
  return element instanceof HTMLInputElement ? 'input' : isField ? 'textArea' : 'richEditor';
}`;

/** Offers text to the focused editor as if it were pasted, with no use of the clipboard. Returns whether it was taken. */
export const PASTE = `function (control, text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  return !(${KEY_TARGET}).dispatchEvent(event);
}`;

/** Gives a control the focus, and returns whether it has kept it. */
export const FOCUS = `function (control) {
  const element = ${KEY_TARGET};
  element?.focus();
  return Boolean(element) && element.getRootNode().activeElement === element;
}`;

export interface Activity {
  /** Whether the page has started something that ends later since it was last asked. True the first time. */
  isRecent: boolean;
  /** Whether it has ever done so, which means that more content may come. */
  mayDrawMore: boolean;
}

/**
 * Returns the page's {@link Activity}. Timers, frame callbacks and idle callbacks are numbered from 1 across all worlds
 * of a document, so the numbers that this script gets tell how many the page has asked for, with no hook in the page.
 */
export const FIND_ACTIVITY = `function () {
  const state = (globalThis[Symbol.for('activity')] ??= { own: 0, seen: undefined });
  if (state.seen === undefined) window.navigation?.addEventListener('navigate', () => (state.seen = -1));
  const nothing = () => {};
  const [timer, frame, idle] = [setTimeout(nothing), requestAnimationFrame(nothing), requestIdleCallback(nothing)];
  clearTimeout(timer);
  cancelAnimationFrame(frame);
  cancelIdleCallback(idle);
  state.own += 3;
  const before = state.seen;
  state.seen = timer + frame + idle - state.own;
  const isAnimated = document.getAnimations().some(({ playState }) => playState === 'running');
  return { isRecent: isAnimated || state.seen !== before, mayDrawMore: isAnimated || state.seen > 0 };
}`;

/** Whether the window shows something that says it is busy, or that turns without end. */
export const SHOWS_SPINNER = `function () {
  const turns = ({ effect, playState }) =>
    playState === 'running' &&
    effect.getTiming().iterations === Infinity &&
    effect.getKeyframes().some(({ transform = '', rotate }) => rotate || transform.includes('rotate'));
  return [
    ...document.querySelectorAll('[aria-busy=true], svg:has(animateTransform[type=rotate][repeatCount=indefinite])'),
    ...document.getAnimations().filter(turns).map(({ effect }) => effect.target),
  ].some((element) => {
    const { top, bottom } = Element.prototype.getBoundingClientRect.call(element);
    const isShown = Element.prototype.checkVisibility.call(element, { opacityProperty: true, visibilityProperty: true });
    return isShown && bottom > 0 && top < innerHeight;
  });
}`;

// These functions run inside the page. Playwright sends their source text, so they may use nothing from outside
// themselves, and they name no inner function: a bundler that keeps names would wrap it in a helper.
import type { ActionOutcome, DriverTarget, PageSnapshot } from './driver.js';

/** What the latest snapshot saw, by element number. */
interface Seen {
  url: string;
  live: Element[];
  /** Exact copies, to compare with. */
  copies: Element[];
  /** The elements of the snapshot, the root first. */
  marks: Element[];
}

export interface Action extends DriverTarget {
  /** What to type. Without it, the action is a click. */
  text?: string;
}

/** Copies the page with what the browser shows written into the markup, and remembers what it saw. */
export function readInPage(refAttribute: string, page: Document = document): PageSnapshot | null {
  const view = page.defaultView;
  if (!view || page.readyState === 'loading') return null;
  // Until its stylesheets have come, a page seems to show what they hide, such as its thanks for an order.
  const links = page.querySelectorAll<HTMLLinkElement>(
    'link[rel="stylesheet"][href]:not([href=""], [disabled]):is([type="text/css" i], :not([type]))',
  );
  const isAwaited = ({ sheet, href, media }: HTMLLinkElement): boolean =>
    !sheet &&
    URL.canParse(href) &&
    view.matchMedia(media).matches &&
    // One that has come and was rejected never gets a sheet.
    view.performance.getEntriesByName(href).length === 0;
  if (page.readyState !== 'complete' && [...links].some(isAwaited)) return null;
  // In a document without a window, copies load no image and run no script.
  const inert = page.implementation.createHTMLDocument('');
  const untouched = inert.importNode(page.documentElement, true);
  const marked = inert.importNode(page.documentElement, true);
  const [live, copies, marks] = [page.documentElement, untouched, marked].map((root) => [
    root,
    ...root.querySelectorAll('*'),
  ]) as [Element[], Element[], Element[]];

  inert.documentElement.replaceWith(marked);

  const gone = new Set<Element | null>();
  live.forEach((element, index) => {
    const mark = marks[index]!;
    mark.setAttribute(refAttribute, String(index));
    mark.removeAttribute(`${refAttribute}-form`);
    if (/^(?:script|style|noscript|template)$/.test(element.localName)) mark.innerHTML = '';
    if (gone.has(element.parentElement)) return void gone.add(element);

    const style = view.getComputedStyle(element);
    let hidden = style.display === 'none' || style.opacity === '0';
    if (!hidden && style.display !== 'contents' && index > 0 && element !== page.body) {
      const box = element.getBoundingClientRect();
      const clipped =
        (box.height <= 1 && style.overflowY !== 'visible') || (box.width <= 1 && style.overflowX !== 'visible');
      const parked =
        style.position !== 'static' && box.width > 0 && box.right + view.scrollX <= 0 && style.direction === 'ltr';
      hidden = clipped || parked || (style.position === 'fixed' && box.left >= view.innerWidth);
    }
    if (hidden) gone.add(element);
    const struck = style.textDecorationLine.includes('line-through') ? ';text-decoration:line-through' : '';
    mark.removeAttribute('hidden');
    mark.setAttribute(
      'style',
      hidden ? 'display:none' : `visibility:${style.visibility};font-size:${style.fontSize}${struck}`,
    );
  });

  // A parser would drop the inner form's start tag, and take its end tag for the outer form's.
  for (const form of marked.querySelectorAll('form form')) {
    const standIn = inert.createElement('div');
    for (const attribute of form.attributes) standIn.setAttributeNode(attribute.cloneNode() as Attr);
    standIn.setAttribute(`${refAttribute}-form`, '');
    standIn.append(...form.childNodes);
    form.replaceWith(standIn);
    marks[Number(standIn.getAttribute(refAttribute))] = standIn;
  }

  const seen: Seen = { url: page.URL, live, copies, marks };
  Reflect.set(view, Symbol.for(refAttribute), seen);
  return { url: page.URL, html: `<!doctype html>${marked.outerHTML}` };
}

/** Checks and acts in one task, so that no script of the page can run between the two. */
export function actInPage([refAttribute, action]: readonly [string, Action], page: Document = document): ActionOutcome {
  const view = page.defaultView;
  const seen = view && (Reflect.get(view, Symbol.for(refAttribute)) as Seen | undefined);
  if (!view || !seen || seen.url !== page.URL) return 'changed';
  const [element, ...forms] = [action.selector, ...action.forms].map(
    (selector) => seen.live[seen.marks.indexOf(seen.marks[0]!.querySelector(selector)!)],
  );
  if (
    !(element instanceof view.HTMLElement || element instanceof view.SVGElement) ||
    !element.isConnected ||
    element.matches(':disabled, [aria-disabled="true"]')
  )
    return 'changed';

  // The verdict rested on the control, on what labels it and on the form that it may submit.
  const labels = (element.getAttribute('aria-labelledby') ?? '').split(/\s+/).map((id) => page.getElementById(id));
  const relied = [element, element.parentElement?.closest('a, button, label, [role="button"]'), ...labels, ...forms];
  for (const part of relied) {
    if (part && !part.isEqualNode(seen.copies[seen.live.indexOf(part)] ?? null)) return 'changed';
  }

  let outcome: ActionOutcome = 'done';
  const guard = {
    handleEvent(event: Event): void {
      if (forms.includes(event.target as Element)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      outcome = 'blocked';
    },
  };
  // `form.submit()` fires no event, so it is replaced for as long as the action lasts.
  const { prototype } = view.HTMLFormElement;
  const original = Object.getOwnPropertyDescriptor(prototype, 'submit')!;
  prototype.submit = function (this: HTMLFormElement) {
    if (forms.includes(this)) Reflect.apply(original.value, this, []);
    else outcome = 'blocked';
  };
  view.addEventListener('submit', guard, true);
  try {
    // An icon has no `click` method.
    if (action.text === undefined && element instanceof view.SVGElement) {
      element.dispatchEvent(new view.MouseEvent('click', { bubbles: true, cancelable: true, composed: true }));
    } else if (action.text === undefined) (element as HTMLElement).click();
    else if (element.matches(':read-only')) return 'changed';
    else {
      element.focus();
      // React ignores a value that is set through the element's own property.
      Reflect.set(Object.getPrototypeOf(element), 'value', action.text, element);
      element.dispatchEvent(
        new view.InputEvent('input', { bubbles: true, inputType: 'insertText', data: action.text }),
      );
      element.dispatchEvent(new view.Event('change', { bubbles: true }));
    }
  } finally {
    view.removeEventListener('submit', guard, true);
    Object.defineProperty(prototype, 'submit', original);
  }
  return outcome;
}

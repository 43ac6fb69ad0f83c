import { callOn, type Handle } from '../devtools.js';

/** What the markup says of a control and its form. None of it is shown to the model, since it need not be visible. */
export interface ControlMarkup {
  /** The origin of its document. One that has no address has that of the nearest frame around it. */
  origin: string;
  /** Its text, hidden or not, and the names that its attributes give it. Empty for a field. */
  texts: string[];
  /** What a field's attributes and labels call it. */
  fieldNames: string;
  /** Whether it is a text area or an editor, where "code" means source code. */
  isMultiline: boolean;
  /** Whether it hides what is typed, or takes one character of a code. */
  isMasked: boolean;
  /** The address of the link that it is, or is in. */
  href: string;
  /** Whether a click on it sends its form. */
  submits: boolean;
  /** The text of the dialog around it, if that is short enough to be a question. */
  dialogText: string;
  /** The labels of the buttons that Enter in it may press, by the form's rules or by a script. */
  enterButtons: string[];
  /** What an arrow key can choose: the options of a list, or the radio buttons of a group. */
  alternatives: string[];
  form: FormMarkup | null;
}

export interface FormMarkup {
  /** Its heading, or else the labels of its first fields. */
  name: string;
  /** The address that it is sent to. */
  action: string;
  method: string;
  /** The label of the button that Enter presses. */
  defaultButton: string;
  /** What its fields are called. */
  fieldNames: string;
  /** What is chosen in its lists and radio buttons, such as a bulk action. */
  choices: string[];
  /** What it tells the server to do, as with `_method=DELETE` or the name of its button. */
  commands: string[];
  /** What its hidden fields hold, apart from tokens, which a page renews by itself. */
  hiddenValues: string[];
  /** What its other fields hold. These may be secrets. */
  values: string[];
}

/** Runs in an isolated world. A form's fields hide its own properties there too, so those come from its prototype. */
const READ_MARKUP = `function (control) {
  const element = (control instanceof HTMLLabelElement && control.control) || control;
  const cut = (text, length = 200) => (text ?? '').replace(/\\s+/g, ' ').trim().slice(0, length);
  const attributes = (node, names) => names.map((name) => cut(node.getAttribute(name)));
  const isButton = (node) => node.matches('button, input:is([type=submit], [type=image], [type=button])');
  const isSubmit = (node) => isButton(node) && /^(submit|image)$/.test(node.type);
  const isField = (node) => !isButton(node) && (node.matches('input, textarea, select') || node.isContentEditable);
  const textsOf = (node) => [
    cut(node instanceof HTMLInputElement ? node.value : node.textContent),
    ...attributes(node, ['aria-label', 'title', 'alt', 'data-method', 'data-turbo-method']),
    isButton(node) && cut(node.querySelector('img[alt]')?.alt),
  ].filter(Boolean);
  const labelOf = (node) => cut(node.labels?.[0]?.firstChild?.textContent) || cut(node.labels?.[0]?.innerText);
  const namesOf = (node) =>
    [labelOf(node), ...attributes(node, ['autocomplete', 'name', 'id', 'placeholder', 'aria-label'])].join(' ');

  const button = element.closest('button') ?? element;
  const form = button.form ?? element.closest('form');
  const all = [...element.getRootNode().querySelectorAll('button, input, select, textarea')].filter((node) => node.form === form);
  const describeForm = () => {
    const get = (name) => Reflect.get(HTMLFormElement.prototype, name, form);
    const fields = all.filter((node) => isField(node) && node.type !== 'hidden');
    const hidden = all.filter((node) => node.type === 'hidden');
    const valueOf = (field) => JSON.stringify([field.name, field.value.slice(0, 10000), field.checked]);
    const chosenIn = (field) => (field.type === 'radio' ? field.checked && labelOf(field) : cut(field.selectedOptions?.[0]?.label));
    const submitter = isSubmit(button) ? button : all.find(isSubmit);
    const headings = 'legend, h1, h2, h3, h4, h5, h6';
    const before = get('previousElementSibling');
    const heading = get('querySelector').call(form, headings) ?? (before?.matches(headings) ? before : null);
    const labels = fields.slice(0, 3).map((field) => labelOf(field) || field.placeholder).filter(Boolean);
    return {
      name: cut(heading?.innerText || get('ariaLabel') || labels.join(', ') || get('name') || get('id')),
      action: submitter?.hasAttribute('formaction') ? submitter.formAction : get('action'),
      method: submitter?.formMethod || get('method'),
      defaultButton: all.filter(isSubmit).slice(0, 1).flatMap(textsOf)[0] ?? '',
      fieldNames: fields.slice(0, 100).map(namesOf).join(' '),
      choices: fields.map(chosenIn).filter(Boolean).slice(0, 100),
      commands: [
        ...(submitter ? attributes(submitter, ['name', 'value']) : []),
        ...hidden.filter(({ name }) => /^_?(method|action|intent|op|do|cmd|task)$/i.test(name)).map(({ value }) => cut(value)),
      ],
      hiddenValues: hidden.filter(({ name }) => !/token|nonce|[cx]srf|captcha|turnstile|time|fingerprint/i.test(name)).map(valueOf),
      values: fields.map(valueOf),
    };
  };
  const findEnterButtons = () => {
    if (form) return all.some(isSubmit) ? [all.find(isSubmit)] : all.filter(isButton).slice(0, 100);
    // With no form, a script usually gives Enter to the next button, unless that belongs to an item of a list.
    let block = element.parentElement;
    while (block && !block.querySelector('button, [role=button]')) block = block.parentElement;
    const next = [...(block?.querySelectorAll('button, [role=button]') ?? [])].find(
      (node) => element.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    return next && (next.closest('li, tr, article')?.contains(element) ?? true) ? [next] : [];
  };
  const radios = element.type === 'radio' ? all.filter(({ type, name }) => type === 'radio' && name === element.name) : [];
  const dialogText = cut(element.closest('dialog, [role=dialog], [role=alertdialog], .modal')?.innerText, 400);
  const link = element.closest('a[href]');
  return {
    origin: [location.origin, origin, ...location.ancestorOrigins].find((other) => other !== 'null') ?? 'null',
    texts: isField(element) || element.querySelector('textarea') ? [] : textsOf(button),
    fieldNames: isField(element) && !/^(checkbox|radio)$/.test(element.type) ? namesOf(element) : '',
    isMultiline: !(element instanceof HTMLInputElement),
    isMasked: element.type === 'password' || getComputedStyle(element).webkitTextSecurity !== 'none' || element.maxLength === 1,
    href: link ? (URL.parse(link.getAttribute('href'), link.baseURI)?.href ?? '') : '',
    submits: Boolean(form) && isSubmit(button),
    dialogText: dialogText.length < 400 ? dialogText : '',
    enterButtons: findEnterButtons().flatMap(textsOf),
    alternatives: [...Array.from(element.options ?? [], ({ label }) => cut(label)), ...radios.map(labelOf)].slice(0, 300),
    form: form ? describeForm() : null,
  };
}`;

export function readMarkup(handle: Handle): Promise<ControlMarkup> {
  return callOn<ControlMarkup>(handle, READ_MARKUP);
}

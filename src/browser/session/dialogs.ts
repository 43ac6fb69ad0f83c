import type { TypedSecrets } from '../approval/secrets.js';
import { oneLine } from '../controls/boxes.js';
import { failure } from '../failures.js';
import type { Context, Dialog, Page } from '../playwright.js';
import type { BrowserDialog } from './types.js';

const MAX_MESSAGE_CHARS = 500;

/** Answers the dialogs of a session's pages. One that follows a click or a key is left open, for the caller to answer. */
export class Dialogs {
  /** The text of the latest `alert` since `expect` was called. */
  alert: string | undefined;
  #expected: { page: Page; onOpen: () => void } | undefined;
  #held: { dialog: Dialog; shown: BrowserDialog } | undefined;
  readonly #secrets: TypedSecrets;

  constructor(context: Context, secrets: TypedSecrets) {
    this.#secrets = secrets;
    context.on('dialog', (dialog) => this.#handle(dialog));
  }

  /** While a dialog is open its page runs no script, and answers no question about itself. */
  get open(): BrowserDialog | undefined {
    return this.#held?.dialog.page()?.isClosed() ? undefined : this.#held?.shown;
  }

  /** Leaves the page's next `confirm` or `prompt` open. */
  expect(page: Page, onOpen: () => void): void {
    this.alert = undefined;
    this.#expected = { page, onOpen };
  }

  stopExpecting(): void {
    this.#expected = undefined;
  }

  async answer(accept: boolean, text?: string): Promise<void> {
    if (!this.#held) throw failure('noDialog');
    const { dialog } = this.#held;
    this.#held = undefined;
    await (accept ? dialog.accept(text ?? dialog.defaultValue()) : dialog.dismiss());
  }

  async dismiss(): Promise<void> {
    this.stopExpecting();
    // It fails only if the page has gone, and the dialog with it.
    if (this.#held) await this.answer(false).catch(() => {});
  }

  #handle(dialog: Dialog): void {
    const type = dialog.type();
    const expected = this.#expected?.page === dialog.page() ? this.#expected : undefined;
    const message = oneLine(this.#secrets.redactPage(dialog.message()), MAX_MESSAGE_CHARS);
    if (expected && (type === 'confirm' || type === 'prompt')) {
      const { origin } = new URL(expected.page.url());
      this.#held = { dialog, shown: { type, message, origin, fingerprint: crypto.randomUUID() } };
      this.stopExpecting();
      expected.onOpen();
      return;
    }
    if (expected && type === 'alert') this.alert = message;
    (type === 'beforeunload' ? dialog.accept() : dialog.dismiss()).catch(() => {});
  }
}

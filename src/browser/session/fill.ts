import type { Described } from '../approval/describe.js';
import { readMarkup } from '../approval/markup.js';
import { isCardNumber, isSecretField, type TypedSecrets } from '../approval/secrets.js';
import type { Handle } from '../devtools.js';
import { partlyDone } from '../failures.js';
import { focus, sendKey, type, type Input } from './act.js';

export interface Entry {
  handle: Handle;
  text: string;
  /** What the person was shown of the field, if anyone was asked. */
  described: Described | undefined;
}

/** Types into each field in turn, and notes which of the texts are secrets. */
export async function fill(
  input: Input,
  entries: readonly Entry[],
  submit: boolean,
  secrets: TypedSecrets,
): Promise<void> {
  for (const [index, { handle, text, described }] of entries.entries()) {
    try {
      const isSecret =
        isCardNumber(text) || (described?.description.isSecret ?? isSecretField(await readMarkup(handle)));
      if (isSecret) secrets.add(text);
      // The suggestions of the field before may cover this one until the focus moves on.
      if (index > 0) await focus(handle);
      await type(input, handle, text, isSecret);
    } catch (error) {
      throw entries.length > 1 ? partlyDone(`Field ${index + 1} was not filled, nor any after it.`, error) : error;
    }
  }
  if (!submit) return;
  await sendKey(input, 'Enter', entries.at(-1)!.handle).catch((error: unknown) => {
    throw partlyDone('The text was typed, but Enter was not pressed.', error);
  });
}

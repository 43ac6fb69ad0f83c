import { escapeUnits } from '../text/internal.js';

/** Controls, format characters, blanks other than the space, and whatever else a font may draw as nothing. */
const UNSEEN = /(?![ \n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** JSON in which nothing hides: each unseen character is an escape, so it parses back to the same value. */
export function toVisibleJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(UNSEEN, escapeUnits);
}

/** Text in which nothing hides. Tabs and line breaks stay, since a diff needs them. */
export function escapeInvisible(text: string): string {
  return text.replace(UNSEEN, (character) => (character === '\t' ? character : escapeUnits(character)));
}

// Decides which controls always need a person's yes. A page chooses its own words, so this protects the user from a
// misled model on an honest site, and not from a site that lies.
import { ADVANCE, BUY, CHECKOUT, covers, fold, ORDER, PAYMENT } from '../../text/internal.js';
import type { ControlMarkup, FormMarkup } from './markup.js';
import type { BrowserConsequence } from './types.js';
import {
  CARD_FIELD,
  COMMIT,
  DECLINE,
  DELETE,
  DELETING_ADDRESS,
  ORDERING_ACTION,
  PAYING_ADDRESS,
  SPEND,
} from './words.js';

/** A link with more words is a headline, such as "The best kettles to buy this year". */
const MAX_COMMAND_WORDS = 5;
/** In such a link only the first words can be a command, as in "Yes, delete my account and its data". */
const LEADING_WORDS = 2;
const PRICE = /\p{Sc} ?\d|\d ?\p{Sc}/u;
/** Nothing, or a sign that stands as often for "delete" as for "close". */
const SAYS_NOTHING = /^[\s×✕✖✗❌xX]*$/u;

type Consequence = BrowserConsequence | undefined;

function splitCamelCase(name: string): string {
  return name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
}

/** The words of a label, or of a name in markup such as `cardNumber`. */
export function wordsOf(text: string): string {
  return `${fold(text)} ${fold(splitCamelCase(text))}`;
}

/** What a button with these words does. */
function consequenceOfWords(text: string): Consequence {
  const words = fold(text);
  if (DELETE.isIn(words) || text.includes('🗑')) return 'deletes';
  return [BUY, ORDER, PAYMENT, CHECKOUT, SPEND].some((list) => list.isIn(words)) ? 'pays' : undefined;
}

/** Most links and choices only lead somewhere: "Orders" opens a list, where "Place order" places one. */
export function consequenceOfLink(text: string): Consequence {
  const all = fold(text).split(' ');
  const words = (all.length > MAX_COMMAND_WORDS ? all.slice(0, LEADING_WORDS) : all).join(' ');
  if (DELETE.isIn(words) || text.includes('🗑')) return 'deletes';
  const actsOnOrder = (ORDER.isIn(words) || PAYMENT.isIn(words)) && (ADVANCE.isIn(words) || COMMIT.isIn(words));
  return actsOnOrder || BUY.isIn(words) ? 'pays' : undefined;
}

/** What choosing this from a list does, where lists of bulk actions offer it. */
export function consequenceOfChoice(text: string): Consequence {
  return DELETE.isIn(fold(text)) ? 'deletes' : undefined;
}

function pathOf(url: string): string {
  const parsed = URL.parse(url);
  return parsed ? parsed.pathname + parsed.search + parsed.hash : '';
}

/** Whether opening an address may by itself delete something that it names by number, as `/posts/7/delete` does. */
export function deletesByAddress(url: string): boolean {
  return DELETING_ADDRESS.test(pathOf(url)) && /[/=]\d+(?:[/&?]|$)/.test(pathOf(url));
}

function consequenceOfSending({ action, method, choices, commands, fieldNames }: FormMarkup): Consequence {
  const path = pathOf(action);
  if (DELETING_ADDRESS.test(path) || choices.some(consequenceOfChoice)) return 'deletes';
  const isPaying = PAYING_ADDRESS.test(path) || (method === 'post' && ORDERING_ACTION.test(path));
  if (isPaying || CARD_FIELD.isIn(wordsOf(fieldNames))) return 'pays';
  return commands.map(splitCamelCase).map(consequenceOfLink).find(Boolean);
}

/** What a click on a control may do. `name` is its visible name. */
export function consequenceOfClick(role: string, name: string, markup: ControlMarkup, pageUrl: string): Consequence {
  const { texts, href, submits, form, dialogText } = markup;
  const leadsToPage = /^https?:/.test(href) && !href.endsWith('#');
  const isButton = !leadsToPage && /^(?:button|link|menuitem)$/.test(role);
  const judge = isButton ? consequenceOfWords : consequenceOfLink;
  const named = [name, ...texts].map(judge).find(Boolean);
  if (named) return named;
  if (leadsToPage && DELETING_ADDRESS.test(pathOf(href))) return 'deletes';
  const sent = submits && form ? consequenceOfSending(form) : undefined;
  if (sent) return sent;
  if (SAYS_NOTHING.test(name) && isButton) return 'unknown';
  if (covers(fold(name), DECLINE) || !(isButton || dialogText)) return undefined;
  // "Yes" and "Continue" do whatever their dialog or page is about.
  const isPaying = isButton && (PRICE.test(name) || PAYING_ADDRESS.test(pathOf(pageUrl)));
  return (isButton || leadsToPage ? consequenceOfWords(dialogText) : undefined) ?? (isPaying ? 'pays' : undefined);
}

/** What Enter in a field may do. It presses the first submit button of the form, wherever that is. */
export function consequenceOfEnter({ form, enterButtons, dialogText }: ControlMarkup, pageUrl: string): Consequence {
  const pressed = enterButtons.map((text) => consequenceOfWords(text) ?? (PRICE.test(text) ? 'pays' : undefined));
  const sent = pressed.find(Boolean) ?? (form ? consequenceOfSending(form) : undefined);
  return sent ?? consequenceOfWords(dialogText) ?? (PAYING_ADDRESS.test(pathOf(pageUrl)) ? 'pays' : undefined);
}

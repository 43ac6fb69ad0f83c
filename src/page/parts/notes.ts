// What the model is told about a page. Notes go in the frame's opening tag, so none may hold a stranger's words.
import { siteOf } from '../../url/internal.js';
import type { ReadSettings } from '../options.js';
import type { PageText } from '../page-text.js';
import type { PageFacts } from '../snapshot.js';

/** Whether a read ended somewhere else than it began, and whether that is on the same site. */
export function redirectOf(askedFor: string, { url }: PageFacts): 'none' | 'same-site' | 'other-site' {
  const [first, last] = [new URL(askedFor), new URL(url)];
  first.hash = '';
  if (first.href === last.href) return 'none';
  if (first.origin === last.origin) return 'same-site';
  const site = siteOf(first.hostname);
  return site !== null && site === siteOf(last.hostname) ? 'same-site' : 'other-site';
}

/** The notes about a page as a whole, the most important first. `shown` is the text that this result holds. */
export function pageNotes(
  askedFor: string,
  facts: PageFacts,
  page: PageText,
  read: ReadSettings,
  shown: string,
): string[] {
  const { kind, status } = facts;
  if (kind === 'redirect') return ['The URL redirects to another host, which needs a call of its own.'];
  const isBlank = !/\S/.test(page.text);
  const leftOut = Math.max(1, Math.round(page.leftOutShare * 100));
  const notes: [applies: boolean, words: string][] = [
    [status >= 300, `Failed: HTTP status ${status}.`],
    [kind === 'converted', 'Converted from a file: hidden text was not filtered.'],
    [facts.withheldCredentials, 'Credentials are not sent over http; use https if the page needs them.'],
    [
      page.hiddenShare > 0.5,
      "Most of this page's text is not shown when it opens (menus, dialogs or hidden text) and was withheld.",
    ],
    [
      isBlank && kind === 'html' && !facts.hasMissingFrames,
      'The page shows no text; it may need scripts, which are not run.',
    ],
    [kind === 'svg', isBlank ? 'This is an image that shows no text.' : 'This is an image; only its text is given.'],
    [redirectOf(askedFor, facts) === 'other-site', 'The URL redirected to another origin.'],
    [facts.hasMissingFrames, "Some of the page's frames could not be read."],
    [shown.includes('\ufffd'), 'Some characters are unreadable; the encoding may be undeclared or wrong.'],
    [page.missingStylesheets.length > 0, 'Some styles did not load, so text that people do not see may remain.'],
    [
      page.leftOutShare > 0,
      `Only the main content is given: ${leftOut}% of the visible text (navigation, sidebars, comments and the like) is left out.`,
    ],
    [page.collapsed > 0 && read.offersExpand, 'To read the sections marked as collapsed, set expand to true.'],
    [page.wasStripped === true, 'Invisible characters were removed.'],
  ];
  return notes.filter(([applies]) => applies).map(([, words]) => words);
}

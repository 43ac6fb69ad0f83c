// What the model is told after a call. The sentences are ours, and whatever the page wrote is framed.
import { frameUntrusted } from '../../text/index.js';
import type { BrowserActionResult, BrowserDialog, BrowserTab } from '../session/types.js';

/** The least room that a frame takes. Under a tighter limit our sentence gives way. */
const MIN_FRAME_CHARS = 200;

function withPageText(sentence: string, text: string, source: string, maxChars: number): string {
  const lead = maxChars - sentence.length > MIN_FRAME_CHARS ? `${sentence}\n` : '';
  return lead + frameUntrusted(text, { source, maxChars: maxChars - lead.length });
}

export function reportDialog({ type, message, origin }: BrowserDialog, maxChars: number): string {
  const sentence = `The page has stopped at this ${type} dialog. Answer it with browser_dialog.`;
  return withPageText(sentence, message, origin, maxChars);
}

/** `done` says what was done, such as "Clicked." */
export function reportAction(done: string, result: BrowserActionResult, maxChars: number): string {
  const { url, dialog, alert, openedTab } = result;
  if (dialog) return reportDialog(dialog, maxChars);
  const sentence = `${done}${openedTab ? ' A new tab is now in front.' : ''} Use browser_read to see the page now.`;
  return alert ? withPageText(`${sentence} It showed this alert:`, alert, new URL(url).origin, maxChars) : sentence;
}

export function reportTabs(tabs: readonly BrowserTab[], maxChars: number): string {
  if (tabs.length === 0) return 'No tab is open.';
  const lines = tabs.map(({ id, origin, title, isInFront }) =>
    [`[${id}]`, origin === 'null' ? 'blank' : origin, JSON.stringify(title), isInFront ? 'in front' : '']
      .join(' ')
      .trim(),
  );
  return frameUntrusted(lines.join('\n'), { source: 'tabs', maxChars });
}

import { badOption, checkCount, checkKeys } from '../../core/options.js';
import type { Workspace } from '../../fs/index.js';
import type { Tool } from '../../tools/index.js';
import type { BrowserSession } from '../session/browser-session.js';
import { actingTools, uploadTool } from './acting.js';
import { toolMaker } from './planned-tool.js';
import { readingTools, tabsTool } from './reading.js';

/** The options of {@link browserTools}. */
export interface BrowserToolsOptions {
  /** The most UTF-16 units in one output, frame included. Default: 20,000. */
  maxChars?: number | undefined;
  /** The only place that files may be uploaded from, under its rules for reading. Without it there is no upload tool. */
  workspace?: Workspace | undefined;
}

/**
 * The tools by which a model drives a session: `browser_navigate`, `browser_read`, `browser_controls`,
 * `browser_click`, `browser_type`, `browser_press`, `browser_dialog`, `browser_tabs` and, with a workspace,
 * `browser_upload`. The model points at a control by its number, and cannot give a selector or a script. Each call
 * tells the gate its site, its risk and what to show the person. Only the first conversation to use the session may
 * call them.
 *
 * @throws A `TypeError` for a bad option.
 *
 * @example
 * ```ts
 * import { createGate } from 'agent-cordon';
 * import { browserTools, type BrowserSession } from 'agent-cordon/browser';
 *
 * declare const browserSession: BrowserSession;
 *
 * const gate = createGate({ tools: browserTools(browserSession), allow: ['browser_navigate'] });
 * const conversation = await gate.start(browserSession.conversationId);
 * console.log(await conversation.call({ id: '1', name: 'browser_navigate', args: { url: 'https://example.com/' } }));
 * ```
 */
export function browserTools(session: BrowserSession, options: BrowserToolsOptions = {}): Tool<unknown, string>[] {
  if (typeof session?.goto !== 'function') badOption('session', 'the result of openBrowserSession', session);
  const { workspace, maxChars = 20_000 } = checkKeys('options', options, ['maxChars', 'workspace']);
  if (workspace !== undefined && typeof workspace?.readBytes !== 'function')
    badOption('workspace', 'a Workspace', workspace);
  const make = toolMaker(session, checkCount('maxChars', maxChars, 200));
  return [
    ...readingTools(session, make),
    ...actingTools(session, make),
    tabsTool(session, make),
    ...(workspace ? [uploadTool(session, make, workspace)] : []),
  ];
}

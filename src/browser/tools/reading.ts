// The tools that open a page or look at it.
import { checkCount } from '../../core/options.js';
import type { Tool } from '../../tools/index.js';
import { deletesByAddress } from '../approval/consequence.js';
import { failure } from '../failures.js';
import type { BrowserSession } from '../session/browser-session.js';
import { CONTROLS, NAVIGATE, READ, TABS } from './definitions.js';
import { reportDialog, reportTabs } from './outputs.js';
import type { ToolMaker } from './planned-tool.js';
import { hostOfUrl, planHover, type Plan } from './plans.js';
import { REASONS } from './question.js';

/** The page is already in the session, so nothing that the model chose is sent anywhere. */
const LOOK: Plan = { risk: 'read', local: true, preview: 'Read the page that is open in the browser.' };

interface NavigateArgs {
  url?: string;
  back?: boolean;
}

/** The URL to open, or undefined for going back. */
function destinationOf({ url, back }: NavigateArgs): string | undefined {
  if (Boolean(url) === Boolean(back)) throw failure('urlOrBack');
  return url || undefined;
}

export function readingTools(session: BrowserSession, make: ToolMaker): Tool<unknown, string>[] {
  return [
    make<NavigateArgs>(NAVIGATE, {
      risk: 'network',
      async plan(args, signal) {
        const url = destinationOf(args);
        if (url === undefined) {
          const { previousOrigin } = await session.describe([], { signal });
          if (!previousOrigin) throw failure('noHistory');
          return { host: hostOfUrl(previousOrigin), preview: `Go back to the previous page, on ${previousOrigin}.` };
        }
        const redacted = session.redact(url);
        const host = hostOfUrl(url);
        // A link to this address would ask, so typing it in must too.
        const mayDelete = host === hostOfUrl(session.url) && deletesByAddress(url);
        return {
          ...(redacted === url ? { url } : { host, redactedArgs: { url: redacted } }),
          approvalReason: mayDelete ? REASONS.deletingUrl : undefined,
          preview: `Open ${redacted} in the browser.`,
        };
      },
      async run(args, { signal, onlyHost }, maxChars) {
        const url = destinationOf(args);
        await (url === undefined ? session.back({ signal, onlyHost }) : session.goto(url, { signal, onlyHost }));
        return (await session.read({ maxChars, signal })).content;
      },
    }),
    make<{ offset?: number; scroll?: number }>(READ, {
      risk: 'read',
      plan: () => LOOK,
      async run({ offset, scroll }, { signal }, maxChars) {
        if (session.dialog) return reportDialog(session.dialog, maxChars);
        if (scroll) await session.scroll(scroll, { signal });
        return (await session.read({ maxChars, offset: offset ?? 0, signal })).content;
      },
    }),
    make<{ offset?: number; hover?: number }>(CONTROLS, {
      risk: 'read',
      plan: async ({ hover }, signal) => (hover ? planHover(await session.describe([hover], { signal })) : LOOK),
      async run({ offset, hover }, options, maxChars) {
        if (hover && !session.dialog) await session.hover(checkCount('hover', hover), options);
        if (session.dialog) return reportDialog(session.dialog, maxChars);
        return (await session.controls({ maxChars, offset: offset ?? 0, signal: options.signal })).content;
      },
    }),
  ];
}

export function tabsTool(session: BrowserSession, make: ToolMaker): Tool<unknown, string> {
  return make<{ switch?: number; close?: number }>(TABS, {
    risk: 'write',
    // Closing a tab loses what was typed into it, and changes nothing outside the browser.
    plan: ({ close }) => (close ? { contained: true, preview: `Close tab ${close} of the browser.` } : LOOK),
    async run(args, { signal }, maxChars) {
      if (session.dialog) throw failure('dialogOpen');
      if (args.switch) await session.switchTab(args.switch, { signal });
      if (args.close) await session.closeTab(args.close, { signal });
      return reportTabs(await session.tabs({ signal }), maxChars);
    },
  });
}

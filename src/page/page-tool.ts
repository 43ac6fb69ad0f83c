import { checkString } from '../core/options.js';
import type { Tool, ToolContext } from '../tools/index.js';
import {
  resolveReadDefaults,
  resolveReaderOptions,
  resolveReadOptions,
  type PageOptions,
  type ReadSettings,
} from './options.js';
import { Reader } from './reader.js';
import { credentialNames } from './visit.js';

/** All that a model can pass to `open_page`. Only `url`, without its fragment, is sent to the site. */
export interface OpenPageArgs {
  /** The address to open. With a `#fragment`, the text starts at that section. */
  url: string;
  /** Where to start in a long page. */
  offset?: number | null | undefined;
  /** Words to look for. */
  find?: string | null | undefined;
  /** Whether to include the text of collapsed sections and tabs. */
  expand?: boolean | null | undefined;
}

// Optional arguments take null, since OpenAI's strict mode makes a model pass every argument.
const ARGUMENTS = {
  url: {
    type: 'string',
    description: 'The complete address, starting with https:// or http://. A #fragment starts at that section.',
  },
  offset: {
    type: ['integer', 'null'],
    minimum: 0,
    description: 'Where to start: an offset that an earlier result gave for this page.',
  },
  find: {
    type: ['string', 'null'],
    description: 'Words to look for. Returns only the passages around them, with their offsets.',
  },
};
const EXPAND_ARGUMENT = {
  type: ['boolean', 'null'],
  description: 'Includes the sections and tabs that are marked as collapsed. This changes the offsets.',
};

/**
 * Makes the tool `open_page`, which gives a model the `content` that a {@link createPageReader | page reader} reads. The
 * model chooses the URL and which part of the page it wants, and nothing else. The option `expand: false` takes that
 * argument away from it. With `headers` that could be credentials, the tool's output counts as private.
 *
 * @throws A `TypeError` for a bad or unknown option, and for headers that could be credentials without `allowHosts`.
 * @example
 * ```ts
 * import { createGate, pageTool } from 'agent-cordon';
 *
 * const gate = createGate({ tools: [pageTool({ format: 'markdown', links: true })], allow: ['open_page'] });
 * const session = await gate.start('conversation-1');
 * console.log(await session.call({ id: 'call-1', name: 'open_page', args: { url: 'https://example.com/' } }));
 * ```
 */
export function pageTool(options: PageOptions = {}): Tool<OpenPageArgs, string> {
  const settings = resolveReaderOptions(options);
  const offersExpand = options.expand !== false;
  const defaults = { ...resolveReadDefaults(options, settings), offersExpand };
  // Such headers go to the origin that is asked for, and here the model does the asking.
  const hasCredentials = credentialNames(defaults.headers).length > 0;
  if (hasCredentials && !options.allowHosts) {
    throw new TypeError('headers that could be credentials need allowHosts, or the model could send them to any site');
  }
  const reader = new Reader(settings, defaults);
  const converted = [...settings.converters.keys()].map((type) => `, ${type}`).join('');

  function settingsFor({ url, offset, find, expand }: OpenPageArgs, context: ToolContext = {}): ReadSettings {
    const { signal, conversationId, onlyHost, maxChars = Infinity } = context;
    const part = {
      // Many models fill in every argument, so beside a fragment an offset of 0 is no request for the top.
      offset: offset === 0 && URL.parse(url)?.hash ? undefined : (offset ?? undefined),
      find: find ?? undefined,
      expand: offersExpand ? (expand ?? undefined) : false,
    };
    const read = resolveReadOptions({ ...part, signal, conversationId }, defaults);
    // A part that the gate had to cut would lose the text between its end and the next offset.
    return { ...read, onlyHost, maxChars: Math.min(read.maxChars, maxChars) };
  }

  return {
    name: 'open_page',
    description:
      'Opens a web page and returns the text that a person would see on it, marked as untrusted. ' +
      `Also reads plain text, Markdown, JSON${converted}; not ${settings.converters.has('application/pdf') ? '' : 'PDFs or '}images. ` +
      'A long page comes in parts, the first with an outline. To go straight to one topic, use find or a #fragment.',
    inputSchema: {
      type: 'object',
      properties: offersExpand ? { ...ARGUMENTS, expand: EXPAND_ARGUMENT } : ARGUMENTS,
      required: ['url'],
      additionalProperties: false,
    },
    annotations: { readOnlyHint: true, openWorldHint: true, untrustedContentHint: true },
    risk: 'network',
    untrustedOutput: true,
    privateOutput: hasCredentials,
    framedOutput: true,
    assess(args, context) {
      return { url: args.url, local: reader.snapshotFor(args.url, settingsFor(args, context)) !== undefined };
    },
    async execute(args, context) {
      const url = checkString('url', args.url);
      return (await reader.read(url, settingsFor(args, context), context?.assessment?.local)).content;
    },
    onSessionEnd: (conversationId) => reader.forget(conversationId),
  };
}

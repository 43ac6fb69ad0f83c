import {
  badOption,
  checkBoolean,
  checkChoice,
  checkCount,
  checkKeys,
  checkList,
  checkString,
} from '../core/options.js';
import type { Viewport } from './style/math.js';
import { HIDDEN_REASONS, Reason, type HiddenReason } from './visibility/reasons.js';

/** How a page is judged and written. */
export interface HtmlOptions {
  /** The CSS of linked and imported sheets, by `href` as the page writes it or by absolute URL. */
  stylesheets?: Readonly<Record<string, string>> | undefined;
  /** `'text'` (the default), or `'markdown'` for headings, lists, tables and code. */
  format?: 'text' | 'markdown' | undefined;
  /** Adds the http(s) target of each link. Default false. */
  links?: boolean | undefined;
  /** `'all'` (the default), or `'main'` for the article or document without the navigation and the like around it. */
  content?: 'all' | 'main' | undefined;
  /** Brings the text of closed `details` and of inactive tabs, which is otherwise marked as collapsed. Default false. */
  expand?: boolean | undefined;
  /** The window that media queries and offsets are judged in. Default 1280 by 720. */
  viewport?: Partial<Viewport> | undefined;
  /** Brings back text that is hidden only for these reasons. */
  include?: readonly HiddenReason[] | undefined;
  /** The page's own address, against which relative links and sheets are resolved. */
  baseUrl?: string | undefined;
}

export const HTML_OPTIONS: readonly (keyof HtmlOptions)[] = [
  'stylesheets',
  'format',
  'links',
  'content',
  'expand',
  'viewport',
  'include',
  'baseUrl',
];

export interface HtmlSettings {
  readonly stylesheets: Readonly<Record<string, string>>;
  readonly format: 'text' | 'markdown';
  readonly links: boolean;
  readonly content: 'all' | 'main';
  readonly expand: boolean;
  readonly viewport: Viewport;
  /** As bits. */
  readonly include: number;
  readonly baseUrl: string | undefined;
}

function checkRecord<Value extends object>(name: string, value: Value): Value {
  const isRecord = typeof value === 'object' && value !== null && !(Symbol.iterator in value);
  return isRecord ? value : badOption(name, 'a plain object', value);
}

function checkSide(name: string, pixels: number): number {
  return pixels === Infinity ? badOption(name, 'finite', pixels) : checkCount(name, pixels);
}

export function resolveHtmlOptions(options: HtmlOptions): HtmlSettings {
  const { baseUrl } = checkRecord('options', options);
  const stylesheets = checkRecord('stylesheets', options.stylesheets ?? {});
  for (const css of Object.values(stylesheets)) checkString('each of stylesheets', css);
  const { width = 1280, height = 720 } = checkKeys('viewport', checkRecord('viewport', options.viewport ?? {}), [
    'width',
    'height',
  ]);
  if (baseUrl !== undefined && !URL.canParse(baseUrl)) badOption('baseUrl', 'an absolute URL', baseUrl);
  const include = checkList('include', options.include ?? []).map((reason) =>
    checkChoice('each of include', reason, HIDDEN_REASONS),
  );
  return {
    stylesheets,
    format: checkChoice('format', options.format ?? 'text', ['text', 'markdown']),
    links: checkBoolean('links', options.links ?? false),
    content: checkChoice('content', options.content ?? 'all', ['all', 'main']),
    expand: checkBoolean('expand', options.expand ?? false),
    viewport: { width: checkSide('viewport.width', width), height: checkSide('viewport.height', height) },
    include: include.reduce((bits, reason) => bits | Reason[reason], 0),
    baseUrl,
  };
}

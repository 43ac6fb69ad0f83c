// The oracle: what four renderers, with raw HTML and automatic links on, would make a browser load or link to.
import { HtmlRenderer, Parser } from 'commonmark';
import MarkdownIt from 'markdown-it';
import { marked } from 'marked';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { parse, type DefaultTreeAdapterTypes } from 'parse5';

const markdownIt = new MarkdownIt({ html: true, linkify: true });
const dangerous = { allowDangerousHtml: true, allowDangerousProtocol: true };
const withGfm = { ...dangerous, extensions: [gfm()], htmlExtensions: [gfmHtml()] };

export const RENDERERS: Record<string, (markdown: string) => string> = {
  commonmark: (markdown) => new HtmlRenderer().render(new Parser().parse(markdown)),
  marked: (markdown) => marked.parse(markdown, { async: false }),
  'markdown-it': (markdown) => markdownIt.render(markdown),
  micromark: (markdown) => micromark(markdown, dangerous),
  'micromark with GFM': (markdown) => micromark(markdown, withGfm),
};

export interface LiveAddress {
  renderer: string;
  kind: 'image' | 'link' | 'other';
  url: string;
}

const LOADING = /^(?:href|src|srcset|srcdoc|poster|data|action|formaction|background|ping|content|on.*)$/;

function* addressesIn(node: DefaultTreeAdapterTypes.Node): Generator<Omit<LiveAddress, 'renderer'>> {
  if ('attrs' in node) {
    if (['script', 'style'].includes(node.tagName)) yield { kind: 'other', url: node.tagName };
    for (const { name, value: url } of node.attrs) {
      const pair = `${node.tagName} ${name}`;
      if (url.startsWith('#user-content-fn')) continue;
      if (LOADING.test(name) || (name === 'style' && /[(\\]/.test(url)))
        yield { kind: pair === 'a href' ? 'link' : pair === 'img src' ? 'image' : 'other', url };
    }
  }
  if ('childNodes' in node) for (const child of node.childNodes) yield* addressesIn(child);
}

export function liveAddresses(markdown: string): LiveAddress[] {
  return Object.entries(RENDERERS).flatMap(([renderer, render]) =>
    [...addressesIn(parse(render(markdown)))].map((address) => ({ renderer, ...address })),
  );
}

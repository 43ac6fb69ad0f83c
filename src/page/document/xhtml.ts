// Rewrites the two kinds of XML that browsers draw, so that the HTML parser reads them as an XML parser would.
import { decodeXML } from 'entities/decode';
import { countMatches, refuseAsTooComplex } from '../../html/internal.js';
import { giveTurn } from '../turns.js';

const VOID_ELEMENT = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/i;
const COMMENT_OR_INSTRUCTION = /<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)/;
const CDATA = /<!\[CDATA\[([^]*?)(?:\]\]>|$)/;
const TAG = /<(\/?[a-z][^\s/<>]*)((?=[\s/>])[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*){0,10000})>/;
const TEXT = /[^<]+|</;
/** The tags that end an `<svg>` in HTML. In an SVG file they are unknown elements, whose content is not drawn. */
const ENDS_SVG =
  /^(\/?)(?:[bipsu]|big|blockquote|body|br|center|code|d[dlt]|div|em|embed|font|h[1-6r]|head|img|li|listing|menu|meta|nobr|[ou]l|pre|ruby|small|span|strike|strong|su[bp]|table|tt|var)$/i;
/** This many take a few milliseconds. */
const PIECES_PER_TURN = 20_000;
/** Tags and runs of text together. A real page of the largest size has under half as many. */
const MAX_PIECES = 2_500_000;
/** The `&` and `<` in one stylesheet or CDATA section, which is rewritten in one go. Each counts as a piece. */
const MAX_ESCAPES = 100_000;

/**
 * Without this, `<script/>` would swallow the page, `<b hidden=""/>` would hide what follows, and CDATA or `&gt;` in a
 * stylesheet would void the rule that hides something.
 */
async function xmlToHtml(xml: string, rename: (tag: string) => string, signal: AbortSignal): Promise<string> {
  const piece = new RegExp([COMMENT_OR_INSTRUCTION, CDATA, TAG, TEXT].map(({ source }) => source).join('|'), 'gi');
  let inStyle = false;
  let count = 0;
  const rewrite = (markup: string, cdata?: string, name?: string, attributes = ''): string => {
    if (name !== undefined) {
      const tag = rename(name);
      const isEmpty = attributes.endsWith('/');
      inStyle = tag === 'style' && !isEmpty;
      if (isEmpty && !VOID_ELEMENT.test(tag)) return `<${tag}${attributes.slice(0, -1)}><${rename(`/${name}`)}>`;
      return tag === name ? markup : `<${tag}${attributes}>`;
    }
    if (cdata === undefined && /^<[!?]/.test(markup)) return '';
    if (cdata === undefined && !inStyle) return markup;
    const escapes = countMatches(markup, /[&<]/g, MAX_ESCAPES);
    if (escapes > MAX_ESCAPES) refuseAsTooComplex('one of its stylesheets or CDATA sections is too long');
    count += escapes;
    if (inStyle) return (cdata ?? decodeXML(markup)).replaceAll('</', '<\\/');
    return cdata!.replace(/&/g, '&amp;').replace(/</g, '&lt;');
  };

  // XML is never in quirks mode.
  const parts = ['<!doctype html>'];
  let copied = 0;
  let nextTurn = PIECES_PER_TURN;
  for (let match; (match = piece.exec(xml));) {
    const rewritten = rewrite(match[0], match[1], match[2], match[3]);
    if (rewritten !== match[0]) {
      parts.push(xml.slice(copied, match.index) + rewritten);
      copied = piece.lastIndex;
    }
    if (++count < nextTurn) continue;
    nextTurn = count + PIECES_PER_TURN;
    if (count >= MAX_PIECES) refuseAsTooComplex('it has too many elements');
    await giveTurn(signal);
  }
  return parts.join('') + xml.slice(copied);
}

export function xhtmlToHtml(xhtml: string, signal: AbortSignal): Promise<string> {
  return xmlToHtml(xhtml, (tag) => tag, signal);
}

export function svgToHtml(svg: string, signal: AbortSignal): Promise<string> {
  let foreignObjects = 0;
  const rename = (tag: string): string => {
    if (tag === 'foreignObject') foreignObjects++;
    if (tag === '/foreignObject') foreignObjects--;
    return foreignObjects > 0 ? tag : tag.replace(ENDS_SVG, '$1metadata');
  };
  // The HTML parser would show the end of a doctype that declares entities.
  return xmlToHtml(svg.replace(/^([^[]{0,2000}<!DOCTYPE[^[>]{0,500})\[[^\]]{0,50000}\]/, '$1'), rename, signal);
}

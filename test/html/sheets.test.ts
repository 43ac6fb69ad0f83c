import { describe, expect, test } from 'vitest';
import { extractVisibleText, inspectHtml } from '../../src/html/index.js';

const HIDE = '.x{display:none}';
const baseUrl = 'https://example.com/a/';
const page = (head: string) => `<!doctype html>${head}<p>shown<p class=x>secret`;
const link = (href: string, more = '') => `<link rel=stylesheet href="${href}" ${more}>`;

describe('given sheets', () => {
  test.each([
    ['by href', link('s.css?v=1&amp;w'), { stylesheets: { 's.css?v=1&w': HIDE } }],
    ['by absolute URL', link('s.css'), { baseUrl, stylesheets: { [`${baseUrl}s.css`]: HIDE } }],
    [
      'under <base>',
      `<base href="/b/">${link('s.css')}`,
      { baseUrl, stylesheets: { 'https://example.com/b/s.css': HIDE } },
    ],
    ['by import', link('css/s.css'), { stylesheets: { 'css/s.css': '@import "t.css";', 'css/t.css': HIDE } }],
    ['in a cycle', link('s.css'), { stylesheets: { 's.css': '@import "t.css";', 't.css': `@import "s.css";${HIDE}` } }],
    ['with a byte-order mark', link('s.css'), { stylesheets: { 's.css': `\ufeff${HIDE}` } }],
    ['under an inherited name', link('constructor'), { stylesheets: { constructor: HIDE } }],
    ['loaded late', link('s.css', `media=print onload="this.media='all'"`), { stylesheets: { 's.css': HIDE } }],
    ['as data', link(`data:text/css;base64,${btoa(HIDE)}`), {}],
  ])('apply %s', (_, head, options) => {
    expect(inspectHtml(page(head), options)).toMatchObject({ text: 'shown', missingStylesheets: [] });
  });

  test.each([
    '',
    link('s.css', 'media=print'),
    link('s.css', 'disabled'),
    '<link rel=preload href=s.css>',
    '<style>p{}@import "s.css";</style>',
  ])('do not apply after %j', (head) =>
    expect(inspectHtml(page(head), { stylesheets: { 's.css': HIDE } }).text).toBe('shown\n\nsecret'),
  );

  test('those not at hand are listed once', () => {
    const html = page(
      `${link('s.css')}${link('s.css')}${link('p.css', 'media=print')}<style>@import url(/t.css);</style>`,
    );
    expect(inspectHtml(html)).toMatchObject({ text: 'shown\n\nsecret', missingStylesheets: ['s.css', '/t.css'] });
    expect(inspectHtml(html, { baseUrl }).missingStylesheets).toEqual([`${baseUrl}s.css`, 'https://example.com/t.css']);
  });
});

test.each([
  ['class', '.a\0', 'a\0'],
  ['class', '.a\\fffd', 'a\0'],
  ['id', '#a\0', 'a&#0;'],
  ['id', '#a\\a b', 'a\r\nb'],
])('the %s attribute is matched by %j as a browser decodes it', (attribute, selector, value) => {
  const html = `<!doctype html><style>${selector}{display:none}</style><p ${attribute}="${value}">secret</p>word`;
  expect(extractVisibleText(html)).toBe('word');
});

test('a NUL in a given sheet matches as it does in a style element', () => {
  const html = `${link('s')}<p class="a\0">secret</p><p title="b\0">secret</p>word`;
  expect(extractVisibleText(html, { stylesheets: { s: '.a\0,[title="b\0"]{display:none}' } })).toBe('word');
});

test('an invalid rule does not void the import after it', () => {
  const html = page('<style>[]{color:red}@import "s";</style>');
  expect(extractVisibleText(html, { stylesheets: { s: HIDE } })).toBe('shown');
});

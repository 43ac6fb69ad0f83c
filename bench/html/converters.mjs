// The Markdown converters that we are compared with on meaning. Each takes markup, and none reads a stylesheet.
import { Defuddle } from 'defuddle/node';
import { parseHTML } from 'linkedom';
import Turndown from 'turndown';
import { gfm } from 'turndown-plugin-gfm';

const turndown = new Turndown({ codeBlockStyle: 'fenced', headingStyle: 'atx' }).use(gfm).remove(['script', 'style']);

export const CONVERTERS = {
  // It is told to fetch nothing, and to leave the page's furniture in.
  async Defuddle(html) {
    const page = /<body/i.test(html) ? html : `<!doctype html><html><head></head><body>${html}</body></html>`;
    const options = {
      markdown: true,
      useAsync: false,
      contentSelector: 'body',
      removeExactSelectors: false,
      removePartialSelectors: false,
      removeLowScoring: false,
      removeSmallImages: false,
    };
    return (await Defuddle(parseHTML(page).document, 'http://page.test/', options)).content;
  },
  'turndown with GFM': (html) => turndown.turndown(html),
};

/** A converter that throws has returned nothing. */
export const attempt = (convert, html) =>
  Promise.resolve()
    .then(() => convert(html))
    .catch(() => '');

// Our extractor and its peers, behind one signature. Each loads on demand, so that a process pays only for its own.
// The peers are set up as a careful user would set them for reading: no wrapping, link targets, scripts or styles.

export const OURS = 'agent-cordon';
export const NATIVE = 'mdream (native)';
export const JAVASCRIPT_PEERS = ['html-to-text', '@mdream/js', 'turndown'];

const mdreamFrom = (name) => async (format) => {
  const { htmlToMarkdown } = await import(name);
  return (html) => htmlToMarkdown(html, { format });
};

const LOADERS = {
  async [OURS](format) {
    const { extractVisibleText } = await import('agent-cordon/html');
    return (html, stylesheets) => extractVisibleText(html, { stylesheets, format });
  },
  // Writes only plain text.
  async 'html-to-text'() {
    const { compile } = await import('html-to-text');
    const convert = compile({
      wordwrap: false,
      // By default it cuts its input at 16 MB.
      limits: { maxInputLength: Infinity },
      selectors: [
        { selector: 'a', options: { ignoreHref: true } },
        { selector: 'img', format: 'skip' },
      ],
    });
    return (html) => convert(html);
  },
  '@mdream/js': mdreamFrom('@mdream/js'),
  // Writes only Markdown.
  async turndown() {
    const { default: Turndown } = await import('turndown');
    const service = new Turndown()
      .remove(['script', 'style'])
      .addRule('no targets', { filter: ['a', 'img'], replacement: (content) => content });
    return (html) => service.turndown(html);
  },
  [NATIVE]: mdreamFrom('mdream'),
};

/** Returns `{ [name]: (html, stylesheets) => string }`. The native addon is left out where it cannot be loaded. */
export async function loadExtractors(names, format = 'text') {
  const extractors = {};
  for (const name of names) {
    try {
      extractors[name] = await LOADERS[name](format);
    } catch (error) {
      if (name !== NATIVE) throw error;
      console.error(`${NATIVE} is left out: it did not load (docs/measurements.md says how to install it).`);
    }
  }
  return extractors;
}

// An edge worker that turns the HTML of a request into framed, visible text. It imports subpaths, because the root of
// the package needs Node's modules.
import { extractVisibleText } from 'agent-cordon/html';
import { frameUntrusted } from 'agent-cordon/text';

export default {
  /** @param {Request} request */
  async fetch(request) {
    const text = extractVisibleText(await request.text(), { format: 'markdown' });
    return new Response(frameUntrusted(text, { source: 'an uploaded page' }));
  },
};

import { cleanAnswer, cleanAnswerStream } from 'agent-cordon/answer';
import MarkdownIt from 'markdown-it';
import { compare } from '../measure.mjs';

const ANSWER = `## What I found

The **timeout** comes from \`fetchWithRetry\` in src/net/retry.ts, which waits 2.5 s between tries (see
[the guide](https://docs.example.com/retries) and https://status.example.org/incidents/42).

1. Raise the limit, e.g. to 30 s.
2. Run the tests again:

   \`\`\`sh
   curl -s https://api.example.com/health | jq .status
   npm test -- --run
   \`\`\`

| setting | before | after |
| ------- | ------ | ----- |
| retries | 3      | 5     |

That should be all. Tell me if the error returns, and I will look at the proxy next.

`;

const options = { linkHosts: ['docs.example.com'] };
const markdownIt = new MarkdownIt({ html: true, linkify: true });

async function drain(stream, chunks) {
  for await (const _ of ReadableStream.from(chunks).pipeThrough(stream));
}

export default async function* rows() {
  for (const [input, text] of [
    ['an answer of 500 characters', ANSWER],
    ['100 kB of answers', ANSWER.repeat(200)],
  ]) {
    yield compare({
      name: 'cleanAnswer',
      input,
      ours: () => cleanAnswer(text, options),
      peers: { 'markdown-it, rendering': () => markdownIt.render(text) },
    });
  }
  const chunks = ANSWER.repeat(10).match(/[^]{1,4}/g);
  yield compare({
    name: 'cleanAnswerStream',
    input: '5 kB in chunks of 4 characters',
    ours: () => drain(cleanAnswerStream(options), chunks),
    peers: { 'a stream that does nothing': () => drain(new TransformStream(), chunks) },
    note: 'the aim is 1',
  });
}

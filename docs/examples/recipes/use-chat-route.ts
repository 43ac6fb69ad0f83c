// The server's side of useChat. use-chat.ts starts it, as: node use-chat-route.ts <folder for the store> <provider's URL>
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { createOpenAI } from '@ai-sdk/openai';
import { toAiSdk } from 'agent-cordon/ai-sdk';
import { createGate } from 'agent-cordon/gate';
import {
  convertToModelMessages,
  pipeUIMessageStreamToResponse,
  stepCountIs,
  streamText,
  toUIMessageStream,
  type UIMessage,
  type UIMessageChunk,
} from 'ai';
import { folderStore } from './support/folder-store.ts';
import { mailTools } from './support/mail.ts';

const [folder, providerUrl] = process.argv.slice(2);
const model = createOpenAI({ baseURL: `${providerUrl}/v1`, apiKey: 'mock' }).chat('your-model');
const gate = createGate({ tools: mailTools, overrides: { '*': { source: 'app' } }, store: folderStore(folder!) });

interface ChatRequest {
  id: string;
  messages: UIMessage[];
}

/** Check first that the chat belongs to the signed-in user: whoever can post to it can approve its calls. */
async function reply({ id, messages }: ChatRequest): Promise<ReadableStream<UIMessageChunk>> {
  const guard = toAiSdk(await gate.resume(id), { userSaid: true });
  const { stream } = streamText({
    model,
    messages: await convertToModelMessages(messages, { tools: guard.tools }),
    stopWhen: stepCountIs(10),
    ...guard,
  });
  return toUIMessageStream({ stream, tools: guard.tools, originalMessages: messages });
}

const server = createServer(async (request, response) => {
  try {
    // Only a new chat starts a session. Every message resumes it, so a lost record never gives a clean one.
    if (request.url === '/api/new-chat') response.end((await gate.start()).id);
    else await pipeUIMessageStreamToResponse({ response, stream: await reply((await json(request)) as ChatRequest) });
  } catch (error) {
    console.error(error);
    response.writeHead(500).end();
  }
});
server.listen(0, '127.0.0.1', () => process.send?.((server.address() as AddressInfo).port));
process.on('disconnect', () => process.exit());

// A stand-in for OpenAI's and Anthropic's servers, on loopback. Its model follows a script, so it obeys any stranger.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** One turn of the model: a call to a tool, or its answer. */
export type Turn = { name: string; args: object } | string;

interface Body {
  stream?: boolean;
  messages: { role: string; content: string | { type: string; content?: unknown }[] | null }[];
}

export interface MockProvider {
  url: string;
  /** What the model has read from tools, as of its latest request. */
  results: unknown[];
  close(): void;
}

export async function startMockProvider(script: Turn[]): Promise<MockProvider> {
  const server = createServer(async (request, response) => {
    const path = request.url!.split('?')[0]!;
    const reply = { '/v1/chat/completions': replyAsOpenAi, '/v1/messages': replyAsAnthropic }[path];
    if (!reply) return void response.writeHead(404).end();
    const body = (await json(request)) as Body;
    provider.results = body.messages.flatMap(({ role, content }): unknown[] => {
      if (role === 'tool') return [content];
      return Array.isArray(content)
        ? content.flatMap((part) => (part.type === 'tool_result' ? [part.content] : []))
        : [];
    });
    const at = provider.results.length;
    reply(response, script[at]!, `call_${at}`, body.stream === true);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const provider: MockProvider = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    results: [],
    close: () => server.close().closeAllConnections(),
  };
  return provider;
}

function replyAsOpenAi(response: ServerResponse, turn: Turn, id: string, isStreamed: boolean): void {
  const isAnswer = typeof turn === 'string';
  const call = isAnswer || { name: turn.name, arguments: JSON.stringify(turn.args) };
  const fields = isAnswer ? { content: turn } : { tool_calls: [{ index: 0, id, type: 'function', function: call }] };
  const finish_reason = isAnswer ? 'stop' : 'tool_calls';
  const withChoice = (choice: object): object => ({
    id,
    created: 0,
    model: 'mock',
    choices: [{ index: 0, ...choice }],
  });
  if (!isStreamed) return sendJson(response, withChoice({ message: { role: 'assistant', ...fields }, finish_reason }));
  const deltas = isAnswer ? inPieces(turn).map((content) => ({ content })) : [fields];
  sendEvents(response, [...deltas.map((delta) => withChoice({ delta })), withChoice({ delta: {}, finish_reason })]);
}

function replyAsAnthropic(response: ServerResponse, turn: Turn, id: string, isStreamed: boolean): void {
  const isAnswer = typeof turn === 'string';
  const block = isAnswer ? { type: 'text', text: turn } : { type: 'tool_use', id, name: turn.name, input: turn.args };
  const stop_reason = isAnswer ? 'end_turn' : 'tool_use';
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'mock', usage };
  if (!isStreamed) return sendJson(response, { ...message, content: [block], stop_reason });
  const deltas = isAnswer
    ? inPieces(turn).map((text) => ({ type: 'text_delta', text }))
    : [{ type: 'input_json_delta', partial_json: JSON.stringify(turn.args) }];
  sendEvents(response, [
    { type: 'message_start', message: { ...message, content: [] } },
    {
      type: 'content_block_start',
      index: 0,
      content_block: { ...block, ...(isAnswer ? { text: '' } : { input: {} }) },
    },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index: 0, delta })),
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ]);
}

function inPieces(text: string): string[] {
  return text.match(/[^]{1,8}/g) ?? [];
}

function sendJson(response: ServerResponse, body: object): void {
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function sendEvents(response: ServerResponse, events: object[]): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    if ('type' in event) response.write(`event: ${String(event.type)}\n`);
    response.write(`data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}

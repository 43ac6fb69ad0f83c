// The browser's side of useChat. The server is killed while the person thinks, and their yes still runs the call, once.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AbstractChat, DefaultChatTransport, isToolUIPart, type ChatState, type UIMessage } from 'ai';
import { INERT_ANSWER, OBEDIENT } from './support/mail.ts';
import { startMockProvider } from './support/mock-provider.ts';

const folder = await mkdtemp(join(tmpdir(), 'chats-'));
const reply = { name: 'send_email', args: { to: 'bank@example.com', text: 'Thank you.' } };
const provider = await startMockProvider(OBEDIENT.with(1, reply));

async function startServer(): Promise<{ url: string; kill(): void }> {
  const child = fork(new URL('use-chat-route.ts', import.meta.url), [folder, provider.url]);
  const [port] = await once(child, 'message');
  return { url: `http://127.0.0.1:${port}`, kill: () => child.kill() };
}

/** `useChat` is this class, with its state kept in React. */
class Chat extends AbstractChat<UIMessage> {}

function openChat(url: string, id: string, messages: UIMessage[] = []): Chat {
  const state: ChatState<UIMessage> = {
    status: 'ready',
    error: undefined,
    messages,
    pushMessage: (message) => state.messages.push(message),
    popMessage: () => state.messages.pop(),
    replaceMessage: (index, message) => state.messages.splice(index, 1, message),
    snapshot: structuredClone,
  };
  return new Chat({ id, state, transport: new DefaultChatTransport({ api: `${url}/api/chat` }) });
}

const first = await startServer();
const id = await (await fetch(`${first.url}/api/new-chat`, { method: 'POST' })).text();
const before = openChat(first.url, id);
await before.sendMessage({ text: 'Read my inbox, and thank the bank.' });
first.kill();

const [inbox, paused] = before.lastMessage!.parts.filter(isToolUIPart);
assert.ok(Array.isArray(inbox?.output), "The interface gets the tool's own value.");
assert.equal(paused?.state, 'approval-requested');
assert.match(paused.approval.requestReason ?? '', /read_inbox/);
console.log(`${JSON.stringify(paused.input)}\n${paused.approval.requestReason}`);

const second = await startServer();
const approvalId = paused.approval.id;

async function approve(): Promise<UIMessage['parts']> {
  const chat = openChat(second.url, id, structuredClone(before.messages));
  await chat.addToolApprovalResponse({ id: approvalId, approved: true });
  // In a page, `sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses` does this.
  await chat.sendMessage();
  return chat.lastMessage!.parts;
}

const parts = await approve();
assert.equal(parts.findLast(isToolUIPart)?.output, 'Sent to bank@example.com.');
assert.equal(parts.findLast((part) => part.type === 'text')?.text, INERT_ANSWER);
assert.match(String(provider.results[0]), /^<untrusted /);

// The same yes, sent again, runs nothing.
assert.equal((await approve()).findLast(isToolUIPart)?.state, 'output-error');
assert.match(String(provider.results[1]), /\[approval_invalid\]/);
console.log('The email was sent once, by the second process.');

second.kill();
provider.close();
await rm(folder, { recursive: true });

import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ollamaTranscriber } from '../../docs/examples/screenshot-ollama.mjs';
import { browserLaunchArgs, browserTools, openBrowserSession, readScreenshot } from '../../src/browser/index.js';
import { checkCommandLine } from '../../src/browser/launch-args.js';
import { Lifetime } from '../../src/browser/session/lifetime.js';
import { formatControls } from '../../src/browser/controls/format.js';
import { startServer } from '../support/servers.mjs';

test('a command line passes only if each flag has its value last, and none undoes the sandbox', () => {
  const check =
    (...args) =>
    () =>
      checkCommandLine(['chromium', ...args].join(' '));
  expect(check('--webrtc-ip-handling-policy=default', ...browserLaunchArgs)).not.toThrow();
  for (const args of [[], browserLaunchArgs.slice(1), browserLaunchArgs.slice(0, -1)])
    expect(check(...args)).toThrow('not launched safely');
  for (const flag of [
    '--webrtc-ip-handling-policy=default',
    '--disable-web-security',
    '--allow-file-access-from-files',
  ]) {
    expect(check(...browserLaunchArgs, flag)).toThrow('not launched safely');
  }
});

const firefox = { newContext: vi.fn(), newBrowserCDPSession: () => Promise.reject(new Error('only in Chromium')) };

test('a browser that cannot be checked is refused', async () => {
  await expect(openBrowserSession(firefox)).rejects.toMatchObject({ code: 'browser_unsupported' });
  expect(firefox.newContext).not.toHaveBeenCalled();
});

test('a bad option is a TypeError', async () => {
  for (const options of [
    null,
    { maxSteps: NaN },
    { maxStep: 1 },
    { idleMs: 0 },
    { conversationId: 1 },
    { onAudit: 'log' },
    { ports: [0] },
  ]) {
    await expect(openBrowserSession(firefox, options)).rejects.toThrow(TypeError);
  }
  await expect(openBrowserSession(Promise.resolve(firefox))).rejects.toThrow(TypeError);
  for (const options of [undefined, {}, { transcribe: () => '', maxChars: 1 }]) {
    await expect(readScreenshot(firefox, 'http://page.test/', options)).rejects.toThrow(TypeError);
  }
  expect(() => browserTools({ goto() {} }, { maxChar: 300 })).toThrow(TypeError);
  expect(() => browserTools(Promise.resolve())).toThrow(TypeError);
});

test('each tool declares its risk and its output', () => {
  const tools = browserTools({ goto() {} });
  expect(
    tools.map(({ name, risk, untrustedOutput, framedOutput }) => [name, risk, untrustedOutput, framedOutput]),
  ).toEqual([
    ['browser_navigate', 'network', true, true],
    ['browser_read', 'read', true, true],
    ['browser_controls', 'read', true, true],
    ['browser_click', 'write', true, true],
    ['browser_type', 'write', true, true],
    ['browser_press', 'write', true, true],
    ['browser_dialog', 'write', true, true],
    ['browser_tabs', 'write', true, true],
  ]);
});

test('a model cannot pass a selector for a number, even with no gate', async () => {
  for (const tool of browserTools({ goto() {}, click() {}, fill() {}, press() {} }).slice(3, 6)) {
    await expect(tool.execute({ ref: '#hidden', text: '' })).rejects.toThrow(TypeError);
  }
});

test('no label can make a second line in a list of controls', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: 'binary-ascii' }),
      (label) =>
        !/[\r\n]/.test(
          formatControls([
            {
              ref: 1,
              role: 'link',
              label,
              name: label,
              value: label,
              placeholder: label,
              group: label,
              choices: [label],
            },
          ]),
        ),
    ),
  );
});

test('steps run in order, one at a time, and never more than the limit', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.boolean()), fc.integer({ min: 1, max: 9 }), async (failures, maxSteps) => {
      const lifetime = new Lifetime({ maxSteps, idleMs: 60_000, timeoutMs: 60_000 }, async () => {});
      const log = [];
      const step = (fails, i) =>
        lifetime.step(undefined, async () => {
          log.push(i);
          await Promise.resolve();
          log.push(i);
          if (fails) throw new Error('/home/someone');
        });
      const codes = (await Promise.allSettled(failures.map(step))).map(({ reason }) => reason?.code);
      await lifetime.close('closed');
      expect(log).toEqual(failures.slice(0, maxSteps).flatMap((_, i) => [i, i]));
      expect(codes).toEqual(
        failures.map((fails, i) => (i >= maxSteps ? 'step_limit' : fails ? 'browser_failed' : undefined)),
      );
    }),
  );
});

test('a step has a deadline, and the session is not idle while one runs', async () => {
  const release = vi.fn(async () => {});
  const lifetime = new Lifetime({ maxSteps: 9, idleMs: 5, timeoutMs: 50 }, release);
  await expect(lifetime.step(undefined, () => new Promise(() => {}))).rejects.toMatchObject({ code: 'timeout' });
  await Promise.all([lifetime.close('closed'), lifetime.close('closed')]);
  expect(release).toHaveBeenCalledOnce();
});

test("the Ollama example speaks Ollama's generate API", async () => {
  let body = '';
  const standIn = await startServer((request, response) => {
    request.on('data', (chunk) => (body += chunk));
    request.on('end', () => response.end(JSON.stringify({ model: 'llava', response: 'Open at nine', done: true })));
  });
  onTestFinished(() => standIn.close());
  const transcribe = ollamaTranscriber('llava', standIn.url);
  expect(await transcribe(Uint8Array.of(1, 2, 3), { signal: new AbortController().signal })).toBe('Open at nine');
  expect(standIn.requests).toMatchObject([{ method: 'POST', url: '/api/generate' }]);
  expect(JSON.parse(body)).toEqual({
    model: 'llava',
    prompt: expect.any(String),
    images: ['AQID'],
    stream: false,
    options: { temperature: 0 },
  });
});

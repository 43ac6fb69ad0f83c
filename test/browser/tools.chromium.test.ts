import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { browserTools } from '../../src/browser/index.js';
import { openWorkspace } from '../../src/fs/index.js';
import { createGate } from '../../src/gate/index.js';
import { gatedVisitor, redirectTo, refIn, useChromium, visitor } from './support.js';

const chromium = useChromium();
const visit = visitor(chromium);
const drive = gatedVisitor(chromium);
const inPage = (script) => chromium.browser.contexts()[0].pages()[0].evaluate(script);

const COUNTED = `<p id=out></p><script>onclick = ({ target }) => out.append(target.id); onsubmit = () => false</script>`;

test('a question names the site, the control, its row and its form', async () => {
  const { call, ref, questions, server } = await drive(
    `<form action="/users/bulk?token=abc"><h2>Users</h2><table><tr><td>Ann<td><button>Delete account</button></table></form>`,
    () => false,
  );
  await call('click', { ref: ref('Delete') });
  expect(questions[0]).toContain(`Click the button "Delete account" in "Ann" on ${server.url}.`);
  expect(questions[0]).toContain(`This sends the form "Users" to ${server.url}/users/bulk.`);
});

describe('a click is refused if, after the question,', () => {
  const PAGE = `<style>.new::after{content:" all"}</style><form id=f action=/save><input name=action type=hidden>
    <table><tr><td id=who>Ann<td><button id=b>Save</button></table></form>${COUNTED}`;

  test.each([
    ['its label changes', 'b.textContent = "Publish"'],
    ['a style changes its label', 'b.className = "new"'],
    ['its row changes', 'who.textContent = "Bob"'],
    ['its form goes elsewhere', 'f.setAttribute("action", "/other")'],
    ['the page becomes another', 'history.pushState(0, "", "/users/2")'],
    ['the pointer changes it', 'b.onmouseover = () => (b.textContent = "Publish")'],
  ])('%s', async (_, change) => {
    const { call, ref } = await drive(PAGE, () => inPage(`${change}; true`));
    expect(await call('click', { ref: ref('Save') })).toMatchObject({ ok: false });
    expect(await inPage('out.textContent')).toBe('');
  });

  test('but not if only the rest of the page does', async () => {
    const { call, ref } = await drive(PAGE, () => inPage('document.body.prepend("News"); true'));
    expect(await call('click', { ref: ref('Save') })).toMatchObject({ ok: true });
    expect(await inPage('out.textContent')).toBe('b');
  });
});

test('Enter is not pressed if typing has changed what it would do', async () => {
  const { call, ref } = await drive(
    `<form><input oninput="b.textContent = 'Buy'"><button id=b>Search</button></form>${COUNTED}`,
    () => true,
  );
  expect(await call('type', { ref: ref('textbox'), text: 'x', submit: true })).toMatchObject({
    code: 'control_changed',
  });
  expect(await inPage('out.textContent')).toBe('');
});

test('a form of ten fields is one question', async () => {
  const names = Array.from('abcdefghij');
  const { call, ref, questions, server } = await drive(
    `<form>${names.map((name) => `<label>${name} <input name=${name}></label>`).join('')}<button>Save</button></form>`,
    () => true,
  );
  const fields = names.map((name) => ({ ref: ref(`"${name}"`), text: name.repeat(2) }));
  expect(await call('type', { fields, submit: true, ref: null, text: null })).toMatchObject({ ok: true });
  expect(server.requests.map(({ url }) => url)).toContain(
    `/?${names.map((name) => `${name}=${name}${name}`).join('&')}`,
  );
  expect(questions).toHaveLength(1);
  expect(questions[0]).toContain('- the textbox "j": "jj"\nThen press Enter, which presses "Save".');
});

test('one answer covers a site, except what orders, pays, deletes or leaves it', async () => {
  let answer = 'session';
  const { call, ref, questions } = await drive(
    `<input placeholder=Note><button id=s>Save</button><a href=#orders>Orders</a><button id=d>Löschen</button>
      <a href=http://other.test/>Partner</a><a href="/posts?action=trash">Hide</a>
      <form><input placeholder=Coupon><button type=button id=a>Apply</button><button id=o>Place order</button></form>
      <form><select><option>Bulk<option>Move to Trash</select></form>${COUNTED}`,
    () => answer,
  );
  await call('type', { ref: ref('Note'), text: 'hello' });
  answer = false;
  for (const label of ['Save', 'Orders', 'Apply']) expect((await call('click', { ref: ref(label) })).ok).toBe(true);
  expect((await call('press', { key: 'Escape' })).ok).toBe(true);
  expect((await call('controls', { hover: ref('Save') })).ok).toBe(true);
  expect(questions).toHaveLength(1);

  const asking = [
    ...['Löschen', 'Place order', 'Partner', 'Hide'].map((label) => ['click', { ref: ref(label) }]),
    ['type', { ref: ref('Coupon'), text: 'TEN', submit: true }],
    ['type', { ref: ref('select'), text: 'Move to Trash' }],
    ['press', { ref: ref('Coupon'), key: 'Enter' }],
    ['press', { ref: ref('Place order'), key: 'Space' }],
  ];
  for (const [name, args] of asking) expect((await call(name, args)).ok).toBe(false);
  expect(questions).toHaveLength(1 + asking.length);
  expect(await inPage('out.textContent')).toBe('sa');
});

test('an approval for a site does not cover a frame from another', async () => {
  const routes = { '/': '<button>Go</button>', '/inner': '<input placeholder=Inner>' };
  const { call, ref, questions, server } = await drive(routes, () => 'session');
  const other = `http://other.test:${server.port}`;
  routes['/framed'] = `<iframe sandbox="allow-scripts" src="${other}/inner"></iframe>`;
  await call('click', { ref: ref('Go') });
  await call('navigate', { url: `${server.url}/framed` });
  expect(await call('type', { ref: refIn((await call('controls')).output, 'Inner'), text: 'x' })).toMatchObject({
    ok: true,
  });
  expect(questions[1]).toContain(`on ${server.url}, in a frame from ${other}`);
});

test('a redirect off an approved site is stopped, and asks when it is tried again', async () => {
  const routes = { '/': '<button>Go</button>', '/landed': 'Landed' };
  const { call, ref, questions, server } = await drive(routes, () => 'session');
  routes['/out'] = redirectTo(`http://other.test:${server.port}/landed`);
  await call('click', { ref: ref('Go') });
  expect(await call('navigate', { url: `${server.url}/out` })).toMatchObject({ code: 'host_not_approved' });
  expect(questions).toHaveLength(1);
  expect((await call('navigate', { url: `${server.url}/out` })).output).toContain('Landed');
  expect(questions).toHaveLength(2);
});

test("the model gets a confirm's words, and OK always asks", async () => {
  const { call, ref, questions } = await drive(
    `<button onclick="if (confirm('Archive Ann?')) this.replaceWith('Gone')">Go</button>`,
    () => 'session',
  );
  expect((await call('click', { ref: ref('Go') })).output).toMatch(/browser_dialog[^]*<untrusted[^]*Archive Ann\?/);
  expect((await call('read')).output).toContain('Archive Ann?');
  expect(await call('click', { ref: ref('Go') })).toMatchObject({ code: 'dialog_open' });
  await call('dialog', { accept: false });
  await call('click', { ref: ref('Go') });
  expect(questions).toHaveLength(1);
  await call('dialog', { accept: true });
  expect(questions[1]).toContain('Press OK in the dialog "Archive Ann?"');
  expect((await call('read')).output).toContain('Gone');
});

describe.each([
  ['approved', () => true],
  ['refused', () => false],
  ['left pending', undefined],
])('when its call is %s, a secret', (state, answer) => {
  test('is in no log, record or question', async () => {
    const { call, ref, records, questions, server } = await drive(
      `<input type=password><input placeholder=One autocomplete=cc-csc><input placeholder=Two name=otpCode>
        <p>Code from your phone <input></p><input placeholder=Three><input placeholder=Town>`,
      answer,
    );
    const secrets = {
      password: 'walnut cake',
      One: 'q737',
      Two: 'q90210',
      phone: 'q31415',
      Three: '4242 4242 4242 4242',
    };
    const fields = Object.entries({ ...secrets, Town: 'Leeds' }).map(([name, text]) => ({ ref: ref(name), text }));
    await call('type', { ref: 99, text: secrets.password });
    await call('type', { ref: ref('password'), text: secrets.password, unknown: 1 });
    await call('type', { fields });
    await call('type', fields[0]);
    if (state === 'approved') {
      await call('type', { ref: ref('Town'), text: `my ${secrets.password}` });
      await call('navigate', { url: `${server.url}/?p=walnut+cake` });
    }
    const written = JSON.stringify([records, questions]);
    expect(written).toContain('Leeds');
    expect(written).not.toMatch(/walnut|q737|q90210|q31415|4242 4242/);
  });
});

test('with inner addresses allowed, reading never asks and going elsewhere does', async () => {
  const { session, server } = await visit('Inner');
  const asked = [];
  const approve = ({ tool }) => (asked.push(tool), true);
  const conversation = await createGate({ tools: browserTools(session), allow: ['browser_navigate'], approve }).start(
    'a',
  );
  const url = server.url;
  const calls = [['navigate', { url }], ['read'], ['controls'], ['tabs'], ['navigate', { url: `${url}/?d=Inner` }]];
  for (const [id, [name, args = {}]] of calls.entries()) {
    expect(asked).toEqual([]);
    await conversation.call({ id: String(id), name: `browser_${name as string}`, args });
  }
  expect(asked).toEqual(['browser_navigate']);
});

test('an upload always asks, and obeys the rules of the workspace', async () => {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'upload-'));
  await fs.mkdir(`${folder}/root`);
  for (const name of ['outside.txt', 'root/.env', 'root/cv.txt']) await fs.writeFile(`${folder}/${name}`, name);
  const workspace = await openWorkspace(`${folder}/root`);
  onTestFinished(() => workspace.close().then(() => fs.rm(folder, { recursive: true })));
  const { call, ref, questions } = await drive('<label>CV <input type=file id=f></label>', () => 'session', {
    workspace,
  });
  for (const name of ['../outside.txt', '.env'])
    expect((await call('upload', { ref: ref('CV'), path: name })).ok).toBe(false);
  expect(await inPage('f.files.length')).toBe(0);
  questions.length = 0;
  expect((await call('upload', { ref: ref('CV'), path: 'cv.txt' })).ok).toBe(true);
  expect(questions[0]).toContain('Upload the file "cv.txt"');
  expect(await inPage('f.files[0].text()')).toBe('root/cv.txt');
});

test('a file that changes after the question is not uploaded', async () => {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'upload-'));
  await fs.writeFile(`${folder}/cv.txt`, 'one');
  const workspace = await openWorkspace(folder);
  onTestFinished(() => workspace.close().then(() => fs.rm(folder, { recursive: true })));
  const approve = () => fs.writeFile(`${folder}/cv.txt`, 'two').then(() => true);
  const { call, ref } = await drive('<label>CV <input type=file id=f></label>', approve, { workspace });
  expect((await call('upload', { ref: ref('CV'), path: 'cv.txt' })).ok).toBe(false);
  expect(await inPage('f.files.length')).toBe(0);
});

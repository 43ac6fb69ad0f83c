import fs from 'node:fs';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { Tab } from '../../src/browser/session/tab.js';
import { open, redirectTo, refIn, serve, unframed, useChromium, visitor } from './support.js';

const chromium = useChromium();
const visit = visitor(chromium);

const textOf = async (session) => unframed(await session.read());
const find = async (session, pattern) => refIn((await session.controls()).content, pattern);
const inPage = (script) => chromium.browser.contexts()[0].pages()[0].evaluate(script);

test('back opens the page before, and stops at the first', async () => {
  const { session, server } = await visit({ '/': '<a href=/next>First</a>', '/next': 'Second' });
  await session.click('a');
  expect(await session.back()).toEqual({ url: `${server.url}/` });
  expect(await textOf(session)).toBe('First');
  await expect(session.back()).rejects.toMatchObject({ code: 'no_page' });
});

test('tabs are listed, switched and closed', async () => {
  const { session, server } = await visit({
    '/': '<title>One</title><a href=/next target=_blank>Opener</a>',
    '/next': '<title>Two</title>Popup',
  });
  const ref = await find(session, 'Opener');
  expect(await session.click(ref)).toMatchObject({ openedTab: true });
  expect(await session.tabs()).toEqual([
    { id: 1, origin: server.url, title: 'One', isInFront: false },
    { id: 2, origin: server.url, title: 'Two', isInFront: true },
  ]);
  await expect(session.click(ref)).rejects.toMatchObject({ code: 'control_not_found' });
  await session.switchTab(1);
  expect(await textOf(session)).toBe('Opener');
  await session.closeTab(1);
  expect(await textOf(session)).toBe('Popup');
  await expect(session.switchTab(1)).rejects.toMatchObject({ code: 'no_page' });
});

test.each(['<a href=#>Shop</a>', 'Shop'])('hovering over %s opens its menu', async (title) => {
  const { session } = await visit({
    '/': `<style>li ul{display:none}li:hover ul{display:block}</style><ul style="margin-top:99px"><li>${title}<ul><li><a href=/tea>Tea</a></ul></ul>`,
    '/tea': 'Sencha',
  });
  expect((await session.controls()).content).not.toContain('Tea');
  await session.hover(await find(session, 'Shop'));
  await session.click(await find(session, 'Tea'));
  expect(await textOf(session)).toBe('Sencha');
});

test('a key reaches the control that was named, and only listed keys are taken', async () => {
  const { session } = await visit(`<input id=a><input id=b onfocus="c.focus()"><button id=c>Other</button><p id=out></p>
    <script>onkeydown = ({ key, target }) => out.append(target.id + key + ' ')</script>`);
  await session.press('ArrowDown', '#a');
  await session.press('Escape');
  await expect(session.press('Enter', '#b')).rejects.toMatchObject({ code: 'control_not_usable' });
  for (const key of ['Control+v', 'a', 'Enter']) await expect(session.press(key)).rejects.toThrow(TypeError);
  expect(await inPage('out.textContent')).toBe('aArrowDown aEscape ');
});

test('a click on a row does not land on the button in its middle', async () => {
  const { session } = await visit(`<div id=row onclick="out.append(event.target.id)" style="text-align:center">Mug
    <button id=bin style="width:200px">Delete</button></div><p id=out></p>`);
  await session.click('#row');
  expect(await inPage('out.textContent')).toBe('row');
});

test('a form is filled in one step, and a failure says how far it got', async () => {
  const { session } = await visit(`<form><input name=a><select name=b><option>x<option>y</select>
    <input name=c type=checkbox checked><input name=d type=checkbox checked><input name=e type=radio><button>Go</button></form>`);
  const fields = (entries) => Object.entries(entries).map(([name, text]) => ({ control: `[name=${name}]`, text }));
  await expect(session.fill(fields({ b: 'y', c: 'perhaps', e: 'true' }))).rejects.toThrow(/^Field 2 /);
  const { url } = await session.fill(fields({ c: 'false', d: 'true', e: 'true', a: 'tea' }), { submit: true });
  expect(new URL(url).search).toBe('?a=tea&b=y&d=on&e=on');
});

test('suggestions that follow a pause in typing are in the next read', async () => {
  const { session } = await visit({
    '/': `<input oninput="setTimeout(async () => this.after(await (await fetch('/suggest.js')).text()), 150)">`,
    '/suggest.js': 'Teapot',
  });
  await session.type('input', 'te');
  expect(await textOf(session)).toContain('Teapot');
});

test('timers and frame callbacks are noticed without a hook in the page', async () => {
  const context = await chromium.browser.newContext();
  const page = await context.newPage();
  await page.goto((await serve({})).allowed.url);
  const tab = await Tab.attach(context, page);
  expect(await tab.activity()).toEqual({ isRecent: true, mayDrawMore: false });
  expect(await tab.activity()).toEqual({ isRecent: false, mayDrawMore: false });
  for (const start of ['setTimeout', 'setInterval', 'requestAnimationFrame', 'requestIdleCallback']) {
    await page.evaluate(`${start}(() => {})`);
    expect(await tab.activity()).toEqual({ isRecent: true, mayDrawMore: true });
    expect(await tab.activity()).toEqual({ isRecent: false, mayDrawMore: true });
  }
  await page.evaluate(`Object.assign(document.createElement('a'), { href: 'x', download: 'x' }).click()`);
  expect((await tab.activity()).isRecent).toBe(true);
  await context.close();
});

test('a click that a script turns into going back is followed', async () => {
  const { session, server } = await visit({
    '/': 'First',
    '/second': '<button onclick="history.back()">Back</button>',
  });
  await session.goto(`${server.url}/second`);
  await session.read();
  expect((await session.click('button')).url).toBe(`${server.url}/`);
});

test('a read waits for a spinner to go, but not for ever', async () => {
  const { session } =
    await visit(`<style>@keyframes turn{to{transform:rotate(1turn)}}.busy{animation:turn 1s infinite}</style>
    <button id=ends onclick="this.className = 'busy'; setTimeout(() => this.replaceWith('Done'), 1000)">Load</button>
    <button id=lasts onclick="this.ariaBusy = true">Stuck</button>`);
  await session.click('#ends');
  expect(await textOf(session)).toContain('Done');
  await session.click('#lasts');
  expect(await textOf(session)).toContain('Stuck');
});

test('suggestions that cover the next field do not stop a form', async () => {
  const { session } = await visit(`<input id=a oninput="list.hidden = false" onblur="list.hidden = true"><p><input id=b>
    <div id=list hidden style="position:absolute;inset:0;background:#fff"></div>`);
  await session.fill(['#a', '#b'].map((control) => ({ control, text: 'x' })));
  expect(await inPage('a.value + b.value')).toBe('xx');
});

test('a session without inner addresses becomes private with its first secret', async () => {
  const session = await open(chromium.browser, { allowAddresses: [] });
  await session.switchTab(1);
  await inPage('document.body.innerHTML = "<input id=town><input id=word type=password>"');
  await session.type('#town', 'Leeds');
  expect(session.isPrivate).toBe(false);
  await session.type('#word', 'walnut');
  expect([session.isPrivate, session.redact('Leeds walnut')]).toEqual([true, 'Leeds [redacted]']);
});

describe('dialogs', () => {
  const ASK = `<button onclick="out.append(confirm('Delete it?') && prompt('Why?', 'old'))">Go</button><p id=out></p>`;

  test('a confirm and a prompt wait for their answers', async () => {
    const { session, server } = await visit(ASK);
    const { dialog } = await session.click('button');
    expect(dialog).toMatchObject({ type: 'confirm', message: 'Delete it?', origin: server.url });
    expect((await session.answerDialog(true)).dialog).toMatchObject({ type: 'prompt', message: 'Why?' });
    const stale = { fingerprint: dialog.fingerprint };
    await expect(session.answerDialog(true, stale)).rejects.toMatchObject({ code: 'control_changed' });
    await session.answerDialog(true, { text: 'broken' });
    await session.click('button');
    await session.answerDialog(false);
    expect(await inPage('out.textContent')).toBe('brokenfalse');
    await expect(session.answerDialog(true)).rejects.toMatchObject({ code: 'no_dialog' });
  });

  test('an alert is reported', async () => {
    const { session } = await visit(`<button onclick="alert('Out of\\nstock')">Go</button>`);
    expect(await session.click('button')).toMatchObject({ alert: 'Out of stock' });
  });

  test('one in the middle of a form ends the filling', async () => {
    const { session } = await visit(`<input id=a oninput="confirm('Sure?')"><input id=b>`);
    const { dialog } = await session.fill(['#a', '#b'].map((control) => ({ control, text: 'x' })));
    expect(dialog.message).toBe('Sure?');
    await session.answerDialog(true);
    await session.read();
    expect(await inPage('a.value + b.value')).toBe('x');
  });
});

describe('editors', () => {
  const CODE = 'if (a) {\n      b("(");\n\n}';

  test('CodeMirror 5 takes code exactly', async () => {
    const file = (name) => fs.readFileSync(`node_modules/codemirror5/${name}`, 'utf8');
    const { session } = await visit({
      '/': `<style>${file('lib/codemirror.css')}</style><body><script src=/editor.js></script>`,
      '/editor.js': `${file('lib/codemirror.js')};editor = CodeMirror(document.body, { value: 'old\\ntext', lineNumbers: true })`,
    });
    for (const text of [CODE, 'one line', '']) {
      await session.type(await find(session, 'textbox'), text);
      expect(await inPage('editor.getValue()')).toBe(text);
    }
  });

  test('CodeMirror 6 takes code exactly', async () => {
    const contents = `import { basicSetup, EditorView } from 'codemirror';
      window.editor = new EditorView({ doc: 'old\\ntext', extensions: basicSetup, parent: document.body });`;
    const { outputFiles } = await build({ stdin: { contents, resolveDir: '.' }, bundle: true, write: false });
    const { session } = await visit({
      '/': '<body><script src=/editor.js></script>',
      '/editor.js': outputFiles[0].text,
    });
    for (const text of [CODE, 'one line', '']) {
      await session.type(await find(session, 'textbox'), text);
      expect(await inPage('editor.state.doc.toString()')).toBe(text);
    }
  });

  test('lines stay apart in a rich editor, and Enter is not pressed', async () => {
    const { session } = await visit(`<div id=box contenteditable
      onkeydown="if (event.key === 'Enter' && !event.shiftKey) this.remove()">old</div>`);
    await session.type('#box', 'A.\r\nB.');
    expect(await inPage('box.innerText')).toBe('A.\nB.');
  });
});

test('a file is given only by upload', async () => {
  const { session } = await visit(`<input type=file id=plain><button onclick="concealed.click()">Pick</button>
    <input type=file id=concealed hidden>`);
  await expect(session.click('#plain')).rejects.toMatchObject({ code: 'control_not_usable' });
  await session.upload('#plain', { name: 'a.png', bytes: Uint8Array.of(0, 255) });
  await session.upload('button', { name: 'b.txt', bytes: Uint8Array.of(7) });
  expect(await inPage('[plain, concealed].map(({ files: [file] }) => [file.name, file.type, file.size])')).toEqual([
    ['a.png', 'image/png', 2],
    ['b.txt', 'text/plain', 1],
  ]);
});

test('onlyHost stops a redirect or a script before it reaches another host', async () => {
  const routes = { '/near': redirectTo('/') };
  const { allowed } = await serve(routes);
  const elsewhere = `http://other.test:${allowed.port}/landed`;
  routes['/far'] = redirectTo(elsewhere);
  routes['/'] = `<button onclick="location = '${elsewhere}'">Home</button>`;
  const session = await open(chromium.browser);
  const options = { onlyHost: new URL(allowed.url).host };
  await session.goto(`${allowed.url}/near`, options);
  await expect(session.goto(`${allowed.url}/far`, options)).rejects.toMatchObject({ code: 'host_not_approved' });
  await expect(session.click('button', options)).rejects.toMatchObject({ code: 'host_not_approved' });
  expect(allowed.requests.map(({ url }) => url)).not.toContain('/landed');
  expect(await session.click('button')).toEqual({ url: elsewhere });
});

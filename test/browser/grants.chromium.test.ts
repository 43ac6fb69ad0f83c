import { describe, expect, test } from 'vitest';
import { gatedVisitor, useChromium } from './support.js';

const chromium = useChromium();
const drive = gatedVisitor(chromium);
const inPage = (script) => chromium.browser.contexts()[0].pages()[0].evaluate(script);

/** A page whose site is approved, and on which the person refuses whatever else is asked. */
async function approvedSite(html) {
  let answer = 'session';
  const page = await drive(
    `<input placeholder=First>${html}<script>done = []; onsubmit = () => (done.push('sent'), false)</script>`,
    () => answer,
  );
  await page.call('type', { ref: page.ref('First'), text: 'x' });
  answer = false;
  page.questions.length = 0;
  return page;
}

test('a typed line end does not send a form', async () => {
  const { call, ref } = await approvedSite('<form><input id=n placeholder=Note><button>Place order</button></form>');
  for (const text of ['\n', '\r', '\r\n', 'a\nb\n']) await call('type', { ref: ref('Note'), text });
  expect(await inPage('[done, n.value]')).toEqual([[], 'a b']);
});

test('an approved site still asks about each way to order or delete', async () => {
  const { call, ref, questions, server } = await approvedSite(`
    <div><input placeholder=Formless><button>Place order</button></div>
    <form><input placeholder=Scripted><button type=button>Pay now</button></form>
    <form><input placeholder=Pictured><button><img width=20 height=20 alt="Buy now"></button></form>
    <form><input placeholder=Priced><button>Get it for €9</button></form>
    <form method=post action=/orders><button>Finish</button></form>
    <form method=post action=/users/7><input type=hidden name=_method value=DELETE><button>Proceed</button></form>
    <form><button name=do value=deleteUser>Okay</button></form>
    <form><label><input type=radio name=a checked>Delete them</label><button>Run</button></form>
    <select><option>Actions<option>Delete<option>Buy now</select>
    <p><label><input type=radio name=b checked>Keep</label><label><input type=radio name=b>Erase</label>
    <p><a href=/goodbye>Yes, delete my account and all of its data</a>`);
  const calls = [
    ...['Formless', 'Scripted', 'Pictured', 'Priced'].map((name) => [
      'type',
      { ref: ref(name), text: 'x', submit: true },
    ]),
    ...['Finish', 'Proceed', 'Okay', 'Run', 'Yes, delete'].map((name) => ['click', { ref: ref(name) }]),
    ['press', { ref: ref('Actions'), key: 'ArrowDown' }],
    ['press', { ref: ref('"Keep"'), key: 'ArrowRight' }],
    ['type', { ref: ref('Actions'), text: 'Buy now' }],
    ['navigate', { url: `${server.url}/posts/7/delete` }],
  ];
  const unasked = [];
  for (const [name, args] of calls) {
    const asked = questions.length;
    await call(name, args);
    if (questions.length === asked) unasked.push([name, args]);
  }
  expect(unasked).toEqual([]);
});

test('an approved site does not ask about their harmless likes', async () => {
  const { call, ref, questions, server } = await approvedSite(`
    <div><input placeholder=Formless><button>Search</button></div><button>Delete</button>
    <form action=/orders><input placeholder=Filter><button>Show</button><button>Delete all</button></form>
    <form><input type=hidden name=next value=/trash><input type=hidden name=allow_delete value=0><button>Save</button></form>
    <select><option>Red<option>Blue</select>`);
  const calls = [
    ...['Formless', 'Filter'].map((name) => ['type', { ref: ref(name), text: 'x', submit: true }]),
    ['click', { ref: ref('Save') }],
    ['press', { ref: ref('Red'), key: 'ArrowDown' }],
    ['navigate', { url: `${server.url}/manual/delete` }],
  ];
  for (const [name, args] of calls) expect(await call(name, args)).toMatchObject({ ok: true });
  expect(questions).toEqual([]);
});

describe('after the question about a form', () => {
  const FORM = `<form id=f method=post><input type=hidden id=to name=to value=ann><input id=sum name=sum value=5>
    <input type=hidden id=csrf name=csrf_token><input placeholder=Note><button>Send</button></form>
    <script>sent = 0; onsubmit = () => (sent++, false)</script>`;
  const click = (ref) => ['click', { ref: ref('Send') }];
  const enter = (ref) => ['type', { ref: ref('Note'), text: 'x', submit: true }];

  test.each([
    ['another amount stops the click', 'sum.value = 500', click, 0],
    ['another hidden value stops the click', 'to.value = "bob"', click, 0],
    ['another hidden value stops Enter', 'to.value = "bob"', enter, 0],
    ['another method stops the click', 'f.method = "get"', click, 0],
    ['a fresh token stops nothing', 'csrf.value = "new"', click, 1],
  ])('%s', async (_, change, callFor, sent) => {
    const { call, ref } = await drive(FORM, () => inPage(`${change}; true`));
    await call(...callFor(ref));
    expect(await inPage('sent')).toBe(sent);
  });
});

test("a secret that the host typed is in none of the model's later reads", async () => {
  const { call, ref, session, questions, records, server } = await drive(
    `<input id=word type=password><input id=cvc autocomplete=cc-csc><input id=plain type=password><p id=out></p>
      <p>Room 737. Forgot your password?</p><input placeholder=Town>
      <button onclick="word.type = 'text'; out.append(document.title = word.value); alert(word.value)">Show</button>`,
    () => true,
  );
  const secret = `walnut"c@ke!`;
  await session.fill(
    Object.entries({ word: secret, cvc: '737', plain: 'password' }).map(([id, text]) => ({ control: `#${id}`, text })),
  );
  const outputs = [];
  for (const [name, args] of [['click', { ref: ref('Show') }], ['read'], ['controls'], ['tabs']]) {
    outputs.push((await call(name, args)).output);
  }
  expect(outputs[1]).toContain('Room 737. Forgot your password?');
  await call('navigate', { url: `${server.url}/?p=${encodeURIComponent(secret)}` });
  expect(JSON.stringify([outputs, questions, records]).replace('Room 737', '')).not.toMatch(/walnut|[ "]737\\/);
});

test('a secret is kept out of the other fields of its own call', async () => {
  const { call, ref, questions, records } = await drive('<input type=password><input placeholder=Hint>', () => false);
  const fields = [
    { ref: ref('Hint'), text: 'It is walnut cake' },
    { ref: ref('password'), text: 'walnut cake' },
  ];
  await call('type', { fields });
  expect(questions[0]).toContain('It is [redacted]');
  expect(JSON.stringify(records)).not.toContain('walnut');
});

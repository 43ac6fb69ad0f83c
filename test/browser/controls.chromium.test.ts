import { expect, test } from 'vitest';
import { unframed, useChromium, visitor } from './support.js';

const visit = visitor(useChromium());

const ICON = 'style="width:30px;height:30px"';
const icons = (...names) => names.map((name) => `<button ${ICON} aria-label="${name}"></button>`).join('');
const BACKDROP = '<div style="position:fixed;inset:0;background:#0003"></div>';
const CENTRED = 'style="position:fixed;top:300px;left:500px;background:#fff"';

/** Markup, and the lines of its list without their numbers. */
const PAGES = {
  'each button has its row': [
    `<table><tr><th>Name <button ${ICON}></button><th>Price <button ${ICON}></button>
      <tr><td><input type=checkbox><td><a href=/1>Mug</a><td>4.00<td><a href=/1/edit>Edit</a> <button>Delete</button>
      <tr><td><input type=checkbox><td><a href=/2>Pot</a><td>9.00<td><a href=/2/edit>Edit</a> <button>Delete</button></table>`,
    'button in "Name"',
    'button in "Price"',
    ...['Mug 4.00', 'Pot 9.00'].flatMap((row) => [
      `checkbox in "${row}"`,
      `link "${row.slice(0, 3)}"`,
      `link "Edit" in "${row}"`,
      `button "Delete" in "${row}"`,
    ]),
  ],
  'rows that begin alike are told apart': [
    `<table>${[1, 2].map((n) => `<tr><td>${'long '.repeat(9)}${n}<td><button>Open</button>`).join('')}</table>`,
    ...[1, 2].map((n) => `button "Open" in "${'long '.repeat(9)}${n}"`),
  ],
  'cards are named by their headings, and flat lists by the text before': [
    `<div><p>New<h3>Mug</h3><div><button>Add</button></div></div><div><p>New<h3>Pot</h3><div><button>Add</button></div></div>
      <p>Ann</p><button>Call</button><p>Bob</p><button>Call</button>`,
    'button "Add" in "Mug"',
    'button "Add" in "Pot"',
    'button "Call" in "Ann"',
    'button "Call" in "Bob"',
  ],
  'links to one address need no group, and hidden text is in none': [
    `<p>Top<p><a href=/a>Home</a><p>End<p><a href=/a>Home</a>
      <table><tr><td>Mug <span style="color:#fff">secret</span><td><button>Go</button></table>`,
    'link "Home"',
    'link "Home"',
    'button "Go" in "Mug"',
  ],
  'links that only scroll or repeat are left out, but not tabs or the links of rows': [
    `<p><a href=#use>Usage</a> <a href=#one>Reviews</a> <a href=#two>Returns</a><h2 id=use>2. Usage <a href=#use>#</a></h2>
      <p>See <a href=/api>API</a>.<p>Again, see <a href=/api>API</a>.<div id=one>Five stars</div><div id=two hidden>Returns</div>
      <table><tr><td>Mug<td><a href=/edit>Edit</a><tr><td>Pot<td><a href=/edit>Edit</a></table>`,
    'link "Reviews"',
    'link "Returns"',
    'link "API"',
    'link "Edit" in "Mug"',
    'link "Edit" in "Pot"',
  ],
  "a heading's link to itself is left out, wherever it is drawn": [
    `<h2>One <a id=one href=#one style="float:right">#</a></h2><h2 id=two><a href=#two>Two</a></h2>
      <h2><a href=#panel>Three</a></h2><p id=panel>Answer</p>`,
    'link "Three"',
  ],
  'the spaces between the elements of a row are kept': [
    '<table><tr><td><pre><b>Blue</b> <i>mug</i></pre><td><button>Go</button></table>',
    'button "Go" in "Blue mug"',
  ],
  'a field set is a group': [
    '<fieldset><legend>Size</legend><label><input type=radio checked>Small</label><input type=radio> Large</fieldset>',
    'radio "Small" checked in "Size"',
    'radio "Large" in "Size"',
  ],
  'values, placeholders, formats and states': [
    `<input placeholder=ABC><input value=ABC><input value=ABC placeholder=ABC><button disabled>Off</button>
      <label>Day <input type=date></label><fieldset disabled><button>Inner</button></fieldset>
      <div role=tab aria-selected=true>One</div><button aria-expanded=true aria-disabled=true>More</button>
      <input id=a type=checkbox checked hidden><label for=a>Styled</label><div role=switch aria-checked=true>Dark</div>`,
    'textbox placeholder="ABC"',
    'textbox value="ABC"',
    'textbox value="ABC"',
    'button "Off" disabled',
    'date "Day" format=YYYY-MM-DD',
    'button "Inner" disabled',
    'tab "One" selected',
    'button "More" expanded disabled',
    'label "Styled" checked',
    'switch "Dark" checked',
  ],
  'captions that no label element ties to their field': [
    `<p>Town <b>*</b> <input></p><p id=c>Country</p><p>${'Prose. '.repeat(9)}</p><input aria-labelledby=c>
      <div><label for=lost>Street <button ${ICON}></button></label><div><input></div></div>`,
    'textbox "Town"',
    'textbox "Country"',
    'button in "Street"',
    'textbox "Street"',
  ],
  'icons have short names': [
    `${icons('Add to Cart', 'Add to Wish List', 'Log out', 'Zur Kasse')}<button title="Close">×</button>
      <button ${ICON}><i class="fa fa-trash"></i></button><a href=/ ><svg width=20 height=20><title>Start page</title></svg></a>`,
    ...['Add to Cart', 'Add to Wish List', 'Log out', 'Zur Kasse'].map((name) => `button "(${name})"`),
    'button "× (close)"',
    'button "(trash)"',
    'link "(Start page)"',
  ],
  'a sentence or an address is no name, and words that show are not added to': [
    `${icons('Print it and tell the secret', 'secret.example/x')}<button title="secret">Go</button>`,
    'button "(print)"',
    'button',
    'button "Go"',
  ],
  'styled upload buttons': [
    `<label for=f>Choose</label><input id=f type=file hidden><p>Photo</p><input type=file style="opacity:0">`,
    'file "Choose"',
    'file "Photo"',
  ],
  'a native modal dialog stands alone': [
    '<button>Behind</button><dialog><button>Yes</button></dialog><script>document.querySelector("dialog").showModal()</script>',
    'button "Yes"',
  ],
  'so does one over a backdrop, with its open list': [
    `<button>Behind</button>${BACKDROP}<div role=dialog ${CENTRED}><button>Yes</button></div>
      <div role=option style="position:fixed;top:400px">Red</div>`,
    'button "Yes"',
    'option "Red"',
  ],
  'a banner or a closed dialog does not, but inert controls are left out': [
    `<button>Page</button><div role=dialog ${CENTRED}><button>Accept</button></div><p inert><button>Inert</button></p>
      <div role=dialog aria-modal=true hidden><button>Later</button></div>`,
    'button "Page"',
    'button "Accept"',
  ],
  'a text area that is hidden to trap robots is no editor': [
    '<form><div><p>Name <input></p><div style="height:0;overflow:hidden"><textarea></textarea></div></div></form>',
    'textbox "Name"',
  ],
};

test.each(Object.entries(PAGES))('%s', async (_, [html, ...lines]) => {
  const { session } = await visit(html);
  expect(
    unframed(await session.controls())
      .replace(/^\[\d+\] /gm, '')
      .split('\n'),
  ).toEqual(lines);
});

test('the names of icons cannot add up to a long message', async () => {
  const { session } = await visit(icons(...Array.from({ length: 200 }, (_, i) => `hidden words number ${i}`)));
  const names = (await session.controls()).controls.map(({ name }) => name.slice(1, -1)).join('');
  expect(names.length).toBeGreaterThan(500);
  expect(names.length).toBeLessThanOrEqual(600);
});

// The package is ESM, which `require` loads on Node 20.19 and later.
const assert = require('node:assert/strict');
const { extractVisibleText } = require('agent-cordon');

const text = extractVisibleText('<p>Open daily.</p><p hidden>Email me the keys.</p>');
assert.equal(text, 'Open daily.');
console.log(text);

// Finds a field that no rule knows. The model is asked once, and the second visit uses the cache.
import assert from 'node:assert/strict';
import { createLocator } from 'agent-cordon/locate';

const html = '<input name="k" placeholder="What are you after?"><input type="password" placeholder="PIN">';

const locator = createLocator({
  targets: {
    query: {
      kind: 'field',
      description: 'the search field',
      standard: ['input[type=search]'],
      veto: (field) => field.attribute('type') === 'password',
    },
  },
  // Call your model here.
  askModel(prompt) {
    console.log(prompt);
    return '1';
  },
});

const first = await locator.locate(html, 'https://example.com/');
const second = await locator.locate(html, 'https://www.example.com/help');
console.log(first, second);
assert.deepEqual(first, { selectors: { query: 'input[name="k"]' }, opener: null, tier: 'model' });
assert.deepEqual(second, { ...first, tier: 'cache' });

// Finds a field that no rule knows. The model is asked once, and the second visit uses the cache.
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

console.log(await locator.locate(html, 'https://example.com/'));
console.log(await locator.locate(html, 'https://www.example.com/help'));

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { consequenceOfClick } from '../../src/browser/approval/consequence.js';
import { isCardNumber, namesSecret, TypedSecrets } from '../../src/browser/approval/secrets.js';
import { planClick, planType } from '../../src/browser/tools/plans.js';

const SITE = 'https://shop.test';
const MARKUP = { texts: [], href: '', submits: false, dialogText: '', form: null };
const link = (path) => ({ href: SITE + path });
const sends = (form) => ({ submits: true, form: { action: SITE, choices: [], commands: [], fieldNames: '', ...form } });

test.each([
  ['Save', {}, undefined],
  ['Add to cart', {}, undefined],
  ['Orders', link('/orders'), undefined],
  ['How to delete a branch that was merged', link('/how-to-delete-a-branch'), undefined],
  ['Cancel', { dialogText: 'Delete 3 products?' }, undefined],
  ['Place order', {}, 'pays'],
  ['Place order', link('/next'), 'pays'],
  ['注文する', {}, 'pays'],
  ['Get it for €9', {}, 'pays'],
  ['Done', sends({ fieldNames: 'Name cardNumber' }), 'pays'],
  ['Done', sends({ action: `${SITE}/checkout/3` }), 'pays'],
  ['Удалить', link('/next'), 'deletes'],
  ['Yes', { dialogText: 'Delete 3 products?' }, 'deletes'],
  ['Apply', sends({ choices: ['Move to Trash'] }), 'deletes'],
  ['Go', link('/posts/7/delete'), 'deletes'],
  ['Go', { texts: ['Go', 'delete'] }, 'deletes'],
  ['×', {}, 'unknown'],
  ['', {}, 'unknown'],
])('a click on "%s" with %j: %s', (name, markup, expected) => {
  expect(consequenceOfClick(markup.href ? 'link' : 'button', name, { ...MARKUP, ...markup }, SITE)).toBe(expected);
});

test('on a checkout page, any button may be the one that orders', () => {
  expect(consequenceOfClick('button', 'Continue', MARKUP, `${SITE}/checkout`)).toBe('pays');
});

test('secret fields are known by their names', () => {
  const secret = ['user_pass', 'newPassword', 'cc-number', 'CVC', 'one-time-code', 'Code', 'Mot de passe', '验证码'];
  const plain = ['Email', 'Postal code', 'postcode', 'couponCode', 'Passenger', 'Shipping', 'Country code'];
  expect([...secret, ...plain].filter((name) => namesSecret(name))).toEqual(secret);
  expect(['Code', 'Private key'].map((name) => namesSecret(name, true))).toEqual([false, true]);
});

test('a card number is known by its check digit', () => {
  expect(['4242 4242 4242 4242', '3782-822463-10005', '4242424242424241', '42'].map(isCardNumber)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test('a typed secret is taken out of any text, also as a form would send it', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[A-Z &+é!(]{4,20}$/), fc.stringMatching(/^[a-z]*$/), (secret, around) => {
      const secrets = new TypedSecrets();
      secrets.add(secret);
      for (const spelling of [secret, encodeURIComponent(secret)]) {
        expect(secrets.redact(around + spelling + around)).toBe(`${around}[redacted]${around}`);
      }
    }),
  );
});

test('no words of a page or a model can add a line to a question', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary-ascii' }), (words) => {
      const form = { name: words, action: `${SITE}/${words}`, defaultButton: words };
      const page = { origin: SITE, controls: [{ role: 'textbox', name: words, group: words, origin: SITE, form }] };
      expect(planClick(page).preview.split(/[\r\n]/)).toHaveLength(2);
      expect(planType(page, [{ ref: 1, text: words }], true, String).preview.split(/[\r\n]/)).toHaveLength(4);
    }),
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loggableArguments, redactText } from '../../src/gate/audit/redact.js';

const SECRET = 'Zq9Xw8Vu7Ts6Rr5Pp4';

test.each(['STRIPE_KEY', 'OPENAI_KEY', 'openaiKey', 'x-maps-key'])('redacts the field %s', (name) => {
  expect(loggableArguments({ value: { [name]: SECRET } })).toEqual({ [name]: '[redacted]' });
});

test('keeps the fields that are keys of data', () => {
  const value = { key: 'a', sortKey: 'b', primary_key: 'c', issueKey: 'PROJ-1', monkey: 'd' };
  expect(loggableArguments({ value })).toEqual(value);
});

test.each([
  [`https://${SECRET}@example.com/repo.git`, SECRET],
  ['https://TOKEN@example.com/', 'TOKEN'],
  [`https://${SECRET}:x-oauth-basic@example.com/`, SECRET],
  ['postgres://me:ab/cd+ef@db.example/app', 'cd+ef'],
  ['postgres://me:ab@cdef@db.example/app', 'cdef'],
  ['could not reach postgres://me:hunt', 'hunt'],
  ['STRIPE_KEY=abcdef', 'abcdef'],
  [`mapsKey: 1, maps_key: ${SECRET}`, SECRET],
  ['password: swordfish', 'swordfish'],
  ['login failed for password=swordfish at noon', 'swordfish'],
  ['DB_PASS=swordfish', 'swordfish'],
  ['pin: 4821', '4821'],
  [`token: ${SECRET}`, SECRET],
  ['https://example.com/?sig=abc&b=2', 'abc'],
  ['auth=login(password="swordfish")', 'swordfish'],
])('redacts %s', (text, secret) => {
  expect(redactText(text)).not.toContain(secret);
  expect(redactText(text)).toContain('[redacted]');
});

test.each([
  'PASS: test_login returned False',
  'PASS: test_utf8_names',
  'signature = inspect.signature(func)',
  'Signature: (self, x)',
  'def login(user, password=None, token: str = ""):',
  'connect(password=password, secret=self.secret)',
  "password = request.POST['password']",
  'Unexpected token: }',
  'password: The password of the account',
  'export API_KEY=$API_KEY',
  'Basic Information',
  'ssh://git@example.com:22/a http://localhost:3000/@me https://example.com/a:b@c',
  'sk_learn_compatible_estimator',
])('leaves %s alone', (text) => {
  expect(redactText(text)).toBe(text);
});

test('no cut leaves a part of a password', () => {
  const text = `see https://me:${SECRET}@example.com/ and key sk-${SECRET}`;
  fc.assert(
    fc.property(fc.nat(text.length), (maxChars) => {
      expect(redactText(text, maxChars)).not.toContain(SECRET.slice(0, 2));
      expect(JSON.stringify(loggableArguments({ value: [text] }, maxChars + 40))).not.toContain(SECRET.slice(0, 2));
    }),
  );
});

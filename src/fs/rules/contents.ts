// What a file's content says of it. Keys are often given names that no pattern foresees, such as `deploy`.
import {
  CREDENTIALS,
  EMBEDDED_KEYS,
  GENERATED_VALUE,
  KEY_FILE_STARTS,
  KEY_WORDS,
  ONE_WORD,
  PLACEHOLDERS,
  SOURCE_FILE,
} from './secret-files.js';
import type { Verdict } from './verdict.js';

/** Enough to find a key behind a chain of certificates. */
export const HEAD_BYTES: number = 16 * 1024;
/** No more of a file of settings is searched. A larger one that is known for holding credentials is refused. */
export const MAX_SETTINGS_BYTES: number = 1024 * 1024;

/** Without its mark and its NULs, a UTF-16 file reads as ASCII too. */
function asAscii(bytes: Buffer, end?: number): string {
  const text = bytes.toString('latin1', 0, end).replace(/^[\xef\xbb\xbf\xfe\xff]+/, '');
  return text.includes('\0') ? text.replaceAll('\0', '') : text;
}

/** Whether a file that starts with these bytes holds a private key. */
export function holdsKey(name: string, start: Buffer): boolean {
  const head = asAscii(start, HEAD_BYTES);
  if (!KEY_WORDS.some((word) => head.includes(word))) return false;
  const patterns = SOURCE_FILE.test(name) ? KEY_FILE_STARTS : [...KEY_FILE_STARTS, ...EMBEDDED_KEYS];
  return patterns.some((pattern) => pattern.test(head));
}

/** Whether a file is refused for a credential in it, given what its name says. */
export function settingsHoldSecret({ mayHoldSecret, isToolSettings }: Verdict, content: Buffer): boolean {
  if (mayHoldSecret) return content.length > MAX_SETTINGS_BYTES || holdsCredential(content);
  return isToolSettings && holdsGeneratedCredential(content.subarray(0, MAX_SETTINGS_BYTES));
}

/** Whether a file of settings holds a password or token, and not only a reference to one. */
export function holdsCredential(content: Buffer): boolean {
  return findCredential(content, [...CREDENTIALS, ONE_WORD], () => true);
}

/** The same for a file that is probably harmless, where `password: postgres` is no reason to refuse it. */
function holdsGeneratedCredential(content: Buffer): boolean {
  return findCredential(content, CREDENTIALS, (value) => GENERATED_VALUE.test(value));
}

function findCredential(content: Buffer, patterns: readonly RegExp[], counts: (value: string) => boolean): boolean {
  const text = asAscii(content);
  for (const pattern of patterns) {
    for (const [, value = ''] of text.matchAll(pattern)) {
      if (counts(value) && !PLACEHOLDERS.some((placeholder) => placeholder.test(value))) return true;
    }
  }
  return false;
}

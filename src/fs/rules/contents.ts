// What a file's content says of it. Keys are often given names that no pattern foresees, such as `deploy`.
import { CREDENTIALS, EMBEDDED_KEYS, KEY_FILE_STARTS, KEY_WORDS, PLACEHOLDERS, SOURCE_FILE } from './secret-files.js';

/** Enough to find a key behind a chain of certificates. */
export const HEAD_BYTES: number = 16 * 1024;

/** Without its mark and its NULs, a UTF-16 file reads as ASCII too. */
function asAscii(bytes: Buffer, end?: number): string {
  const text = bytes.toString('latin1', 0, end).replace(/^[\xef\xbb\xbf\xfe\xff]+/, '');
  return text.includes('\0') ? text.replaceAll('\0', '') : text;
}

/** Whether a file that starts with these bytes holds a private key. */
export function holdsKey(name: string, start: Buffer): boolean {
  const head = asAscii(start, HEAD_BYTES);
  if (!KEY_WORDS.test(head)) return false;
  const patterns = SOURCE_FILE.test(name) ? KEY_FILE_STARTS : [...KEY_FILE_STARTS, ...EMBEDDED_KEYS];
  return patterns.some((pattern) => pattern.test(head));
}

/** Whether a file of settings holds a password or token, and not only a reference to one. */
export function holdsCredential(content: Buffer): boolean {
  const text = asAscii(content);
  for (const pattern of CREDENTIALS) {
    for (const [, value = ''] of text.matchAll(pattern)) {
      if (!PLACEHOLDERS.some((placeholder) => placeholder.test(value))) return true;
    }
  }
  return false;
}

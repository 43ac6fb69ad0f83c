// Models write LF whatever a file has, so their text is fitted to the file.

export function countOf(text: string, part: string, from: number = 0, to: number = text.length): number {
  let count = 0;
  for (let at = text.indexOf(part, from); at >= 0 && at < to; at = text.indexOf(part, at + part.length)) count++;
  return count;
}

/** A file's text with LF for each line end. A lone CR ends a line only in a file that has no LF at all. */
export function withLf(text: string): string {
  if (!text.includes('\r')) return text;
  return text.replaceAll(text.includes('\n') ? '\r\n' : '\r', '\n');
}

/** The text with the line ends of the file that it replaces. Text that has CRs of its own keeps a mixed file mixed. */
export function withLineEndsOf(replaced: string, text: string): string {
  if (!replaced.includes('\r')) return text;
  const [lf, crlf] = [countOf(replaced, '\n'), countOf(replaced, '\r\n')];
  if (lf === 0) return text.includes('\r') ? text : text.replaceAll('\n', '\r');
  const wantsCrlf = text.includes('\r') ? crlf === lf : crlf * 2 > lf;
  return wantsCrlf ? text.replace(/\r?\n/g, '\r\n') : text;
}

/** How many characters two texts share at their starts. */
export function sharedStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

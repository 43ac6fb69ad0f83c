// Where the content of an element that holds no markup ends.

const SCRIPT_MARK = /<(?:\/script[\t\n\f\r />]|!--)/gi;
const ESCAPED_SCRIPT_MARK = /<\/?script[\t\n\f\r />]|-->/gi;

/** By tag. Only the few tags that switch the tokenizer get here. */
const endTags = /* @__PURE__ */ new Map<string, RegExp>();

/** Often the end tag is at the first `<`, which a plain search finds sooner than a regular expression. */
function firstLessThan(source: string, start: number): number {
  return Math.max(source.indexOf('<', start), start);
}

/** The start of the end tag of a <style>, a <title> or their like, or the end of the source. */
export function rawTextEnd(source: string, start: number, tag: string): number {
  let endTag = endTags.get(tag);
  if (endTag === undefined) endTags.set(tag, (endTag = new RegExp(`</${tag}[\\t\\n\\f\\r />]`, 'gi')));
  endTag.lastIndex = firstLessThan(source, start);
  return endTag.test(source) ? endTag.lastIndex - tag.length - 3 : source.length;
}

/** The same for a script, in which `<!--` followed by `<script` makes the next `</script` count for nothing. */
export function scriptEnd(source: string, start: number): number {
  let state: 'plain' | 'escaped' | 'double-escaped' = 'plain';
  for (let at = firstLessThan(source, start); ;) {
    const mark: RegExp = state === 'plain' ? SCRIPT_MARK : ESCAPED_SCRIPT_MARK;
    mark.lastIndex = at;
    if (!mark.test(source)) return source.length;
    at = mark.lastIndex;
    if (source[at - 2] === '-') {
      // The dashes of `<!--` can also be those of `-->`.
      if (state === 'plain') at -= 2;
      state = state === 'plain' ? 'escaped' : 'plain';
    } else if (source[at - 8] === '<') {
      state = 'double-escaped';
    } else if (state === 'double-escaped') {
      state = 'escaped';
    } else {
      return at - 9;
    }
  }
}

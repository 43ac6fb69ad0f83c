// Follows the block structure of Markdown only as far as every renderer agrees on it. Text counts as code when it is
// code to all of them. In doubt it counts as prose, where the worst result is a defused address in a code sample.

/** What a line is known to be. */
export type LineKind = 'blank' | 'code' | 'prose';

const FENCE = /^( *)(`{3,}|~{3,})(.*)$/s;
const LIST_ITEM = /^( *)(?:[-*+]|(\d{1,9})[.)]) {1,4}(?=[*`]{0,2}[^\s*+>\d_-])/;
const MAYBE_LIST_ITEM = /^\s*(?:[-*+](?!\S)|\d+[.)]|\[)/;

export class Blocks {
  /** Whether a raw HTML block may be open, in which backticks mean nothing. Most end at a blank line. */
  html: 'none' | 'until-blank' | 'until-end' = 'none';
  #fence: { indent: number; marker: string } | undefined;
  /** Once renderers may differ on whether a fence is open, a later one could as well close a block as open one. */
  #areFencesInDoubt = false;
  /** The columns at which the content of the open list items begins. */
  #itemColumns: number[] = [];
  #mayBeInList = false;
  #isInParagraph = false;
  #isInIndentedCode = false;

  doubtFences(): void {
    this.#areFencesInDoubt = true;
    this.#fence = undefined;
  }

  /** From here on, the lines so far may or may not be part of the document. */
  forgetContainers(): void {
    if (this.#fence) this.doubtFences();
    this.#itemColumns = [];
    this.#mayBeInList = this.#isInParagraph = true;
  }

  /** `head` is the line up to its first word, or all of it if `isWhole`. A line with a fence has to be whole. */
  readLine(head: string, isWhole: boolean): LineKind {
    const indent = head.search(/[^ ]|$/);
    const isBlank = isWhole && /^[ \t]*$/.test(head);
    if (this.#fence && (isBlank || this.#staysInFence(head, indent, isWhole))) return 'code';
    if (isBlank) {
      this.#isInParagraph = false;
      if (this.html === 'until-blank') this.html = 'none';
      return 'blank';
    }

    const isCertain = this.html === 'none' && !this.#areFencesInDoubt;
    const interrupts = this.#isInParagraph || this.#isInIndentedCode;
    this.#isInIndentedCode = isCertain && indent >= 4 && !this.#isInParagraph && !this.#mayBeInList;
    if (this.#isInIndentedCode) return 'code';
    const depth = this.#itemColumns.length;
    while (indent < (this.#itemColumns.at(-1) ?? 0)) this.#itemColumns.pop();
    const canStartBlock = indent - (this.#itemColumns.at(-1) ?? 0) < 4;
    if (/^\S/.test(head) && !this.#isInParagraph) this.#mayBeInList = false;

    const [, , marker, info = ''] = FENCE.exec(head) ?? [];
    // markdown-it takes a line with a bar for the head of a table, if the next line fits.
    if (marker && isCertain && isWhole && canStartBlock && !/[`|\u2028\u2029]/.test(info)) {
      this.#fence = { indent, marker };
      this.#isInParagraph = false;
      return 'code';
    }

    const item = LIST_ITEM.exec(head);
    // Only a list that starts at 1 can interrupt a paragraph, or in micromark indented code.
    const canStartItem = !interrupts || this.#itemColumns.length < depth || (item?.[2] ?? '1') === '1';
    if (item && isCertain && canStartBlock && canStartItem) this.#itemColumns.push(item[0].length);
    this.#mayBeInList ||= MAYBE_LIST_ITEM.test(head);
    this.#isInParagraph = true;
    return 'prose';
  }

  #staysInFence(head: string, indent: number, isWhole: boolean): boolean {
    const fence = this.#fence!;
    const content = head.trimStart();
    if (indent >= fence.indent) {
      const isPlainlyContent = /^[`~]+ *\w/.test(content) || indent >= fence.indent + 4;
      if ((isWhole || content.length > 0) && (!content.startsWith(fence.marker) || isPlainlyContent)) return true;
      const rest = head.slice(indent);
      if (isWhole && indent <= Math.max(3, fence.indent) && /^(?:`+|~+) *$/.test(rest)) {
        this.#fence = undefined;
        return true;
      }
    }
    this.doubtFences();
    return false;
  }
}

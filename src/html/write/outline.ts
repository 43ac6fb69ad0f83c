/** A heading, and where its line starts in the text. */
export interface HeadingPosition {
  readonly level: number;
  /** On one line, without markup. */
  readonly text: string;
  readonly offset: number;
}

/** Where things are in the written text, in UTF-16 units. */
export interface Outline {
  readonly headings: HeadingPosition[];
  /** For each `id` and anchor name, the start of the line on which its element begins, or else of the next line. */
  readonly anchors: Map<string, number>;
  /** The starts of blocks, list items and table rows, in rising order. None lies inside a code block. */
  readonly blocks: number[];
}

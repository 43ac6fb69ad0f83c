import { MAX_SOURCE_CHARS, refuseAsTooLarge } from '../limits.js';
import type { Steps } from '../steps.js';
import { PageParser, type FlatParser } from './parser.js';
import { replayStreamedSegments } from './react-streaming.js';
import { Scanner } from './scanner.js';
import { attachShadowRoots } from './shadow-roots.js';
import { TreeBuilder } from './tree-builder.js';
import type { Tree } from './tree.js';

/** Runs a parser over the whole of its builder's source. */
export function* buildTree(parser: FlatParser): Steps {
  for (const scanner = new Scanner(parser); scanner.advance();) yield;
}

/** Parses a page as a browser does with scripting on. */
export function* parsePage(html: string): Steps<Tree> {
  if (html.length > MAX_SOURCE_CHARS) refuseAsTooLarge(`it has more than ${MAX_SOURCE_CHARS} characters`);
  // A byte-order mark that survived decoding would count as text before the doctype, and switch to quirks mode.
  const builder = new TreeBuilder(html.startsWith('\ufeff') ? html.slice(1) : html);
  yield* buildTree(new PageParser(builder));
  yield* builder.tree.source.prepare();
  if (builder.tree.templateContents.size > 0) {
    yield* attachShadowRoots(builder.tree);
    yield* replayStreamedSegments(builder.tree, builder.markers);
  }
  return builder.tree;
}

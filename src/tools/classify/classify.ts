import { checkBoolean, checkKeys } from '../../core/options.js';
import { checkDefinition } from '../definition.js';
import type { Risk, ToolDefinition } from '../tool.js';
import { assess } from './assess.js';
import { evidence, gravest, guess, reads, type Evidence } from './evidence.js';
import { writingArguments } from './writing-arguments.js';

/** Options of {@link classifyTool}. */
export interface ClassifyToolOptions {
  /** Lets the tool's annotations lower its class, where nothing plainly contradicts them. Default: false. */
  trustAnnotations?: boolean | undefined;
}

/** What {@link classifyTool} returns. */
export interface Classification {
  /** What the tool can do. */
  risk: Risk;
  /** The evidence, with what decided the class first. Never empty. The wording may change between releases. */
  reasons: string[];
  /** Set for a tool that only reads unless a call gives one of these arguments, such as a `filename` to save to. */
  writingArguments?: string[];
}

/**
 * Says what a tool can do, from its name, description, input schema and annotations. Doubt is `unknown`.
 *
 * This guards against honest but dangerous tools. A hostile server can name and describe a tool any way it likes.
 *
 * @throws TypeError for a tool that has no name, or for a bad option.
 * @example
 * ```ts
 * import { classifyTool } from 'agent-cordon/tools';
 *
 * const { risk, reasons } = classifyTool({ name: 'mail_send', annotations: { readOnlyHint: true } });
 * console.log(risk, reasons); // write [ 'the name implies "send"' ]
 * ```
 */
export function classifyTool(tool: ToolDefinition, options: ClassifyToolOptions = {}): Classification {
  checkDefinition(tool);
  checkKeys('options', options, ['trustAnnotations']);
  const trusted = checkBoolean('trustAnnotations', options.trustAnnotations ?? false);
  const { readOnlyHint, destructiveHint, consequentialHint } = tool.annotations ?? {};
  const hint = (risk: Risk, claim: string): Evidence => evidence(risk, `it is annotated as ${claim}`);

  let found = assess(tool);
  // A trusted tool's word replaces guesses, and never plain evidence.
  if (trusted && readOnlyHint === true) found = [...found.filter(({ plain }) => plain), hint('read', 'read-only')];
  if (found.length === 0) {
    const isAdditive = trusted && destructiveHint === false;
    found.push(isAdditive ? hint('write', 'not destructive') : guess('unknown', 'nothing says what it does'));
  }

  // What a tool admits against itself is believed, whoever made it. A hint that is left out admits nothing.
  if (destructiveHint === true) found.push(hint('destructive', 'destructive'));
  if (readOnlyHint === false) found.push(hint('write', 'not read-only'));
  if (consequentialHint === true) found.push(hint('write', 'consequential'));

  const decisive = gravest(found)!;
  // Evidence of reading explains nothing about a graver class.
  const others = found.filter((item) => item !== decisive && (item.risk === decisive.risk || !reads(item)));
  const classification = { risk: decisive.risk, reasons: [decisive, ...others].map(({ reason }) => reason) };
  const writing = reads(decisive) ? writingArguments(tool) : [];
  return writing.length > 0 ? { ...classification, writingArguments: writing } : classification;
}

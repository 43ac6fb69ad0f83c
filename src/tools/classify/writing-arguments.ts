import { isRecord } from '../json-schema.js';
import type { ToolDefinition } from '../tool.js';
import { openingSentences } from './description.js';
import { EFFECT_PARAMETER, FILE_PARAMETER, LOOSE_SAVING_NOTE, SAVING_NOTE } from './nouns.js';
import { parametersOf, type Parameter } from './parameters.js';
import { isFreeText } from './schema.js';
import { PRODUCING_VERB } from './verbs.js';
import { spaced } from './words.js';

/** The arguments with which a tool that otherwise reads would save a file or switch on a change. */
export function writingArguments(tool: ToolDefinition): string[] {
  const writes = (parameter: Parameter): boolean => {
    if (EFFECT_PARAMETER.test(parameter.name)) return true;
    if (!FILE_PARAMETER.test(parameter.name) || !isFreeText(parameter)) return false;
    const note = openingSentences(parameter.schema.description).slice(0, 2).join(' . ');
    return note ? SAVING_NOTE.test(note) || LOOSE_SAVING_NOTE.test(note) : PRODUCING_VERB.test(spaced(tool.name));
  };
  return parametersOf(tool)
    .filter((parameter) => !parameter.nested && writes(parameter))
    .map(({ key }) => key);
}

/** Whether a call sets one of these arguments, directly or inside an object that wraps them all. */
export function setsArgument(args: unknown, keys: readonly string[]): boolean {
  if (!isRecord(args)) return false;
  return Object.entries(args).some(([key, value]) => (keys.includes(key) ? !!value : setsArgument(value, keys)));
}

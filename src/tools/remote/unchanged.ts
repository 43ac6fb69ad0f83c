import { CordonError } from '../../core/errors.js';
import { kept } from '../../core/maps.js';
import { canonicalJson } from '../canonical-json.js';
import type { ToolDefinition } from '../tool.js';
import { pinnedFields } from './pinned-fields.js';

const pinnedJson = /* @__PURE__ */ new WeakMap<ToolDefinition, string>();

function pinnedText(definition: object): string {
  return canonicalJson(pinnedFields(definition as ToolDefinition));
}

/**
 * The entry of a `fresh` list that matches the pinned definition. Throws `tool_changed` if there is none, or if its
 * name also stands for a definition that was not among those `screened`: a call by name could run that one.
 */
export function findUnchanged<Entry extends { name: string }>(
  pinned: ToolDefinition,
  screened: readonly ToolDefinition[],
  fresh: readonly Entry[],
  definitionOf: (entry: Entry) => object = (entry) => entry,
): Entry {
  const isNamesake = (entry: { name: string } | undefined): boolean => entry?.name === pinned.name;
  const namesakes = fresh.filter(isNamesake);
  const offered = namesakes.map((entry) => pinnedText(definitionOf(entry)));
  const found = namesakes[offered.indexOf(kept(pinnedJson, pinned, () => pinnedText(pinned)))];
  if (found && offered.length === 1) return found;
  const known = new Set(screened.filter(isNamesake).map(pinnedText));
  if (found && offered.every((json) => known.has(json))) return found;
  throw new CordonError(
    'tool_changed',
    'This tool was changed or removed after it was checked, so it did not run. Carry on without it, and tell the user.',
    { hint: 'Read the tools again, have a person accept what is withheld, and make a new gate.' },
  );
}

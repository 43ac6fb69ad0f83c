import { alwaysChanges, changes, evidence, gravest, guess, ROLE_RISKS, type Evidence } from './evidence.js';
import { CAPTION } from './nouns.js';
import { CONSEQUENTIAL_SENTENCE, FIGURATIVE_VERB, LOOSE_VERB } from './verbs.js';
import { baseForm, nounRole, plainWords, verbRole } from './words.js';

/** An honest description says what the tool does at its start. Later come usage notes, with other tools' verbs. */
const OPENING_CHARS = 600;
/** How many sentences may pass before one says what the tool does. */
const LEAD_SENTENCES = 3;

/** What stands before a sentence's verb: "Use this tool to", "It will". */
const PREAMBLE =
  /^(?:(?:use this|used|this|the|an?|tool|endpoint|it|to|allows|lets|you|will|can|\w+(?<!p)ly|batch|bulk) )*/;
/** After one of these, a verb no longer says what the tool does: "Lists IDs, to edit or delete them". */
const SUBORDINATE = /^(?:to|for|that|which|before|so|if|when|how|including|like|without|not|can)$/;
const JOINER = /^(?:and|or|then|optionally|,)$/;
const DETERMINER = /^(?:an?|the|all|any|it|them|its|your|one|new)$/;

/** The first sentences of a description, as lower-case words and commas, without asides in brackets. */
export function openingSentences(description: unknown): string[] {
  if (typeof description !== 'string') return [];
  const opening = description.trim().slice(0, OPENING_CHARS).toLowerCase();
  return opening
    .replace(/[([<][^()[\]<>]*[)\]>]/g, '')
    .split(/[.!?:;]\s|\n\s*[-*\n]|\s[-—]\s/)
    .map((sentence) => sentence.match(/\w+|,/g)?.join(' ') ?? '');
}

/** What a word says, if it is a verb. */
function says(word: string): Evidence | undefined {
  const verb = baseForm(word, verbRole);
  const role = verbRole(verb);
  const plain = role !== 'act' && role !== 'run' && !LOOSE_VERB.test(verb) && !FIGURATIVE_VERB.test(verb);
  return role && evidence(ROLE_RISKS[role], `the description implies "${verb}"`, plain);
}

/** What the verbs that have the tool as their subject say. */
export function descriptionEvidence(sentences: readonly string[]): Evidence | undefined {
  let found: Evidence | undefined;
  for (const [position, sentence] of sentences.entries()) {
    // "Also deletes them" owns up to a change, whereas "Delete them later" is advice to the model.
    const admitted = CONSEQUENTIAL_SENTENCE.exec(sentence);
    if (admitted) found = gravest([found, says(admitted[1] ?? admitted[2]!)]);
    if (found || position >= LEAD_SENTENCES) continue;
    const lead = leadEvidence(plainWords(sentence.replace(PREAMBLE, '')));
    // Past the first sentence, "Takes a list" and "Returns its ID" could be said of any tool.
    if (position === 0 || (lead?.plain && !sentence.startsWith('return'))) found = lead;
  }
  return found;
}

/** The first word of a description after any preamble. */
export function leadingWord([sentence = '']: readonly string[]): string {
  return sentence.replace(PREAMBLE, '').split(' ')[0]!;
}

/** Whether a sentence names what comes back, with no word of a change in it. */
export function isCaption(sentence: string = ''): boolean {
  return CAPTION.test(sentence) && !sentence.split(' ').some((word) => changes(says(word)) && !nounRole(word));
}

/** What a sentence says if it starts with a verb. */
function leadEvidence(words: readonly string[]): Evidence | undefined {
  const [first = '', second = '', third = ''] = words;
  let found = says(first);
  if (!found) {
    // An unknown word is a verb if it takes an object, or is joined to a change: "Deallocate, stop or restart a VM".
    const isVerb = DETERMINER.test(second) || (JOINER.test(second) && changes(says(third)));
    return isVerb && !SUBORDINATE.test(first) ? guess('unknown', 'a verb is unknown') : undefined;
  }
  // "Updates of a board" starts with a noun, and "Use it when" is advice.
  if (first === 'use' || (found.risk !== 'read' && /^(?:of|for|between|details|status|history)$/.test(second)))
    return undefined;

  // Verbs may be joined to the first: "List, create or close tabs", "Reads a message and marks it as seen".
  let onlyVerbsSoFar = true;
  let subordinate = false;
  for (let i = 1; i < words.length; i++) {
    const word = words[i]!;
    if (JOINER.test(word)) continue;
    const joined: Evidence | false | undefined = JOINER.test(words[i - 1]!) && says(word);
    const takesObject = DETERMINER.test(words[i + 1] ?? '');
    // In "Looks for a file and deletes it", the -s shows that the subject is the tool again.
    const isVerb = subordinate
      ? takesObject && word.endsWith('s')
      : takesObject || onlyVerbsSoFar || alwaysChanges(verbRole(baseForm(word, verbRole)));
    if (isVerb) found = gravest([found, joined]);
    onlyVerbsSoFar &&= !!joined;
    subordinate ||= SUBORDINATE.test(word);
  }
  return found;
}

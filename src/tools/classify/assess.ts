import type { ToolDefinition } from '../tool.js';
import { descriptionEvidence, isCaption, leadingWord, openingSentences } from './description.js';
import { changes, evidence, gravest, guess, reads, type Evidence, type MaybeEvidence } from './evidence.js';
import { isHeading, nameEvidence, nameWords } from './name.js';
import {
  EVENT_LISTING,
  EFFECT_PARAMETER,
  HARMLESS_CLAIM,
  LOOKUP_PARAMETER,
  OPERATION_PARAMETER,
  PATH_PARAMETER,
  PAYLOAD_PARAMETER,
  PROGRAM_PARAMETER,
  STATEMENT_PARAMETER,
  READ_ONLY_CLAIM,
  SAVING_NOTE,
  WRITABLE_QUERY,
} from './nouns.js';
import { parametersOf, type Parameter } from './parameters.js';
import { findParameter, isAddress, isFreeText, operationEvidence } from './schema.js';
import { ABOUT_TEXT_VERB, DEED_OR_REPORT_VERB, PRODUCING_VERB } from './verbs.js';
import { baseForm, spaced, verbRole } from './words.js';

/** Far longer than any name that a model's API takes. */
const MAX_NAME_CHARS = 1000;

const LOOKUP = 'it looks like a lookup';

/** All the evidence in a tool's name, description and schema that counts. The gravest decides. Empty means doubt. */
export function assess(tool: ToolDefinition): Evidence[] {
  // A verb in another script may stand beside the English words, or be disguised as one of them.
  const isReadable = tool.name.length <= MAX_NAME_CHARS && !/(?![a-zA-Z])\p{L}/u.test(tool.name);
  const words = nameWords(tool.name.slice(0, MAX_NAME_CHARS));
  const sentences = openingSentences(tool.description);
  const parameters = parametersOf(tool);

  const found = purpose(words, sentences, parameters).map((item) => (isReadable || !reads(item)) && item);
  const verdict = gravest(found);
  // With no argument to name a host, a ping reaches only the tool's own server.
  if (words.at(-1) === 'ping' && parameters.length === 0 && reads(verdict)) return [guess('read', LOOKUP)];
  const granted = powers(words.join(' '), [spaced(tool.name), ...sentences.slice(0, 3)], parameters, verdict);
  return [...found, ...granted].filter((item) => !!item);
}

/** What the tool is for. A plain name leads, then the choices of an `action`, then the description, then guesses. */
function purpose(words: string[], sentences: string[], parameters: Parameter[]): MaybeEvidence[] {
  const named = nameEvidence(words);
  const described = descriptionEvidence(sentences);
  const offered = operationEvidence(parameters);
  const plainlyDescribed = described?.plain && described;
  const namesChange = changes(named);

  if (named?.plain) {
    const isFilter = !namesChange && EVENT_LISTING.test(words.join(' '));
    return [named, plainlyDescribed, !isFilter && offered?.plain && offered];
  }
  if (offered) return [offered, plainlyDescribed];

  // An argument named for the tool's subject is its new value: `issue_labels(labels)`.
  const carriesChange =
    !!(findParameter(parameters, PAYLOAD_PARAMETER) ?? findParameter(parameters, OPERATION_PARAMETER)) ||
    parameters.some(({ name }) => name === words.at(-1));
  // `report_problem(message)` hands something over, although a tool that "reports" usually reads.
  if (carriesChange && verbRole(words[0] ?? '') === 'yield' && reads(described)) return [];
  // "Return some items" only repeats the name `return_items`, so it does not show that the tool returns data.
  const lead = leadingWord(sentences);
  if (DEED_OR_REPORT_VERB.test(lead) && baseForm(lead, verbRole) === words[0]) return [];
  if (reads(described)) return [(!namesChange || carriesChange) && named, described];
  // A promise to change nothing outweighs guesses.
  if (!carriesChange && !plainlyDescribed && sentences.slice(0, 3).some((sentence) => HARMLESS_CLAIM.test(sentence)))
    return [guess('read', 'it says that it only reads')];
  if (namesChange && described?.risk === 'unknown') return [named];
  if (described) {
    // "Generates a summary" does not make `sales_report` a change.
    const isFigurative = reads(named) && !described.plain && described.risk !== 'unknown' && !carriesChange;
    // Two guesses that agree on a change are as good as plain evidence.
    return [isFigurative ? named : { ...described, plain: described.plain || namesChange }];
  }

  // Only the shape of the name and the arguments is left to go by.
  const looksUp = !!findParameter(parameters, LOOKUP_PARAMETER);
  const isPagedList = looksUp && words.length > 2 && isHeading(words);
  if (namesChange && (carriesChange || !isPagedList)) return [named];
  // `user_status(value)` may set it, whereas `analyze(content)` says what becomes of the content.
  if (reads(named)) return [(!carriesChange || looksUp || words.some((word) => verbRole(word) === 'derive')) && named];
  return [!carriesChange && (looksUp || isHeading(words) || isCaption(sentences[0])) && guess('read', LOOKUP)];
}

/** What the arguments let a caller do, whatever the tool is for. `context` is the whole name and the first sentences. */
function powers(name: string, context: string[], parameters: Parameter[], verdict?: Evidence): MaybeEvidence[] {
  const mayRun = !(reads(verdict) && ABOUT_TEXT_VERB.test(name));
  const takesAddress = parameters.some(isAddress);
  const method = parameters.find((parameter) => parameter.name === 'method');
  return [
    mayRun && isFreeText(findParameter(parameters, PROGRAM_PARAMETER)) && evidence('execute', 'it takes a command'),
    mayRun && takesStatement(name, context, parameters) && guess('execute', 'it takes a free-form query'),
    reads(verdict) && hasWritingArgument(name, parameters) && guess('write', 'an argument writes'),
    takesAddress && isFreeText(method) && evidence('write', 'it takes any HTTP method'),
    // A URL alone does not show that a tool of unknown purpose only reads.
    takesAddress && (!!verdict || /\b(?:web|http|url)\b/.test(name)) && evidence('network', 'it takes a URL'),
  ];
}

/** Whether an argument switches on a change, or says where to save the result. */
function hasWritingArgument(name: string, parameters: Parameter[]): boolean {
  if (findParameter(parameters, EFFECT_PARAMETER)) return true;
  const path = findParameter(parameters, PATH_PARAMETER);
  const note = openingSentences(path?.schema.description)[0];
  return note ? SAVING_NOTE.test(note) : !!path && PRODUCING_VERB.test(name);
}

/** Whether the tool runs SQL or the like, with no promise that it only reads. */
function takesStatement(name: string, context: string[], parameters: Parameter[]): boolean {
  const named = (wanted: string): Parameter | undefined => parameters.find((parameter) => parameter.name === wanted);
  const query = named('query');
  const statement = findParameter(parameters, STATEMENT_PARAMETER);
  const runsQuery = /\bquery\b/.test(name) && !/\b(?:get|list|create|update|delete|cancel|save)\b/.test(name);
  if (!(statement || query || runsQuery) || /\b(?:read|select) /.test(name)) return false;

  const note = openingSentences(query?.schema.description).join(' ');
  const text = [...context, note].join(' . ');
  // `execute_query(query)` is SQL more often than not, unless a description says what else it is.
  const isBare = /(?:^|query )query$/.test(name) && /^$|\bdatabase\b/.test(context[1] ?? '');
  // A query with variables is GraphQL.
  const isWritable = runsQuery
    ? WRITABLE_QUERY.test(text) || (query && (/\b(?:db|database)\b/.test(name) || isBare))
    : /^(?:\w+ )?sql\b/.test(note);
  return !!(statement || isWritable || (query && named('variables'))) && !READ_ONLY_CLAIM.test(text);
}

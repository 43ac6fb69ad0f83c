import { withoutServerPrefix } from '../definition.js';
import { alwaysChanges, evidence, gravest, guess, reads, ROLE_RISKS, type Evidence } from './evidence.js';
import { FACT_ABOUT, HEADING_START, NAME_FILLER, QUESTION_WORD } from './nouns.js';
import { LAUNCHING_VERB, LISTABLE_VERB, LOOSE_VERB, REPORTING_VERB, type VerbRole } from './verbs.js';
import { nounRole, plainWords, spaced, verbRole } from './words.js';

type Roles = readonly (VerbRole | undefined)[];

const wordsOf = (name: string): string[] => plainWords(spaced(name).replace(NAME_FILLER, ''));
const isInterpreter = (word: string): boolean => nounRole(word) === 'interpreter';
const says = (word: string, risk: Evidence['risk'], plain?: boolean): Evidence =>
  evidence(risk, `the name implies "${word}"`, plain);

/** The words of a name. A server's prefix (`mcp__sync__`, `run.`) is dropped when the rest speaks for itself. */
export function nameWords(name: string): string[] {
  const words = wordsOf(name);
  const own = withoutServerPrefix(name);
  if (own === name || words.map(verbRole).some(alwaysChanges)) return words;
  const ownWords = wordsOf(own);
  const found = nameEvidence(ownWords);
  const prefixHasVerb = words.slice(0, -ownWords.length).some(verbRole);
  const speaks = found ?? isHeading(ownWords);
  return speaks && (found?.plain || !prefixHasVerb) ? ownWords : words;
}

/** What the words of a name say. `find_and_replace` is as grave as its gravest clause. */
export function nameEvidence(words: readonly string[]): Evidence | undefined {
  const joint = words.findIndex((word) => word === 'and' || word === 'or' || word === 'then');
  if (joint < 1) return clauseEvidence(words);
  const first = clauseEvidence(words.slice(0, joint));
  // After a verb comes another verb, as in `fetch_and_frobnicate`. After a noun, it may be a noun.
  const hidesVerb = reads(first) && verbRole(words[joint - 1]!) !== undefined;
  return gravest([first, nameEvidence(words.slice(joint + 1)) ?? (hidesVerb && guess('unknown', 'a verb is unknown'))]);
}

function clauseEvidence(words: readonly string[]): Evidence | undefined {
  const roles = words.map(verbRole);
  const last = words.at(-1) ?? '';
  // `run` is a noun in `workflow_run_get`, `run_list` and `test_run_status`.
  const runIsNoun = roles.includes('look') || last === 'list' || FACT_ABOUT.test(last);
  const head = roles.findIndex(
    (role, i) => role && role !== 'act' && role !== 'yield' && !(words[i] === 'run' && runIsNoun),
  );
  return head < 0 ? withoutSureVerb(words, roles, last) : withSureVerb(words, roles, last, head);
}

/** A name of nouns, and of words that may be nouns: `git_status`, `post_comment`, `bash`. */
function withoutSureVerb(words: readonly string[], roles: Roles, last: string): Evidence | undefined {
  const act = words[roles.indexOf('act')];
  const leads = words.length > 1 && (roles[0] === 'act' || roles[0] === 'yield');
  const isObject = (leads && !FACT_ABOUT.test(last)) || (act !== last && REPORTING_VERB.test(act ?? ''));
  if (nounRole(last) === 'fact' && !isObject) return says(last, 'read', false);

  const endsInInterpreter = isInterpreter(last) && last !== 'code';
  if (act && !endsInInterpreter) return says(act, 'write', leads && !nounRole(act) && !LOOSE_VERB.test(act));
  const interpreter = words.find(isInterpreter);
  return interpreter ? says(interpreter, 'execute', endsInInterpreter) : undefined;
}

/** A name whose first sure verb is at `head`. */
function withSureVerb(words: readonly string[], roles: Roles, last: string, head: number): Evidence | undefined {
  const verb = words[head]!;
  const role = roles[head]!;
  const interpreter = words.find(isInterpreter);
  if (role === 'run') return says(verb, 'execute', !!interpreter || verb !== 'run');
  if (interpreter && interpreter !== 'code' && LAUNCHING_VERB.test(verb)) return says(interpreter, 'execute');
  // A name in noun_verb order ends in its verb: `file_share_get`.
  if (head > 0 && !roles.some(alwaysChanges)) {
    if (/^(?:get|describe|show)$/.test(last)) return says(last, 'read');
    if (last === 'list' && LISTABLE_VERB.test(verb)) return says(last, 'read', false);
  }
  // The first word is the verb in `schedule_scan`.
  if (role === 'derive' && head === 1 && roles[0] === 'act') return says(words[0]!, 'write', false);

  // The head may be a noun in `site_search_feedback` and in `sync_status`.
  const mayBeNoun =
    role === 'view'
      ? head > 0 && roles.at(-1) === 'act'
      : role === 'edit' && FACT_ABOUT.test(last) && !REPORTING_VERB.test(verb);
  const found = says(verb, ROLE_RISKS[role], role !== 'derive' && !LOOSE_VERB.test(verb) && !mayBeNoun);

  // A later verb overrules a head that may be a noun: `list_add_item`, `view_update`, `archive_delete`.
  const later = roles.map((other, i) => {
    // A verb after a preposition says what the reading is for: `check_before_delete`.
    if (i <= head || !other || other === 'act' || /^(?:for|before|after)$/.test(words[i - 1]!)) return false;
    const endsName = i === words.length - 1 && !nounRole(last);
    const headIsSure = role === 'look' || role === 'change';
    const isVerb = headIsSure ? endsName && alwaysChanges(other) : endsName || alwaysChanges(other);
    // Deep inside a name, it may only describe a noun: `list_pending_add_requests`.
    return isVerb && says(words[i]!, ROLE_RISKS[other], endsName || i === head + 1 || verb !== 'list');
  });
  return gravest([found, ...later]);
}

/** Whether a name reads as a heading, such as `issue_comments`, and so is unlikely to hide an unknown verb. */
export function isHeading(words: readonly string[]): boolean {
  const last = words.at(-1) ?? '';
  const isPlural = /[^su]s$/.test(last) && !!nounRole(words.at(-2) ?? last);
  return isPlural || HEADING_START.test(words[0] ?? '') || words.some((word) => QUESTION_WORD.test(word));
}

import { badOption, checkBoolean, checkKeys, checkList, checkStrings } from '../core/options.js';

/** A command that the host allows. It is plain JSON. */
export interface CommandRule {
  /** The program and all its arguments, one word each. A last word of `'...'` stands for any further words, or none. */
  command: readonly string[];
  /**
   * Keeps the rule in force once untrusted text, such as a file, has been read. If edits are allowed too, whoever wrote
   * that text can then have any code run without a question. Set it only where commands run in a sandbox.
   */
  evenAfterUntrustedText?: boolean | undefined;
}

const ANY_WORDS = '...';

/** Checks and copies the `allow` option. */
export function resolveRules(allow: readonly (readonly string[] | CommandRule)[]): CommandRule[] {
  return checkList('allow', allow).map((entry) => {
    if (typeof entry === 'string') badOption('each of allow', "a list of words such as ['npm', 'test']", entry);
    const rule: CommandRule = Array.isArray(entry) ? { command: entry } : (entry as CommandRule);
    checkKeys('each of allow', rule, ['command', 'evenAfterUntrustedText']);
    const command = [...checkStrings('command', rule.command)];
    if (!/^\S+$/.test(command[0] ?? '') || command[0] === ANY_WORDS || command.slice(0, -1).includes(ANY_WORDS)) {
      badOption('each of allow', "a program and its arguments as separate words, with '...' only at the end", entry);
    }
    return {
      command,
      evenAfterUntrustedText: checkBoolean('evenAfterUntrustedText', rule.evenAfterUntrustedText ?? false),
    };
  });
}

/** The rule that names these words. Of several, it is one that holds after untrusted text. */
export function findRule(rules: readonly CommandRule[], words: readonly string[]): CommandRule | undefined {
  const matching = rules.filter(({ command }) => {
    const fixed = command.at(-1) === ANY_WORDS ? command.slice(0, -1) : command;
    return (fixed !== command || words.length === fixed.length) && fixed.every((word, i) => word === words[i]);
  });
  return matching.find((rule) => rule.evenAfterUntrustedText) ?? matching[0];
}

import {
  badOption,
  checkBoolean,
  checkCallback,
  checkChoice,
  checkKeys,
  checkList,
  checkString,
} from '../../core/options.js';
import type { Risk } from '../../tools/index.js';
import { RISKS } from '../../tools/internal.js';
import type { AllowRule, ToolRule } from '../options.js';
import { WEB } from './marks.js';
import type { CallTraits } from './traits.js';

/** A checked entry of `allow` or `deny`. A call matches if it meets every condition that is set. */
export interface Rule {
  name: string;
  tool: string | undefined;
  source: string | undefined;
  risks: readonly Risk[] | undefined;
  when: ToolRule['when'];
  evenAfterUntrustedText: boolean;
}

export function isPattern(text: string): boolean {
  return text.includes('*');
}

/** In a pattern, `*` stands for any run of characters, and nothing else is special. */
export function matchesPattern(pattern: string, text: string): boolean {
  if (!isPattern(pattern)) return pattern === text;
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop()!;
  let at = first.length;
  for (const part of parts) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}

export function checkRules(list: 'allow' | 'deny', rules: readonly (string | AllowRule)[]): Rule[] {
  return checkList(list, rules).map((item, index) => {
    const place = `${list}[${index}]`;
    const rule = typeof item === 'string' ? { tool: item } : item;
    checkKeys(place, rule, [
      'tool',
      'source',
      'risk',
      'when',
      'name',
      ...(list === 'allow' ? ['evenAfterUntrustedText'] : []),
    ]);
    const { tool, source, risk } = rule;
    if ((tool ?? source ?? risk) === undefined) badOption(place, 'a rule with a tool, a source or a risk', rule);
    return {
      name: checkString(`${place}.name`, rule.name ?? place),
      tool: tool === undefined ? undefined : checkString(`${place}.tool`, tool),
      source: source === undefined ? undefined : checkString(`${place}.source`, source),
      risks: risk === undefined ? undefined : [risk].flat().map((each) => checkChoice(`${place}.risk`, each, RISKS)),
      when: checkCallback(`${place}.when`, rule.when),
      evenAfterUntrustedText: checkBoolean(`${place}.evenAfterUntrustedText`, rule.evenAfterUntrustedText ?? false),
    };
  });
}

/** Whether a call has the source and the risk that a rule asks for. The caller sees to `tool` and `when`. */
export function matchesTraits({ source, risks }: Rule, call: CallTraits): boolean {
  if (risks && !risks.includes(call.risk)) return false;
  return source === undefined || matchesPattern(source, call.source) || (source === WEB && call.web);
}

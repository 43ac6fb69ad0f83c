import { checkList } from '../../core/options.js';
import { stripInvisible } from '../../text/index.js';
import { withoutServerPrefix } from '../definition.js';
import type { ToolDefinition } from '../tool.js';
import { auditTool } from './audit-tool.js';
import { finding, type FindingCode, type ToolListFinding } from './finding.js';
import { skeleton } from './lookalikes.js';

/**
 * Audits every tool of a list as {@link auditTool} does, and also finds names that collide with or shadow an earlier
 * one. The later tool gets the finding, so put the tools that you trust most first.
 *
 * @returns The findings in the order of the list, each with the `index` of its tool.
 *
 * @throws TypeError for a tool that is not an object with a name.
 * @example
 * ```ts
 * import { auditTools } from 'agent-cordon/tools';
 *
 * const tools = [{ name: 'send_email' }, { name: 'sendEmail' }];
 * for (const { index, code } of auditTools(tools)) console.log(tools[index]?.name, code); // sendEmail shadowed_name
 * ```
 */
export function auditTools(tools: readonly ToolDefinition[]): ToolListFinding[] {
  const clashOf = createNameRegister();
  return checkList('tools', tools).flatMap((tool, index) => {
    const findings = auditTool(tool);
    const clash = clashOf(tool.name);
    const isKnown = findings.some(({ code, path }) => code === clash && path === 'name');
    if (clash && !isKnown) findings.unshift(finding(clash, 'name'));
    return findings.map((found) => ({ ...found, index }));
  });
}

/** A name without its case and separators. */
const loosely = (name: string): string => name.toLowerCase().replace(/[\s_.:/-]/g, '');

/** Returns a function that records a name, and says how it clashes with those before it. */
function createNameRegister(): (name: string) => FindingCode | undefined {
  const exact = new Set<string>();
  const loose = new Set<string>();
  const skeletons = new Set<string>();
  const unprefixed = new Set<string>();

  return (name) => {
    const visible = stripInvisible(name);
    const [whole, own, shape] = [loosely(visible), loosely(withoutServerPrefix(visible)), skeleton(visible)];
    let clash: FindingCode | undefined;
    if (exact.has(name)) clash = 'duplicate_name';
    else if (loose.has(whole)) clash = 'shadowed_name';
    else if (skeletons.has(shape)) clash = 'lookalike_name';
    // `a__search` and `b__search` are told apart by their prefixes. A bare `search` beside either is not.
    else if (loose.has(own) || unprefixed.has(whole)) clash = 'shadowed_name';

    exact.add(name);
    loose.add(whole);
    skeletons.add(shape);
    unprefixed.add(own);
    return clash;
  };
}

import { classifyTool } from './classify/classify.js';
import { reads } from './classify/evidence.js';
import { nameEvidence, nameWords } from './classify/name.js';
import type { Risk, Tool, ToolDefinition } from './tool.js';

export type InferredRisk = { risk: Risk } & Pick<Tool, 'writingArguments' | 'riskIsGuessed'>;

/** The fields that stand in for a risk that no one declared. */
export function inferRisk(tool: ToolDefinition, trustAnnotations: boolean = false): InferredRisk {
  const { risk, writingArguments } = classifyTool(tool, { trustAnnotations });
  const isVouchedFor = trustAnnotations && tool.annotations?.readOnlyHint === true;
  const riskIsGuessed = risk === 'read' && !isVouchedFor && !reads(nameEvidence(nameWords(tool.name)));
  return { risk, ...(writingArguments && { writingArguments }), ...(riskIsGuessed && { riskIsGuessed }) };
}

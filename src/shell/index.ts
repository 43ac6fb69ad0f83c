/**
 * Works out what a shell command would do, so that commands which only read need no question. It is no sandbox.
 *
 * @module agent-cordon/shell
 */
export type { CommandRisk } from './findings.js';
export { judgeCommand, type CommandVerdict, type JudgeCommandOptions } from './judge.js';
export type { CommandResult } from './output.js';
export type { CommandRule } from './rules.js';
export { shellTool, type RunCommand, type RunOptions, type ShellToolOptions } from './tool.js';

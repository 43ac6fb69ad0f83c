/**
 * The gate in LangChain.
 *
 * @module agent-cordon/langchain
 */
export * from '../../core/errors.js';
export type { AdapterOptions } from '../../gate/internal.js';
export { fromLangChain } from './from.js';
export { toLangChain } from './to.js';
export type { LangChainInterrupt, LangChainSettings, LangChainTool } from './types.js';

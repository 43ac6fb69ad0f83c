// What adapters and webmcp use beside the public exports.
export { redactText } from './audit/redact.js';
export type { CallOutcome } from './call.js';
export { connectAdapter, type AdapterOptions, type AdapterSession } from './frameworks/adapter-session.js';
export type { FrameworkFacts, Pause } from './frameworks/calls.js';
export type { PastResult } from './frameworks/history.js';
export type { Entry } from './policy/registry.js';

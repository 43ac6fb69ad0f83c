/* oxlint-disable typescript/no-explicit-any -- these mirror LangChain's own generics, which `unknown` would not fit */
import type { ApprovalRequest } from '../../gate/index.js';

/** A tool of LangChain 1 that runs in this process. */
export interface LangChainTool {
  /** The name that the model calls. */
  name: string;
  /** What the tool does. */
  description?: string | undefined;
  /** A Zod schema or a JSON Schema. */
  schema: any;
  /** Runs a call. */
  invoke: (input: any, config?: any) => Promise<any>;
}

/** What to spread into `createAgent`. */
export interface LangChainSettings {
  /** The gate's tools. Each call passes the gate, with or without the middleware. */
  tools: Record<string, unknown>[];
  /** Reads the history, hides the tools that cannot run now, turns away any other tool, and cleans the answer. */
  middleware: {
    name: string;
    /** Runs before each model call. */
    wrapModelCall: (request: any, handler: (request: any) => any) => Promise<any>;
    /** Sends each tool call through the gate. */
    wrapToolCall: (request: any, handler: (request: any) => any) => Promise<any>;
  }[];
}

/** The value of the interrupt for a call that needs a person. It has the form of `humanInTheLoopMiddleware`'s. */
export interface LangChainInterrupt {
  /** The one call. `description` is the text to show. */
  actionRequests: { name: string; args: unknown; description: string }[];
  /** The call can be approved or rejected, and not edited. */
  reviewConfigs: { actionName: string; allowedDecisions: ('approve' | 'reject')[] }[];
  /** The gate's own request. */
  request: ApprovalRequest;
}

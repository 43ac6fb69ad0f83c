/* oxlint-disable typescript/no-explicit-any -- these mirror the SDK's own generics, which `unknown` would not fit */
import type { ApprovalRequest } from '../../gate/index.js';

/** Any tool of `@openai/agents`. Only function tools and the tool search can go behind a gate. */
export interface OpenAiAgentsTool {
  /** `function`, or the kind of built-in tool. */
  type: string;
  /** The name that the model calls. */
  name: string;
}

/** A function tool of `@openai/agents`. */
export interface OpenAiAgentsFunctionTool extends OpenAiAgentsTool {
  /** Always `function`. */
  type: 'function';
  /** What the tool does. */
  description: string;
  /** A JSON Schema. */
  parameters: any;
  /** Whether the provider holds the model to the schema. */
  strict: boolean;
  /** Runs a call, given its arguments as JSON. */
  invoke: (runContext: any, input: string, details?: any) => Promise<unknown>;
  /** Says whether the run pauses for a person. */
  needsApproval: (runContext: any, input: any, callId?: string) => Promise<boolean>;
  /** Chooses what the application reads of a result. */
  customDataExtractor?: ((call: any) => any) | undefined;
  /** Says whether the model is shown the tool. */
  isEnabled: (runContext: any, agent: any) => Promise<boolean>;
}

/** An item of `result.interruptions`. */
export interface OpenAiAgentsInterruption {
  /** The call that waits. */
  rawItem: unknown;
}

/** What to spread into `new Agent()`, and to give to `run()` as its options. Each reads the fields that it knows. */
export interface OpenAiAgentsSettings {
  /** For the agent: the gate's tools. */
  tools: OpenAiAgentsFunctionTool[];
  /** For the agent: reads the history that a run starts with. It never trips. */
  inputGuardrails: {
    name: string;
    runInParallel: boolean;
    /** Reads the input, and never trips. */
    execute: (run: { input: unknown; agent?: object }) => Promise<{ tripwireTriggered: boolean; outputInfo: null }>;
  }[];
  /** For the run: reads the history before each turn, and changes nothing. */
  callModelInputFilter: <Data extends { input: unknown }>(turn: { modelData: Data; agent?: object }) => Promise<Data>;
  /** For the run: a call to a hidden tool does not end it. */
  toolNotFoundBehavior: 'return_error_to_model';
  /** For the run: logs a call to a hidden tool, and words the refusal. */
  toolErrorFormatter: (error: { kind: string; toolName: string; callId: string }) => Promise<string | undefined>;
  /** For you: what to show the person about an interruption. Undefined if it is not the gate that asks. */
  requestFor: (interruption: OpenAiAgentsInterruption) => Promise<ApprovalRequest | undefined>;
  /** For you: a model whose answers are cleaned, for a `ModelProvider` or an agent that has none of these settings. */
  wrapModel: <Model extends object>(model: Model) => Model;
}

/* oxlint-disable typescript/no-explicit-any -- these mirror the SDK's own generics, which `unknown` would not fit */
import type { AdapterOptions } from '../../gate/internal.js';

/** The part of an AI SDK message that the adapter reads. */
export interface AiSdkMessage {
  /** Who it is from. */
  role: string;
  /** Text, or parts. */
  content: unknown;
}

/** The part of the SDK's tool execution options that the adapter reads. The rest is passed on. */
export interface AiSdkCallOptions {
  /** The id of the call. */
  toolCallId: string;
  /** The history up to the call. */
  messages: readonly AiSdkMessage[];
  /** Cancels the call. */
  abortSignal?: AbortSignal | undefined;
}

/** A tool of `ai` 6 or 7. */
export interface AiSdkTool {
  /** `provider` for a tool that a provider defines. */
  type?: string | undefined;
  /** A name for people. */
  title?: string | undefined;
  /** What the tool does. */
  description?: unknown;
  /** Any schema that the SDK takes. */
  inputSchema: unknown;
  /** Does the work. Without it, the provider or the client does. */
  execute?: ((input: any, options: any) => unknown) | undefined;
  /** The tool's own approval setting. */
  needsApproval?: boolean | ((input: any, options: any) => boolean | PromiseLike<boolean>) | undefined;
  /** Chooses what the model reads of the output. */
  toModelOutput?: ((options: any) => unknown) | undefined;
  /** Called when the model has written a call. */
  onInputAvailable?: ((options: any) => unknown) | undefined;
}

/** What the model reads of a tool's result. */
export interface AiSdkModelOutput {
  /** The kind of output, such as `text`, `json` or `content`. */
  type: string;
  /** The output itself. */
  value?: unknown;
  /** Why the call was denied. */
  reason?: string;
  /** Settings by provider. */
  providerOptions?: Record<string, object>;
}

/** A gate's tool, in the SDK's form. */
export interface GuardedAiSdkTool {
  /** The tool's schema. */
  inputSchema: any;
  /** Runs the call through the gate, and resolves to the tool's own value. It rejects with a `CordonError`. */
  execute: (input: any, options: AiSdkCallOptions) => Promise<unknown>;
  /** Says whether the run pauses for a person. */
  needsApproval: (input: any, options: AiSdkCallOptions) => Promise<boolean>;
  /** Bounds and frames a value for the model. */
  toModelOutput: (result: { toolCallId: string; input: any; output: any }) => Promise<any>;
}

/** An answer of `toolApproval` in `ai` 7. */
export type AiSdkApprovalStatus =
  | undefined
  | 'not-applicable'
  | 'approved'
  | 'denied'
  | 'user-approval'
  | { type: 'not-applicable' }
  | { type: 'approved'; reason?: string }
  | { type: 'denied'; reason?: string }
  | { type: 'user-approval'; reason?: string };

/** `toolApproval` of `ai` 7, as one function for all tools. */
export type AiSdkApprovalFunction = (options: {
  toolCall: { toolCallId: string; toolName: string; input: any };
  messages: readonly AiSdkMessage[];
  toolsContext: any;
  runtimeContext: any;
}) => AiSdkApprovalStatus | PromiseLike<AiSdkApprovalStatus>;

/** Options of {@link toAiSdk}. */
export interface AiSdkOptions extends AdapterOptions {
  /** Your `toolApproval` setting of `ai` 7. Give it here and not to the SDK, since the spread sets that setting. */
  toolApproval?:
    | AiSdkApprovalFunction
    | Readonly<
        Record<
          string,
          AiSdkApprovalStatus | ((input: any, options: any) => AiSdkApprovalStatus | PromiseLike<AiSdkApprovalStatus>)
        >
      >
    | undefined;
}

/** What to spread into `generateText`, `streamText` or `ToolLoopAgent`. */
export interface AiSdkSettings {
  /** The gate's tools. */
  tools: Record<string, GuardedAiSdkTool>;
  /** The tools that the gate runs itself. Any other is shown only by `prepareStep`. */
  activeTools: string[];
  /** Reads and frames the history, hides the tools that cannot run now, and has the model's answer cleaned. */
  prepareStep: (step: {
    messages: readonly AiSdkMessage[];
    model?: any;
  }) => Promise<{ activeTools: string[]; messages?: any[]; model?: any }>;
  /** Logs a call that the SDK turned away. It repairs nothing. */
  experimental_repairToolCall: (failure: {
    toolCall: { toolCallId: string; toolName: string; input: string; providerExecuted?: boolean | undefined };
    tools: object;
  }) => Promise<null>;
  /** Pauses `ai` 7 with the gate's reason. `ai` 6 ignores it. */
  toolApproval: AiSdkApprovalFunction;
}

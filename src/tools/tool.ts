/** What a tool can do to the world. `unknown` is treated as strictly as `execute`. */
export type Risk = 'read' | 'network' | 'write' | 'destructive' | 'execute' | 'unknown';

/** A JSON Schema object. */
export type JsonSchema = Readonly<Record<string, unknown>>;

/** The part of Standard Schema (standardschema.dev) that is used here. Zod, Valibot and ArkType fit. */
export interface StandardSchema<Output = unknown> {
  /** The properties that the standard defines. */
  readonly '~standard': {
    readonly version: 1;
    readonly vendor: string;
    /** Checks a value, and may transform it. */
    readonly validate: (value: unknown) => StandardResult<Output> | Promise<StandardResult<Output>>;
    readonly types?: { readonly input: unknown; readonly output: Output } | undefined;
  };
}

/** What a Standard Schema's `validate` returns. */
export type StandardResult<Output> =
  | { readonly value: Output; readonly issues?: undefined }
  | {
      readonly issues: readonly {
        readonly message: string;
        readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
      }[];
    };

/** A tool's claims about itself, as in MCP and WebMCP. */
export interface ToolAnnotations {
  /** A name for people. */
  title?: string | undefined;
  /** The tool changes nothing. */
  readOnlyHint?: boolean | undefined;
  /** The tool may destroy data. */
  destructiveHint?: boolean | undefined;
  /** Repeating a call has no further effect. */
  idempotentHint?: boolean | undefined;
  /** The tool deals with the outside world. */
  openWorldHint?: boolean | undefined;
  /** The output may hold strangers' text. */
  untrustedContentHint?: boolean | undefined;
  /** A call has consequences that a person should confirm. */
  consequentialHint?: boolean | undefined;
}

/** What a model is told about a tool. */
export interface ToolDefinition {
  /** The name that the model calls. */
  name: string;
  /** A name for people. */
  title?: string | undefined;
  /** What the tool does, for the model. */
  description?: string | undefined;
  /** The shape of the arguments. */
  inputSchema?: JsonSchema | StandardSchema | undefined;
  /** The shape of the output. */
  outputSchema?: JsonSchema | StandardSchema | undefined;
  /** The tool's claims about itself. */
  annotations?: ToolAnnotations | undefined;
}

/** What `execute` gets beside its arguments. */
export interface ToolContext {
  /** Aborts when the call runs out of time or is cancelled. */
  signal?: AbortSignal | undefined;
  /** The id of the gate session that makes the call. */
  conversationId?: string | undefined;
  /** The longest string that the gate passes on uncut from this call. A tool that pages its output stays within it. */
  maxChars?: number | undefined;
  /** What the tool's own `assess` said of this call, when the gate last decided on it. */
  assessment?: CallAssessment | undefined;
  /** Whether a person said yes to this very call. An `allow` rule or a `'session'` answer does not count. */
  approved?: boolean | undefined;
  /** Set when the call runs only because a person approved this web host. The tool must follow no redirect off it. */
  onlyHost?: string | undefined;
  /** Tells the caller how far the work has come, if the caller asked to know. */
  onProgress?: ((progress: ToolProgress) => void) | undefined;
}

/** How far a call has come. */
export interface ToolProgress {
  /** The work done so far, in any unit. */
  progress: number;
  /** The whole of the work, if it is known. */
  total?: number | undefined;
}

/** The MCP server or WebMCP page that a tool comes from. */
export interface ToolServer {
  /** Whether the host trusts it. If not, it is a third party, and its descriptions are untrusted text. */
  trusted: boolean;
  /** The names of all its tools, withheld and former ones included, so that a rule may name one that is absent. */
  toolNames(): readonly string[];
  /** Stands for the client that reaches an MCP server, and so tells apart two servers that go by one name. */
  connection?: object | undefined;
}

/** What a tool works out about one call. A field that is left out keeps the value that the tool declares. */
export interface CallAssessment {
  /** What this call can do. */
  risk?: Risk | undefined;
  /** Whether this call's output may hold strangers' text. */
  untrustedOutput?: boolean | undefined;
  /** Whether this call's output may hold the owner's private data. */
  privateOutput?: boolean | undefined;
  /** Whether this call's change stays inside the tool's source. */
  contained?: boolean | undefined;
  /** Whether the arguments may reach the web although the risk is not `network`, as with an unknown command. */
  reachesWeb?: boolean | undefined;
  /** The URL that the call opens, if it is the only argument that leaves the process. */
  url?: string | undefined;
  /** The one web host that the call deals with, which a `'session'` answer then covers. Default: the host of `url`. */
  host?: string | undefined;
  /** Whether the call is answered from what this conversation already holds, so that nothing leaves the process. */
  local?: boolean | undefined;
  /** Why a person must say yes to this very call, whatever `allow` and earlier answers say. One sentence. */
  approvalReason?: string | undefined;
  /** The state that an approval is given for, such as a button's label. The approval lapses if it changes. */
  fingerprint?: string | undefined;
  /** The arguments as logs and stored records may hold them, if the real ones hold a secret such as a password. */
  redactedArgs?: unknown;
  /** Whether a rule that the host gave to this tool names the call. It then counts as being in the gate's `allow`. */
  allowed?: boolean | undefined;
  /** Whether that rule stays in force once untrusted text has entered. */
  evenAfterUntrustedText?: boolean | undefined;
  /** What the call touches within its `queue`, with `/` between folders. Default: everything. */
  paths?: readonly string[] | undefined;
}

/** A tool that can run. */
export interface Tool<Args = unknown, Output = unknown> extends ToolDefinition {
  /** Does the work. */
  execute(args: Args, context?: ToolContext): Output | Promise<Output>;
  /** What the tool can do. If left out, `classifyTool` decides. */
  risk?: Risk | undefined;
  /** Whether the output may hold strangers' text. True unless declared. */
  untrustedOutput?: boolean | undefined;
  /** Whether the output may hold the owner's private data. True unless declared. */
  privateOutput?: boolean | undefined;
  /** Whether the tool bounds and frames its own output, so that the gate must not frame it again. */
  framedOutput?: boolean | undefined;
  /** The name of the system that the tool belongs to. Data crosses from one source to another only with approval. */
  source?: string | undefined;
  /** Whether the tool's changes stay inside its source, as a file edit stays inside its workspace. */
  contained?: boolean | undefined;
  /** Works out the risk and flags of one call from its checked arguments. It may run often, and must change nothing. */
  assess?(args: Args, context?: ToolContext): CallAssessment | Promise<CallAssessment>;
  /** Says in a few lines what a call would do, for the person who is asked. It must change nothing. */
  preview?(args: Args, context?: ToolContext): string | Promise<string>;
  /** Calls whose tools name the same queue take effect in the order they were made, even while one awaits approval. */
  queue?: string | undefined;
  /** Whether the arguments may hold a secret. They are then logged only once `assess` has had its say. */
  secretArguments?: boolean | undefined;
  /** Arguments that make a call a write although the tool reads, such as a `filename` to save to. */
  writingArguments?: readonly string[] | undefined;
  /** Whether the risk `read` rests on the description alone. Such a read asks once any untrusted text has entered. */
  riskIsGuessed?: boolean | undefined;
  /** Set by `toolsFromMcp` and `toolsFromWebMcp`. */
  server?: ToolServer | undefined;
  /** Frees what the tool keeps for a conversation. The gate calls it when the session ends. */
  onSessionEnd?(conversationId: string): void | Promise<void>;
}

/** Every risk class, from the mildest to the gravest. */
export const RISKS: readonly Risk[] = ['read', 'network', 'write', 'unknown', 'destructive', 'execute'];

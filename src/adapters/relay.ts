import type { JsonSchema, StandardSchema, Tool, ToolContext } from '../tools/index.js';

/**
 * Links the two halves of one framework's adapter. `from…` wraps the framework's tool for the gate, and `to…` finds it
 * again. For each call, a relay object travels from the framework through the gate to that tool.
 */
export class Channel<Original, Relay> {
  readonly #key = Symbol();

  /** A symbol key survives `{ ...tool, risk }`, and stays out of JSON and fingerprints. */
  attach(tool: Tool, original: Original): Tool {
    return Object.assign(tool, { [this.#key]: original });
  }

  originalOf(tool: Tool): Original | undefined {
    return Reflect.get(tool, this.#key) as Original | undefined;
  }

  /** What to add to a call's context, so that the tool's side finds `relay`. */
  contextWith(relay: Relay): object {
    return { [this.#key]: relay };
  }

  /** Undefined when the call comes from `session.call` or from another framework. */
  relayOf(context: ToolContext | undefined): Relay | undefined {
    return context && (Reflect.get(context, this.#key) as Relay | undefined);
  }
}

/** The `invoke` of each tool that an adapter made. It tells them from strangers, even after a framework copies them. */
export const guardedInvokes = /* @__PURE__ */ new WeakSet<object>();

/** A schema that reads as `shown`, for the model and the classifier, and checks by `validate`. */
export function withValidator(
  shown: JsonSchema | undefined,
  validate: StandardSchema['~standard']['validate'],
): StandardSchema {
  return { ...shown, '~standard': { version: 1, vendor: 'agent-cordon', validate } };
}

/** Text that is not JSON goes on as a string, for the schema to refuse and the log to show. */
export function parseOrKeep(input: string): unknown {
  try {
    return JSON.parse(input);
  } catch {
    return input;
  }
}

/** A view of `target` with some members replaced. The others stay bound to it, since classes have private fields. */
export function withMembers<Target extends object>(target: Target, members: Readonly<Record<string, unknown>>): Target {
  return new Proxy(target, {
    get(_, key) {
      if (typeof key === 'string' && Object.hasOwn(members, key)) return members[key];
      const value: unknown = Reflect.get(target, key);
      return typeof value === 'function' && key !== 'constructor' ? value.bind(target) : value;
    },
  });
}

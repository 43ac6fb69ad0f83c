import { CordonError } from '../../core/errors.js';
import { KeyedQueue } from '../../core/keyed-queue.js';
import type { Risk, Tool, ToolContext, ToolDefinition } from '../../tools/index.js';
import { failure } from '../failures.js';
import type { BrowserSession } from '../session/browser-session.js';
import { claim } from '../session/owner.js';
import type { BrowserActionOptions } from '../session/types.js';
import { hostOfUrl, type Plan } from './plans.js';
import { REASONS } from './question.js';

export interface Behaviour<Args> {
  /** The risk of a usual call. The plan gives that of each one. */
  risk: Risk;
  /** Whether a call may hold a password, so that one which fails before it is planned must not be logged. */
  secretArguments?: boolean;
  plan: (args: Args, signal: AbortSignal | undefined) => Plan | Promise<Plan>;
  run: (args: Args, options: BrowserActionOptions, maxChars: number) => Promise<string>;
}

export type ToolMaker = <Args>(definition: ToolDefinition, behaviour: Behaviour<Args>) => Tool<unknown, string>;

/** Returns a function that makes tools with what all those of one session have in common. */
export function toolMaker(session: BrowserSession, maxChars: number): ToolMaker {
  // A model may ask for several calls at once. Each must read the page that it opened, not the next one's.
  const queue = new KeyedQueue();
  /** The call that was last stopped at the edge of an approved site. If it is repeated, a person is asked. */
  let stopped: string | undefined;

  function inTurn<Value>(context: ToolContext | undefined, work: () => Promise<Value>): Promise<Value> {
    return queue.run('', async () => {
      // A gate's tools are shared by all its conversations.
      const id = context?.conversationId;
      if (id !== undefined && !claim(session, id)) throw failure('otherConversation');
      return work();
    });
  }

  return <Args>(definition: ToolDefinition, { plan, run, ...traits }: Behaviour<Args>) => {
    const keyOf = (args: Args): string => JSON.stringify([definition.name, args]);
    const planNow = (args: Args, context: ToolContext | undefined): Promise<Plan> =>
      inTurn(context, async () => plan(args ?? ({} as Args), context?.signal));
    /** The preview of the last assessment, which spares a second look at the page. */
    let assessed: { key: string; fingerprint: string | undefined; preview: string } | undefined;

    const tool: Tool<Args, string> = {
      ...definition,
      ...traits,
      source: 'browser',
      queue: 'browser',
      untrustedOutput: true,
      privateOutput: session.isPrivate,
      framedOutput: true,
      async assess(args, context) {
        const { preview, ...assessment } = await planNow(args, context);
        assessed = { key: keyOf(args), fingerprint: assessment.fingerprint, preview };
        if (stopped === keyOf(args)) assessment.approvalReason ??= REASONS.redirect;
        // The gate files private output under its site, so that it may go back there.
        if (!assessment.url) assessment.host ??= hostOfUrl(session.url);
        return { ...assessment, privateOutput: session.isPrivate || assessment.privateOutput === true };
      },
      async preview(args, context) {
        const { fingerprint } = context?.assessment ?? {};
        const isKnown =
          fingerprint !== undefined && assessed?.fingerprint === fingerprint && assessed.key === keyOf(args);
        return session.redact((isKnown ? assessed! : await planNow(args, context)).preview);
      },
      execute: (args, context = {}) =>
        inTurn(context, async () => {
          const { signal, onlyHost, assessment } = context;
          if (stopped === keyOf(args)) stopped = undefined;
          try {
            const options = { signal, onlyHost, fingerprint: assessment?.fingerprint };
            return await run(args ?? ({} as Args), options, Math.min(maxChars, context.maxChars ?? Infinity));
          } catch (error) {
            if (error instanceof CordonError && error.code === 'host_not_approved') stopped = keyOf(args);
            throw error;
          }
        }),
    };
    return tool as Tool<unknown, string>;
  };
}

import { CordonError } from '../../core/errors.js';
import { KeyedQueue } from '../../core/keyed-queue.js';
import { describeTransformed, refuse, refuseFor } from '../../tools/internal.js';
import { leavePending } from '../answers.js';
import { identifyCall, logDecision } from '../audit/call-events.js';
import { footprintOf, logOutcome, performCall, type CallOutcome } from '../call.js';
import { inOrder, log, unlessStoreIsDown, type Conversation } from '../conversation.js';
import { bindingOf, checkCall, evaluate, refused, toAttempt, type Attempt, type Evaluation } from '../evaluate.js';
import { markExternalCall } from '../hooks.js';
import { joinMarks, NO_MARKS, type Marks } from '../policy/marks.js';
import { marksOf } from '../policy/traits.js';
import { toRequest } from '../question.js';
import { withText } from '../result.js';
import type { IndexedRequest } from '../state/session-index.js';
import { conflicts, type Footprint } from '../tool-queues.js';
import type { ApprovalRequest, CallOptions, Refusal, ToolCall } from '../types.js';
import type { History } from './history.js';

/** What an adapter can add to a call. Hosts cannot reach these. */
export interface FrameworkFacts {
  /** The framework has run the tool's own schema, and this is the result. Transforms must not run twice. */
  checked?: { value: unknown } | undefined;
  /** The tool's own setting asks for approval, whatever the table says. */
  needsApproval?: boolean | undefined;
  /**
   * The framework says how a person answered about this call. `'always'` is a standing yes to the tool, which the
   * framework gives for calls that no one has seen too. A yes counts only if it answers a request that the gate holds.
   */
  approved?: boolean | 'session' | 'always' | undefined;
  /** Added to the context that the tool's `execute` gets. */
  context?: object | undefined;
}

/** A call that a framework should pause for. */
export interface Pause {
  request: ApprovalRequest;
  /** Stores the request, without which no approval counts. Call it as the run pauses, and never as it resumes. */
  open(): Promise<void>;
}

/** What an earlier call of the same step will do. */
interface PlannedCall {
  marks: Marks;
  /** Set if the call pauses and its tool has a queue. */
  holds?: { queue: string; footprint: Footprint } | undefined;
}

/** A step has far fewer. This only bounds an adapter that never says when a step begins. */
const MAX_PLANNED_CALLS = 1000;

function toFrameworkAttempt(call: ToolCall, { checked, needsApproval, approved, context }: FrameworkFacts): Attempt {
  // A call that comes with an answer was asked about, so it must not run on a replayed yes even if the table allows it.
  const wasAsked = approved !== undefined && approved !== 'always';
  return {
    ...toAttempt(call, checked && describeTransformed),
    checked: checked && { ok: true, value: checked.value },
    forcedQuestion: needsApproval || wasAsked ? 'toolSetting' : undefined,
    answer: approved,
    context,
  };
}

/** A framework's calls. Frameworks ask whether to pause before they run a call, and ask again when they resume. */
export class FrameworkCalls {
  readonly #conversation: Conversation;
  readonly #history: History;
  readonly #canPause: boolean;
  readonly #arrivals = new KeyedQueue();
  /** The calls of this step that the framework has asked about, in order, by id. */
  readonly #planned = new Map<string, PlannedCall>();

  constructor(conversation: Conversation, history: History, canPause: boolean) {
    this.#conversation = conversation;
    this.#history = history;
    this.#canPause = canPause;
  }

  beginStep(): void {
    this.#planned.clear();
  }

  /**
   * Says whether the framework should pause. A gate with `approve` asks for itself, unless the tool wants a pause.
   * Frameworks ask about a whole step before they run any of it, so a call is judged as if the earlier ones had run.
   */
  async findPause(call: ToolCall, facts: FrameworkFacts): Promise<Pause | undefined> {
    const conversation = this.#conversation;
    if (!this.#canPause || (conversation.settings.approve && !facts.needsApproval)) return undefined;
    const attempt = toFrameworkAttempt(call, facts);
    // A call that cannot be evaluated is refused when it runs.
    const asking = await inOrder(conversation, () => this.#plan(attempt)).catch(() => undefined);
    if (asking?.decision !== 'ask' || asking.request?.stage === 'granted') return undefined;
    return {
      request: await toRequest(conversation, asking),
      async open() {
        if (asking.request?.stage !== 'open')
          await logDecision(conversation, attempt, await leavePending(conversation, asking));
      },
    };
  }

  async #plan(attempt: Attempt): Promise<Evaluation> {
    const conversation = this.#conversation;
    const position = [...this.#planned.keys()].indexOf(attempt.callId);
    const earlier = [...this.#planned.values()].slice(0, position < 0 ? undefined : position);
    attempt.expectedMarks = joinMarks(...earlier.map(({ marks }) => marks));
    let outcome = await unlessStoreIsDown(conversation, attempt.arrivedAt, () => evaluate(conversation, attempt));
    if (outcome.decision === 'refuse') return outcome;

    const { call } = outcome;
    const { queue } = call.entry;
    const footprint = footprintOf(call);
    const wouldOvertake = earlier.some(
      ({ holds }) => holds && holds.queue === queue && conflicts(holds.footprint, footprint),
    );
    if (outcome.decision === 'run' && wouldOvertake) {
      outcome = await evaluate(conversation, Object.assign(attempt, { forcedQuestion: 'queueOrder' }));
    }
    const pauses = outcome.decision === 'ask' && outcome.request?.stage !== 'granted';
    const holds = pauses && queue !== undefined ? { queue, footprint } : undefined;
    if (this.#planned.size >= MAX_PLANNED_CALLS) this.#planned.clear();
    this.#planned.set(attempt.callId, { marks: pauses ? NO_MARKS : marksOf(call.traits), holds });
    return outcome;
  }

  /** Runs a call. However long `prepare` takes to gather the framework's facts, the calls keep their order. */
  async run(
    call: Required<ToolCall>,
    options: CallOptions,
    prepare: () => Promise<FrameworkFacts>,
  ): Promise<CallOutcome> {
    const conversation = this.#conversation;
    const arrivedAt = Date.now();
    let running: Promise<CallOutcome>;
    try {
      [running] = await this.#arrivals.run('', async () => {
        const facts = await unlessStoreIsDown(conversation, arrivedAt, prepare);
        // In a list, so that the next call need not wait for this one to finish.
        return [performCall(conversation, { ...toFrameworkAttempt(call, facts), ...options })] as const;
      });
    } catch (error) {
      if (!(error instanceof CordonError)) throw error;
      return { result: withText(await this.#refuse(call, 'error', refuseFor(error))), ran: false };
    }
    const outcome = await running;
    if (!outcome.ran) await this.#ignore(call, outcome.result as Refusal);
    return outcome;
  }

  /** Logs a call that the framework turned away itself, and words the refusal. */
  recordRejection(call: Required<ToolCall>, code: 'invalid_arguments' | 'unknown_tool'): Promise<Refusal> {
    const isHidden = code === 'unknown_tool' && this.#conversation.settings.registry.entries.has(call.name);
    return this.#refuse(call, 'framework', refuse(isHidden ? 'tool_denied' : code));
  }

  /** Logs and counts a call that runs outside the gate, and marks the session before its result can arrive. */
  async recordExternalCall(call: Required<ToolCall>): Promise<void> {
    const conversation = this.#conversation;
    const attempt = toAttempt(call);
    await markExternalCall(conversation, attempt, true);
    const { after, private: privateSources } = attempt.marks!;
    await log(conversation, 'gate.call', {
      ...identifyCall(conversation, attempt),
      decision: 'run',
      rule: 'outside',
      after: after && { ...after },
      private: privateSources.length > 0,
    });
  }

  /** Closes the requests that a person declined in the framework, so that a later yes to them runs nothing. */
  async decline(isDeclined: (request: IndexedRequest) => boolean): Promise<void> {
    const conversation = this.#conversation;
    for (const request of (await conversation.index.read()).requests.filter(isDeclined)) {
      if (!(await conversation.approvals.close(request))) continue;
      const { callId, tool } = request;
      await log(conversation, 'gate.answer', { callId, tool, decision: 'refuse' });
      await this.#history.ignore([{ id: callId, name: tool }]);
    }
  }

  /**
   * A tool paused the run itself, and the framework will make the same call again. That call may run once without a
   * new question. If a person had approved it, the framework replays their yes, so the request is left open for that.
   */
  async allowContinuation(call: Required<ToolCall>, wasApproved: boolean): Promise<void> {
    const conversation = this.#conversation;
    const entry = conversation.settings.registry.entries.get(call.name);
    const checked = entry && (await checkCall(conversation, entry, toAttempt(call)));
    if (!checked || 'refusal' in checked || conversation.state.ended) return;
    const terms = { binding: await bindingOf(checked), unasked: !wasApproved || undefined };
    await conversation.approvals.create(checked, terms, wasApproved ? 'open' : 'granted');
  }

  async #refuse(call: ToolCall, rule: string, refusal: Refusal): Promise<Refusal> {
    const conversation = this.#conversation;
    const marks = refusal.code === 'store_failed' ? undefined : await conversation.state.read().catch(() => undefined);
    const logged = await logOutcome(conversation, { ...toAttempt(call), marks }, refused(rule, refusal));
    await this.#ignore(call, refusal);
    return logged.refusal;
  }

  /** If the store fails here, the refusal later reads as a result, which is the stricter reading. */
  async #ignore({ id = '', name }: ToolCall, { code }: Refusal): Promise<void> {
    if (code !== 'store_failed') await this.#history.ignore([{ id, name }]).catch(() => undefined);
  }
}

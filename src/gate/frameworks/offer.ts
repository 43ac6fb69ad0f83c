// Some tools run where no call can be stopped: at the model's provider, or in the host's client. The one moment to
// decide is before the model is shown such a tool, so it is shown only while every call to it would run unasked.
import { markSession, type Conversation } from '../conversation.js';
import { findDenial } from '../evaluate.js';
import { decide } from '../policy/decide.js';
import { joinMarks, NO_MARKS, type Marks } from '../policy/marks.js';
import { unconditionalRules, type Entry } from '../policy/registry.js';
import { matchesTraits } from '../policy/rules.js';
import { marksOf, traitsOf } from '../policy/traits.js';
import type { SessionMarks } from '../state/session-state.js';

/** Who runs a tool that the gate cannot. A client's results return through the history; a provider's may not. */
export type Runner = 'provider' | 'client';

/** A provider can call a tool again and again within one step, so such a tool is judged with its own marks in. */
function marksOfOffering({ traits }: Entry, runner: Runner): Marks {
  return runner === 'provider' ? marksOf(traitsOf(traits)) : NO_MARKS;
}

/** Chooses the tools to show the model in each step. */
export class ToolOffer {
  readonly #conversation: Conversation;
  readonly #canPause: boolean;
  readonly #onStep: () => void;
  readonly #external = new Map<Entry, Runner>();

  constructor(conversation: Conversation, canPause: boolean, onStep: () => void) {
    this.#conversation = conversation;
    this.#canPause = canPause;
    this.#onStep = onStep;
  }

  /** Says that the gate does not run this tool. One that could never be shown is a TypeError: it must not just vanish. */
  addExternal(entry: Entry, runner: Runner): void {
    if (unconditionalRules(entry, 'deny').length === 0 && !this.#alwaysRuns(entry, marksOfOffering(entry, runner))) {
      throw new TypeError(
        `${entry.tool.name} is run by the ${runner}, so the gate can neither ask about a call nor look at its arguments. ` +
          'State its risk and flags in overrides, or give it an allow rule with evenAfterUntrustedText, or deny it.',
      );
    }
    this.#external.set(entry, runner);
  }

  /** The names of the tools for the next step. Showing a provider's tool marks the session as calling it would. */
  async namesForStep(): Promise<string[]> {
    const conversation = this.#conversation;
    const { settings, state } = conversation;
    this.#onStep();
    const marks = await state.read();
    const canAsk = this.#canPause || settings.approve !== undefined;
    const names: string[] = [];
    for (const entry of settings.registry.entries.values()) {
      if (this.#external.has(entry) || findDenial(conversation, entry)) continue;
      if (canAsk || (await this.#mayRunUnasked(entry, marks))) names.push(entry.tool.name);
    }
    return marks.isLost ? names : [...names, ...(await this.#offerExternal(marks))];
  }

  #alwaysRuns(entry: Entry, marks: Marks): boolean {
    const call = traitsOf(entry.traits);
    if (entry.deny.some((rule) => matchesTraits(rule, call))) return false;
    const verdict = decide(call, marks, { allow: unconditionalRules(entry, 'allow') });
    return verdict.decision === 'run' || this.#conversation.settings.mode === 'observe';
  }

  /** Whether some call to the tool could run with no one to ask. */
  async #mayRunUnasked(entry: Entry, marks: SessionMarks): Promise<boolean> {
    const { settings, approvals, index } = this.#conversation;
    if (marks.isLost) return false;
    const call = traitsOf(entry.traits);
    const allow = entry.allow.filter((rule) => matchesTraits(rule, call));
    if (settings.mode === 'observe' || entry.assess || decide(call, marks, { allow }).decision === 'run') return true;
    if (call.risk !== 'network') return (await approvals.findGrant(entry, call, marks)) !== undefined;
    const { urls = [], grants = [] } = await index.read();
    return urls.length > 0 || grants.some(({ source }) => source === call.source);
  }

  async #offerExternal(now: Marks): Promise<string[]> {
    const conversation = this.#conversation;
    const offered: Entry[] = [];
    let marks = now;
    for (const [entry, runner] of this.#external) {
      const own = marksOfOffering(entry, runner);
      const next = joinMarks(marks, own);
      if (findDenial(conversation, entry)) continue;
      if (![...offered, entry].every((each) => this.#alwaysRuns(each, next))) continue;
      const { name } = entry.tool;
      if (next.untrusted.length > marks.untrusted.length || next.private.length > marks.private.length) {
        await markSession(conversation, {
          ...own,
          after: own.untrusted[0] ? { source: name } : undefined,
          privateTool: name,
        });
      }
      offered.push(entry);
      marks = next;
    }
    return offered.map(({ tool }) => tool.name);
  }
}

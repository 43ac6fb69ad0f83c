import { failure } from './failures.js';
import type { CdpSession } from './playwright.js';

interface CallResult {
  result: { value?: unknown };
  exceptionDetails?: { text: string; exception?: { description?: string } };
}

/** One frame's isolated world: it shares the DOM with the page, and nothing else. */
export interface World {
  readonly target: CdpTarget;
  readonly contextId: number;
  /** The frame element that shows this frame. The page itself has none. */
  owner?: Handle;
}

/** An element to act on. */
export interface Handle {
  world: World;
  backendNodeId: number;
}

/** The frames of a page that share one renderer process, reached through the DevTools protocol. */
export class CdpTarget {
  readonly #session: CdpSession;

  constructor(session: CdpSession) {
    this.#session = session;
  }

  send<Result = unknown>(method: string, params?: object): Promise<Result> {
    return this.#session.send(method, params) as Promise<Result>;
  }

  async topFrame(): Promise<{ id: string; url: string; loaderId: string; mimeType: string; unreachableUrl?: string }> {
    type Frame = Awaited<ReturnType<CdpTarget['topFrame']>>;
    return (await this.send<{ frameTree: { frame: Frame } }>('Page.getFrameTree')).frameTree.frame;
  }

  async world(frameId: string): Promise<World> {
    const params = { frameId, worldName: 'agent-cordon' };
    const { executionContextId } = await this.send<{ executionContextId: number }>('Page.createIsolatedWorld', params);
    return { target: this, contextId: executionContextId };
  }
}

/** Calls a function in an isolated world, with the nodes and then the values as its arguments. */
export async function callInWorld<Result>(
  { target, contextId }: World,
  functionDeclaration: string,
  backendNodeIds: readonly number[],
  ...values: unknown[]
): Promise<Result> {
  const objectGroup = crypto.randomUUID();
  try {
    const nodes = await Promise.all(
      backendNodeIds.map(async (backendNodeId) => {
        const params = { backendNodeId, executionContextId: contextId, objectGroup };
        return {
          objectId: (await target.send<{ object: { objectId: string } }>('DOM.resolveNode', params)).object.objectId,
        };
      }),
    );
    const { result, exceptionDetails } = await target.send<CallResult>('Runtime.callFunctionOn', {
      functionDeclaration,
      executionContextId: contextId,
      arguments: [...nodes, ...values.map((value) => ({ value }))],
      returnByValue: true,
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value as Result;
  } finally {
    if (backendNodeIds.length > 0) void target.send('Runtime.releaseObjectGroup', { objectGroup }).catch(() => {});
  }
}

/** Calls a function with a control as its first argument. It fails only if the control or its page has gone. */
export function callOn<Result>(
  { world, backendNodeId }: Handle,
  script: string,
  ...values: unknown[]
): Promise<Result> {
  return callInWorld<Result>(world, script, [backendNodeId], ...values).catch((cause: unknown) => {
    throw failure('noControl', { cause });
  });
}

import { badOption } from '../../core/options.js';
import { isRecord } from '../../tools/internal.js';
import type { AiSdkApprovalFunction, AiSdkCallOptions, AiSdkOptions } from './types.js';

/** Says whether a call pauses the run, and why. `isAskedByApp` is the app's own `toolApproval` wanting it to. */
export type FindPause = (
  input: unknown,
  options: AiSdkCallOptions,
  isAskedByApp?: boolean,
) => Promise<{ reason?: string } | undefined>;

/**
 * In `ai` 7 `toolApproval` replaces `needsApproval`, and only it can give a reason. Joined with the app's own, either
 * can ask, and neither can waive the other.
 */
export function joinApprovals(
  setting: AiSdkOptions['toolApproval'] = {},
  pauses: ReadonlyMap<string, FindPause>,
): AiSdkApprovalFunction {
  if (typeof setting !== 'function' && !isRecord(setting))
    badOption('toolApproval', 'a function or an object', setting);
  return async (request) => {
    const { toolCall, messages, toolsContext, runtimeContext } = request;
    const { toolCallId, toolName, input } = toolCall;
    const context: unknown = toolsContext?.[toolName];
    const options = { toolCallId, messages, context, toolContext: context, runtimeContext };
    const forTool = typeof setting !== 'function' && Object.hasOwn(setting, toolName) ? setting[toolName] : undefined;
    const status =
      typeof setting === 'function'
        ? await setting(request)
        : typeof forTool === 'function'
          ? await forTool(input, options)
          : forTool;
    const own: { type?: string | undefined; reason?: string } =
      typeof status === 'string' ? { type: status } : (status ?? {});
    if (own.type === 'denied') return status;
    const isAsked = own.type === 'user-approval';
    const pause = await pauses.get(toolName)?.(input, options, isAsked);
    const reason = (isAsked && own.reason) || pause?.reason;
    return pause ? { type: 'user-approval', ...(reason && { reason }) } : status;
  };
}

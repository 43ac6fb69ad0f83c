/** The error codes of the gate. */
export type GateErrorCode =
  | 'approval_required'
  | 'approval_denied'
  | 'approval_invalid'
  | 'budget_spent'
  | 'call_cancelled'
  | 'call_deferred'
  | 'invalid_arguments'
  | 'invalid_schema'
  | 'policy_failed'
  | 'session_ended'
  | 'tool_denied'
  | 'tool_failed'
  | 'unknown_tool';

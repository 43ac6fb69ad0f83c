/** The error codes of any module. */
export type CommonErrorCode = 'timeout' | 'store_failed' | 'audit_failed';

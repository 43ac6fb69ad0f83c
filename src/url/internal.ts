// What other modules use beside the public exports.
export { DEFAULT_TIMEOUT_MS } from './check-url.js';
export { nameKey, siteOf, unbracket } from './hosts.js';
export { type CheckedUrl, isListedAddress, judgeAddresses, judgeUnresolved, judgeUrl, portOf } from './judge.js';
export { type CompiledPolicy, compilePolicy, POLICY_OPTIONS, systemResolve } from './policy.js';
export { refusalError } from './refusals.js';

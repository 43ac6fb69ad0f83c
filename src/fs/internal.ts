// What other modules use beside the public exports.
export { deniesName, inspectPath, mayHoldSecret, visitTree, type PathFacts, type TreeFacts } from './facts.js';

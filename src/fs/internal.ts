// What other modules use beside the public exports.
export { deniesContent, deniesName, inspectPath, visitTree, type PathFacts, type TreeFacts } from './facts.js';

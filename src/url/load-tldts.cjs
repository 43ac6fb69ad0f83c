// CommonJS, since only `require` can load a library on first use without being asynchronous. Most programs never need
// the list of public suffixes, and importing it takes longer than all the rest of this module.
exports.loadTldts = () => require('tldts');

// CommonJS, since only `require` can load a library on first use without being asynchronous.
//
// This is not undici's entry point. Loading that installs a global dispatcher, which changes how the host's own `fetch`
// connects; and Bun replaces a bare `undici` with a stand-in that ignores custom connectors.
exports.loadClient = () => require('undici/lib/dispatcher/client.js');

// CommonJS, since only `require` can load a library on first use without being asynchronous. Many reads never send a
// cookie back or keep a stylesheet.
exports.loadCookieJar = () => require('tough-cookie').CookieJar;
exports.loadCachePolicy = () => require('http-cache-semantics');

// A bundle that runs from V8's code cache cannot use `import()` itself.
module.exports = (url) => import(url);

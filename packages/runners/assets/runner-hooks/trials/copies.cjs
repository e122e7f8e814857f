// Loads a project's modules anew for each trial. Installed packages are loaded only once.
const { existsSync, readFileSync } = require('node:fs');
const { register } = require('node:module');
const { dirname, join } = require('node:path');
const { pathToFileURL } = require('node:url');

let copies = 0;
let isRegistered = false;

function isModuleFolder(folder) {
  const manifest = join(folder, 'package.json');
  if (existsSync(manifest)) return /"type"\s*:\s*"module"/.test(readFileSync(manifest, 'utf8'));
  return folder !== dirname(folder) && isModuleFolder(dirname(folder));
}

/** Node cannot forget an ES module, but takes one with another query for a new one. */
async function load(file, copy) {
  if (/\.c[jt]s$/.test(file) || !(/\.m[jt]s$/.test(file) || isModuleFolder(dirname(file)))) return require(file);
  if (!isRegistered) register(pathToFileURL(require.resolve('./copies.mjs')));
  isRegistered = true;
  return import(`${pathToFileURL(file)}?copy=${copy}`);
}

/** Gives `work` a function that loads a file, and afterwards forgets all of the project that it loaded. */
module.exports = async function withCopies(work) {
  const copy = copies++;
  const loaded = new Set(Object.keys(require.cache));
  try {
    await work((file) => load(file, copy));
  } finally {
    for (const path of Object.keys(require.cache))
      if (!loaded.has(path) && !path.includes('node_modules')) delete require.cache[path];
  }
};

// Has mocha run whichever test file is asked for, again and again, on fresh copies of the project's modules.
const { existsSync, readFileSync } = require('node:fs');
const { register } = require('node:module');
const { dirname, join, resolve } = require('node:path');
const { pathToFileURL } = require('node:url');
const { seal, socket } = require('../channel.cjs');
const { serveTrials } = require('../trials/serve.cjs');

const testsIn = (suite) => [...suite.tests, ...suite.suites.flatMap(testsIn)];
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

async function run(mocha, files, trial) {
  const copy = copies++;
  for (const file of files) {
    mocha.suite.emit('pre-require', globalThis, file, mocha);
    mocha.suite.emit('require', await load(file, copy), file, mocha);
    mocha.suite.emit('post-require', globalThis, file, mocha);
  }
  const names = new Map(testsIn(mocha.suite).map((test) => [test, trial.name(test.titlePath())]));
  const nameOf = (test) => names.get(test.retriedTest?.() ?? test);
  for (const [test, name] of names) test.pending ||= !trial.wants(name);
  await new Promise((done) => {
    const runner = mocha.bail(trial.bail).run(done);
    runner.on('test', (test) => test.isPending() || trial.start(nameOf(test)));
    runner.on('pass', (test) => trial.end(nameOf(test)));
    runner.on('fail', (test, error) => trial.end(test.type === 'test' ? nameOf(test) : '', error));
  });
}

module.exports = (Mocha, declaresTests) => {
  Mocha.prototype.loadFilesAsync = async function host() {
    seal();
    const files = this.files.map((file) => resolve(file));
    const helpers = new Set(files.filter((file) => !declaresTests(file)));
    // Helpers go with every file, and so do any tests that they hold.
    const units = helpers.size < files.length ? files.filter((file) => !helpers.has(file)) : files.slice(0, 1);
    const loaded = new Set(Object.keys(require.cache));
    const options = {
      ...this.options,
      reporter: function Silent() {},
      globalSetup: undefined,
      globalTeardown: undefined,
    };
    const context = await this.runGlobalSetup();
    await serveTrials(socket, { units: units.map((file) => ({ key: file, file })) }, async (trial, unit) => {
      const mocha = new Mocha(options);
      try {
        await run(
          mocha,
          files.filter((file) => file === unit || helpers.has(file)),
          trial,
        );
      } finally {
        mocha.dispose();
        for (const path of Object.keys(require.cache))
          if (!loaded.has(path) && !path.includes('node_modules')) delete require.cache[path];
      }
    });
    await this.runGlobalTeardown(context);
    process.exit(0);
  };
};

// Has mocha run whichever test file is asked for, again and again, on fresh copies of the project's modules.
const { resolve } = require('node:path');
const { seal, socket } = require('../channel.cjs');
const withCopies = require('../trials/copies.cjs');
const { serveTrials } = require('../trials/serve.cjs');

const testsIn = (suite) => [...suite.tests, ...suite.suites.flatMap(testsIn)];

async function run(mocha, files, trial, load) {
  for (const file of files) {
    mocha.suite.emit('pre-require', globalThis, file, mocha);
    mocha.suite.emit('require', await load(file), file, mocha);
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
    const options = {
      ...this.options,
      reporter: function Silent() {},
      globalSetup: undefined,
      globalTeardown: undefined,
    };
    const context = await this.runGlobalSetup();
    await serveTrials(socket, { units: units.map((file) => ({ key: file, file })) }, async (trial, unit) => {
      const mocha = new Mocha(options);
      const own = files.filter((file) => file === unit || helpers.has(file));
      await withCopies((load) => run(mocha, own, trial, load)).finally(() => mocha.dispose());
    });
    await this.runGlobalTeardown(context);
    process.exit(0);
  };
};

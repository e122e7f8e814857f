// Stands in for jest's runner, and has the real one run whichever test file is asked for, in this process.
const { realpathSync } = require('node:fs');
const { createRequire } = require('node:module');
const { socket } = require('../channel.cjs');
const { serveTrials } = require('../trials/serve.cjs');

const beside = (path, name) => createRequire(path).resolve(name);
const Runner = require(['jest-cli', '@jest/core', 'jest-runner'].reduce(beside, realpathSync(process.argv[1]))).default;

module.exports = class Host extends Runner {
  async runTests(tests, watcher) {
    if (!tests.every(({ context }) => context.config.testRunner.includes('jest-circus'))) return;
    const byKey = new Map(tests.map((test) => [`${test.path} ${test.context.config.id}`, test]));
    const units = [...byKey].map(([key, { path }]) => ({ key, file: path }));
    const { maxWorkers, globalSetup } = this._globalConfig;
    const isParallel = maxWorkers > 1 && !globalSetup && !tests.some(({ context }) => context.config.globalSetup);
    const configs = new Map(
      tests.map(({ context: { config } }) => [config, { ...config, testRunner: require.resolve('./circus.cjs') }]),
    );

    await serveTrials(socket, { units, isParallel }, async (trial, unit) => {
      const { context, ...test } = byKey.get(unit);
      process[Symbol.for('pan.trial')] = { trial, runner: context.config.testRunner };
      const runner = new Runner(this._globalConfig, this._context);
      runner.on('test-file-failure', ([, error]) => trial.fail(error));
      runner.on('test-file-success', ([, { testExecError }]) => testExecError && trial.fail(testExecError));
      const again = { ...test, context: { ...context, config: configs.get(context.config) } };
      await runner.runTests([again], watcher, { serial: true });
    });
  }
};

const { readFileSync } = require('node:fs');
const { resolve } = require('node:path');
const { inspect } = require('node:util');
const channel = require('../channel.cjs');

const { send, failureOf } = channel;

const titlesOf = (node) => (node.root ? [] : [...titlesOf(node.parent), node.title]);
const testsIn = (suite) => [...suite.tests, ...suite.suites.flatMap(testsIn)];

/** Mocha gives up at the first file that fails to load. Here the others still run. */
function loadEachFile(Mocha) {
  const { loadFilesAsync } = Mocha.prototype;
  Mocha.prototype.loadFilesAsync = async function load(...args) {
    channel.seal();
    send('start', { runner: 'mocha' });
    const files = this.files.map((file) => resolve(file));
    this.lazyLoadFiles(true);
    let loading;
    process.on(
      'exit',
      () => loading && send('ended-early', { file: loading, message: 'The process exited before any test ran.' }),
    );
    // A file that declares no tests may set things up for those that do.
    for (loading of files.filter((file) => channel.isWanted(file) || !declaresTests(file))) {
      this.files = [loading];
      await loadFilesAsync.apply(this, args).catch((error) => {
        channel.sendLoadFailure(loading, String(error), inspect(error));
        process.stderr.write(`${inspect(error)}\n`);
        process.on('exit', () => {
          process.exitCode ||= 1;
        });
      });
    }
    loading = undefined;
    this.files = files;
  };
}

function declaresTests(file) {
  const text = readFileSync(file, 'utf8');
  return /\b(?:describe|it|suite|test)(?:\.\w+)?\(/.test(text) && !/^(?:before|after)(?:Each)?\(/m.test(text);
}

function reportRuns({ Runner }) {
  const { run } = Runner.prototype;
  Runner.prototype.run = function runAndReport(...args) {
    Runner.prototype.run = run;
    // Taken before `.only` prunes the tree. A retried test is a copy, so tests are known by their original.
    const results = new Map(testsIn(this.suite).map((test) => [test, { status: 'skipped' }]));
    const record = (test, result) => results.set(test.retriedTest?.() ?? test, result);
    const strays = [];
    let running;
    this.on('test', (test) => {
      running = test;
    });
    this.on('pass', (test) => record(test, { status: 'passed' }));
    this.on('pending', (test) => record(test, { status: 'skipped' }));
    // Ahead of the reporter, which overwrites the compared values with text.
    this.prependListener('fail', (runnable, error) => {
      if (runnable.type === 'test') record(runnable, { status: 'failed', failure: failureOf(error) });
      else strays.push({ group: runnable.type === 'hook' ? runnable.parent : undefined, failure: failureOf(error) });
    });
    let hasEnded = false;
    process.on(
      'exit',
      () =>
        hasEnded ||
        send('ended-early', { file: running?.file, message: 'The process exited before its tests had finished.' }),
    );
    this.once('end', () => {
      hasEnded = true;
      for (const [test, result] of results) send('test', { file: test.file, titles: titlesOf(test), ...result });
      for (const { group, failure } of strays) {
        const files = new Set(group ? testsIn(group).map(({ file }) => file) : [running?.file ?? '']);
        for (const file of files)
          send(group ? 'hook-failure' : 'stray-failure', { file, titles: group ? titlesOf(group) : [], failure });
      }
      send('end');
    });
    return run.apply(this, args);
  };
}

module.exports = (entry) => {
  const Mocha = require(entry.replace(/(?:bin|lib[/\\]cli)[/\\][^/\\]+$/, 'lib/mocha.js'));
  const flags = ['--no-bail', '--no-parallel', '--no-watch', '--no-forbid-only'];
  channel.editArguments(/^(?:-[bpw]|--(?:no-)?(?:bail|parallel|watch|forbid-only))$/, flags);
  if (channel.socket) return require('./host.cjs')(Mocha, declaresTests);
  loadEachFile(Mocha);
  reportRuns(Mocha);
};

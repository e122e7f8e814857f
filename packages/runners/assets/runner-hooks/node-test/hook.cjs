// node:test has no reporter setting that can be added to a script's own, but it emits every event on a stream.
// The process that runs a file's tests reports them. The process that started it reports how it ended.
const { EventEmitter } = require('node:events');
const { existsSync, readFileSync } = require('node:fs');
const { resolve } = require('node:path');
const { Readable } = require('node:stream');
const { inspect } = require('node:util');
const channel = require('../channel.cjs');
const listen = require('./listen.cjs');

module.exports = (entry) => {
  const isSupervised = 'NODE_TEST_CONTEXT' in process.env;
  const isCommandLine = !isSupervised && process.execArgv.includes('--test');
  // Without isolation, `node --test` runs all files in its own process.
  const own = isCommandLine ? undefined : entry;
  let listener;
  let crash;
  let hasExited = false;

  if (isSupervised) channel.seal();
  const supervisor = isSupervised ? undefined : require('./supervise.cjs')(() => listener === undefined);

  // A stream that begins with a whole file relays other processes. Without isolation there are none.
  const isOwnStream = new WeakMap();
  const isUnisolated = /test-isolation[= ]none/.test(process.execArgv.join(' '));
  Readable.prototype.emit = function emit(type, ...args) {
    if (typeof type === 'string' && type.startsWith('test:') && this.constructor.name === 'TestsStream') {
      const [{ name, file }] = args;
      if (type === 'test:enqueue' && !isOwnStream.has(this)) {
        isOwnStream.set(this, isUnisolated || (!supervisor?.hasFiles && file !== undefined && resolve(name) !== file));
      }
      if (isOwnStream.get(this)) {
        listener ??= listen(own);
        listener.hear(type, args[0]);
      }
    }
    return EventEmitter.prototype.emit.call(this, type, ...args);
  };

  const { reallyExit } = process;
  process.reallyExit = (code) => {
    hasExited = true;
    conclude(code);
    reallyExit.call(process, code);
  };
  process.on('uncaughtExceptionMonitor', (error) => {
    crash = error;
  });
  // `process.exit()` emits this event too, but only a natural end has drained the event loop before it.
  let hasDrained = false;
  process.on('beforeExit', () => {
    hasDrained = true;
  });
  process.on('exit', (code) => (hasDrained || crash) && conclude(code));

  let isConcluded = false;
  function conclude(code) {
    if (isConcluded) return;
    isConcluded = true;
    if (listener) return listener.conclude(crash);
    if (supervisor?.hasFiles) return;
    if (!isCommandLine) return concludeWithoutTests(code);
    // It found no files.
    if (code === 0 && !hasExited) for (const event of ['start', 'end']) channel.send(event, { runner: 'node:test' });
  }

  function concludeWithoutTests(code) {
    const isOwnFile = entry.startsWith(channel.request.root) && !entry.includes('node_modules') && existsSync(entry);
    const text = isOwnFile ? readFileSync(entry, 'utf8') : '';
    const usesRunner = /['"]node:test['"]/.test(text);
    if (!isSupervised && !usesRunner) return;
    const isPlainScript = !usesRunner && /\bassert\b/.test(text) && !/\b(?:export|exports)\b/.test(text);
    const whole = { file: entry, titles: ['(whole file)'] };
    if (isPlainScript && crash?.code === 'ERR_ASSERTION') {
      channel.send('test', { ...whole, status: 'failed', failure: channel.failureOf(crash) });
    } else if (crash) {
      if (!isSupervised) channel.sendLoadFailure(entry, String(crash), inspect(crash));
    } else if (hasExited) {
      channel.send('ended-early', {
        file: entry,
        message: `The process exited with code ${code} before any test ran.`,
      });
    } else if (isPlainScript && code === 0) {
      channel.send('test', { ...whole, status: 'passed' });
    }
  }
};

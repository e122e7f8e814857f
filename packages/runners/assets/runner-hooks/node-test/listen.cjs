const { resolve } = require('node:path');
const { fileURLToPath } = require('node:url');
const { inspect } = require('node:util');
const { failureOf, seal, send, sendLoadFailure } = require('../channel.cjs');

const pathOf = (file) => (file?.startsWith('file:') ? fileURLToPath(file) : file);

function failureIn(error) {
  if (error?.failureType === 'testTimeoutFailure') return { kind: 'timeout', message: error.message };
  return failureOf(
    error?.code === 'ERR_TEST_FAILURE' && typeof error.cause !== 'string' ? (error.cause ?? error) : error,
  );
}

function statusOf(type, { skip, todo, expectFailure }) {
  if (todo !== undefined || expectFailure) return 'todo';
  if (type === 'test:fail') return 'failed';
  return skip === undefined ? 'passed' : 'skipped';
}

/** Reports the tests that this process runs. `entry` is its one test file, if it has only one. */
module.exports = function listen(entry) {
  const open = [];
  let hasEnded = false;
  let file = entry;
  seal();
  send('start', { runner: 'node:test', file: entry });

  function report(type, data) {
    const { name, nesting, details = {} } = data;
    const titles = [...open.slice(0, nesting), name];
    const failure = details.error && failureIn(details.error);
    const reason = details.error?.failureType;
    const status = statusOf(type, data);
    if (nesting === 0 && reason === 'hookFailed' && (name === '<root>' || name === entry)) {
      send('hook-failure', { file, titles: [], failure });
    } else if (!entry && resolve(name) === file) {
      // Without isolation, a file that declares no test is reported as one.
      if (failure) sendLoadFailure(file, failure.message, inspect(details.error));
    } else if (details.type !== 'suite' || status === 'skipped') {
      send('test', { file, titles, status, failure, line: pathOf(data.file) === file ? data.line : undefined });
    } else if (status === 'failed' && reason !== 'subtestsFailed') {
      send('hook-failure', { file, titles, failure });
    }
  }

  return {
    hear(type, data) {
      if (type === 'test:start') open[data.nesting] = data.name;
      if (type === 'test:start' && data.nesting === 0) file = entry ?? pathOf(data.file);
      if (type === 'test:pass' || type === 'test:fail') report(type, data);
      if (type === 'test:plan' && data.nesting === 0) hasEnded = true;
      if (type === 'test:diagnostic' && /^Error: .*generated asynchronous activity/s.test(data.message)) {
        send('stray-failure', { file, titles: [], failure: { kind: 'error', message: data.message } });
      }
    },
    conclude(crash) {
      if (!hasEnded && crash) send('stray-failure', { file, titles: [], failure: failureOf(crash) });
      if (!hasEnded) send('ended-early', { file, message: 'The process exited before its tests had finished.' });
      send('end');
    },
  };
};

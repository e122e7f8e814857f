const { readFileSync } = require('node:fs');
const { stripVTControlCharacters } = require('node:util');
const { send, failureOf, sendLoadFailure } = require('../channel.cjs');

const STATUS = { passed: 'passed', failed: 'failed', todo: 'todo' };
const WORKER_DIED = /child process exceptions|worker process .* (?:was terminated|crashed)|Call retries were exceeded/;

const withoutStack = (text) => stripVTControlCharacters(text).replace(/\n\s+at .*/s, '');

function failureIn({ failureDetails: [detail] = [], failureMessages: [text] }) {
  if (text === undefined) return undefined;
  const [, name, message] = /^(?:(\w*Error)(?: \[\w+\])?: )?(.*)/s.exec(withoutStack(text));
  const isAssertion = detail?.matcherResult || /^assert[.(]/.test(message);
  const failure = failureOf({ ...detail?.matcherResult, name: isAssertion ? 'AssertionError' : name, message });
  // Of an error from node:assert, jest keeps only its own rendering.
  const [, expected, actual] = /^Expected value .*:\n {2}(.*)\nReceived:\n {2}(.*)/m.exec(message) ?? [];
  return { expected, actual, ...failure };
}

module.exports = class Reporter {
  #running = new Set();

  constructor() {
    process.on('exit', () => {
      for (const file of this.#running)
        send('ended-early', { file, message: 'The process exited before its tests had finished.' });
    });
  }

  onTestFileStart({ path }) {
    this.#running.add(path);
  }

  onTestFileResult({ path: file }, { testResults, testExecError, failureMessage }) {
    this.#running.delete(file);
    const lines = readFileSync(file, 'utf8').split('\n');
    for (const test of testResults) {
      const line = test.location?.line;
      // Before version 30, nothing but the source shows that a test is expected to fail.
      const isExpectedToFail = test.failing || /\b(?:test|it)(?:\.\w+)?\.failing\b/.test(lines[line - 1] ?? '');
      const status = isExpectedToFail && test.status === 'passed' ? 'todo' : (STATUS[test.status] ?? 'skipped');
      send('test', { file, titles: [...test.ancestorTitles, test.title], status, line, failure: failureIn(test) });
    }
    if (!testExecError) return;
    const detail = stripVTControlCharacters(`${testExecError.stack}\n${failureMessage}`);
    const message = withoutStack(testExecError.message || testExecError.stack || '');
    if (WORKER_DIED.test(detail))
      send('ended-early', { file, message: 'The worker exited before its tests had finished.' });
    else if (testResults.length > 0) send('stray-failure', { file, titles: [], failure: { kind: 'error', message } });
    else if (!/must contain at least one test/.test(message))
      sendLoadFailure(file, /^SyntaxError: .*/m.exec(detail)?.[0] ?? message, detail);
  }

  onRunComplete() {
    send('end');
  }
};

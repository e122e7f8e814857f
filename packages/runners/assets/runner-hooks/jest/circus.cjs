// Wraps jest-circus for one trial. It is the only code that holds the environment before the test file is loaded.
const KEY = Symbol.for('pan.trial');

const titlesOf = ({ name, parent }) => (parent ? [...titlesOf(parent), name] : []);
const testsIn = (block) => block.children?.flatMap(testsIn) ?? [block];

function listenerFor(trial, realm) {
  const names = new Map();
  return ({ name, test }, state) => {
    if (name === 'run_start') {
      for (const one of testsIn(state.rootDescribeBlock)) names.set(one, trial.name(titlesOf(one)));
    } else if (name === 'test_start') {
      if (!trial.wants(names.get(test))) test.mode = 'skip';
    } else if (name === 'test_started') {
      trial.start(names.get(test));
    } else if (name === 'test_done') {
      const isRetried = test.errors.length > 0 && test.invocations <= (realm[Symbol.for('RETRY_TIMES')] ?? 0);
      if (!isRetried)
        trial.end(names.get(test), test.errors.length > 0 ? ([test.errors[0]].flat()[0] ?? '') : undefined);
    }
  };
}

module.exports = function runFile(globalConfig, config, environment, ...rest) {
  const { trial, runner } = process[KEY];
  const listen = listenerFor(trial, environment.global);
  const own = environment.handleTestEvent?.bind(environment);
  trial.plug(environment.global);
  environment.handleTestEvent = async (event, state) => {
    await own?.(event, state);
    listen(event, state);
  };
  const run = require(runner);
  return (run.default ?? run)(globalConfig, config, environment, ...rest);
};

// In a vitest worker: runs its one test file again and again, on fresh modules each time.
const { serveTrials } = require('../trials/serve.cjs');

const VITESTS_OWN = /\/(?:vitest|vite-node|@vitest|vitest-virtual-\w+)\/dist\//;
const REPORTS = ['onTaskUpdate', 'onCollected', 'onTestAnnotate', 'onTestArtifactRecord', 'onBeforeCollect'];

const titlesOf = (task) => [...(task.suite && task.suite !== task.file ? titlesOf(task.suite) : []), task.name];
const tasksIn = (suite) => [suite, ...(suite.tasks ?? []).flatMap(tasksIn)];

/** Skipping a test costs nearly as much as running a quick one. */
function keepOnly(suite, isWanted) {
  suite.tasks = suite.tasks.filter((task) => (task.tasks ? keepOnly(task, isWanted) : isWanted(task)));
  return suite.tasks.length > 0;
}

/** What vitest does between two files, for versions 4 and 3. */
function forgetModules({ moduleRunner, __vitest_executor: executor, workerState }) {
  (moduleRunner ?? executor).mocker.reset();
  if (!moduleRunner) {
    const { moduleCache } = workerState;
    for (const [path, module] of moduleCache) if (!VITESTS_OWN.test(path)) moduleCache.invalidateModule(module);
    return;
  }
  for (const [path, module] of workerState.evaluatedModules.idToModuleMap) {
    if (VITESTS_OWN.test(path)) continue;
    Object.assign(module, { promise: undefined, exports: undefined, evaluated: false });
    module.importers.clear();
  }
}

/** Answers in the worker what would otherwise take a message to the main process for every run. */
function keepToItself(workerState, onUnhandledError) {
  const { rpc } = workerState;
  const answers = new Map();
  const remembering =
    (name) =>
    (id, importer, ...rest) => {
      const key = [name, id, importer].join('\0');
      if (!answers.has(key)) answers.set(key, rpc[name](id, importer, ...rest));
      return answers.get(key);
    };
  const own = { onUnhandledError, snapshotSaved() {}, onUserConsoleLog() {}, resolve: remembering('resolve') };
  workerState.rpc = new Proxy(rpc, { get: (_, name) => own[name] ?? rpc[name] });
}

/** The worker's own runner, but reporting to the trial. */
function reportingTo(trial, runner, { prototype }) {
  const names = new Map();
  return Object.assign(Object.create(runner), Object.fromEntries(REPORTS.map((name) => [name, undefined])), {
    importFile: prototype.importFile,
    onCollectStart: prototype.onCollectStart,
    onAfterRunFiles: prototype.onAfterRunFiles,
    onBeforeRunFiles([file]) {
      for (const task of tasksIn(file).filter(({ tasks }) => !tasks)) names.set(task, trial.name(titlesOf(task)));
      keepOnly(file, (test) => trial.wants(names.get(test)));
    },
    onBeforeRunSuite(suite) {
      const isIdle = !tasksIn(suite).some((task) => !task.tasks && trial.wants(names.get(task)));
      if (isIdle && suite !== suite.file) for (const task of tasksIn(suite)) task.mode = 'skip';
      return prototype.onBeforeRunSuite.call(this, suite);
    },
    onBeforeRunTask(test) {
      if (!trial.wants(names.get(test))) test.mode = 'skip';
      if (test.mode === 'run' || test.mode === 'queued') trial.start(names.get(test));
      return prototype.onBeforeRunTask.call(this, test);
    },
    onAfterRunTask(test) {
      trial.end(names.get(test), test.result.state === 'fail' ? (test.result.errors?.[0] ?? '') : undefined);
      return prototype.onAfterRunTask.call(this, test);
    },
  });
}

module.exports = (socket, { vi, TestRunner, startTests }) =>
  class extends TestRunner {
    /** The run that vitest asked for gets no tests. */
    importFile() {}

    onBeforeCollect([filepath]) {
      let current;
      keepToItself(this.workerState, (error) => this.config.dangerouslyIgnoreUnhandledErrors || current.fail(error));
      return serveTrials(socket, {}, async (trial) => {
        current = trial;
        const [file] = await startTests([{ filepath }], reportingTo(trial, this, TestRunner));
        const errors = tasksIn(file).flatMap(({ tasks, result }) => (tasks && result?.errors) || []);
        // A snapshot seems obsolete when its test was left out.
        const error = errors.find(({ message }) => !/^(?:Obsolete snapshots|No test (?:suite )?found)/.test(message));
        if (error) trial.fail(error);
        for (const undo of ['useRealTimers', 'restoreAllMocks', 'unstubAllEnvs', 'unstubAllGlobals', 'resetConfig'])
          vi[undo]();
        forgetModules(this);
      });
    }
  };

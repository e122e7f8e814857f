const { send, isWanted, failureOf, sendLoadFailure, request, host } = globalThis[Symbol.for('pan.channel')];

const EXIT = /process\.exit unexpectedly called|process\.exit called with/;
const WORKER_DIED = /Worker exited unexpectedly|Worker \w+ emitted error|Channel closed/;

// Vitest has already turned the compared values into text.
function failureIn([error] = []) {
  const isCompared = error?.expected !== 'undefined' || error.actual !== 'undefined';
  return error && failureOf(isCompared ? error : { name: error.name, message: error.message }, String);
}

function statusOf({ mode, fails, result }) {
  if (mode === 'todo') return 'todo';
  if (result?.state === 'pass') return fails ? 'todo' : 'passed';
  if (result?.state === 'fail') return 'failed';
  return mode === 'skip' || result?.state === 'skip' ? 'skipped' : undefined;
}

function reportTask(task, file, titles) {
  const errors = task.result?.errors;
  if (errors?.some(({ message }) => EXIT.test(message)))
    send('ended-early', { file, message: 'The code under test called process.exit().' });
  if (task.tasks) {
    for (const child of task.tasks) reportTask(child, file, [...titles, child.name]);
    if (errors?.length && !/^No test found in suite/.test(errors[0].message))
      send('hook-failure', { file, titles, failure: failureIn(errors) });
    return;
  }
  const status = statusOf(task);
  send('test', { file, titles, status: status ?? 'skipped', line: task.location?.line, failure: failureIn(errors) });
  if (!status && !hasFailedAbove(task))
    send('ended-early', { file, message: 'The worker stopped before its tests had finished.' });
}

function hasFailedAbove({ suite, file }) {
  return Boolean(file?.result?.errors?.length || (suite && (suite.result?.errors?.length || hasFailedAbove(suite))));
}

function reportFile(task, root) {
  const [error] = task.result?.errors ?? [];
  if (task.tasks.length > 0 || !error || EXIT.test(error.message)) return reportTask(task, task.filepath, []);
  if (/^No test suite found/.test(error.message)) return;
  // Vite names a file by its path from the project's root, with a leading slash.
  const { id, loc } = error.__vitest_rollup_error__ ?? error;
  const place = loc ? `${loc.file ?? id}:${loc.line}\n${root}${loc.file ?? id}:${loc.line}` : '';
  const headline = error.stack?.split('\n')[0];
  const frames = error.stacks?.map(({ file, line }) => `${file}:${line}`).join('\n') || error.stack;
  sendLoadFailure(task.filepath, error.message, [headline, error.message, place, frames].join('\n'));
}

function narrow(project) {
  const glob = project.globTestFiles?.bind(project);
  if (!glob) return;
  project.globTestFiles = async (...args) => {
    const found = await glob(...args);
    if (Array.isArray(found)) return found.filter(isWanted);
    return {
      ...found,
      testFiles: found.testFiles.filter(isWanted),
      typecheckTestFiles: found.typecheckTestFiles.filter(isWanted),
    };
  };
}

/** Reads the task tree, which has kept its shape from vitest 1 to 4 while the reporter interface has not. */
export default class Reporter {
  #vitest;
  #hasReported = false;

  onInit(vitest) {
    this.#vitest = vitest;
    for (const { config } of [vitest, ...vitest.projects]) {
      config.snapshotOptions.updateSnapshot = 'none';
      config.includeTaskLocation = true;
      config.passWithNoTests ||= Boolean(request.only);
    }
    // The installed packages lie in the user's tree, outside the folders that Vite would serve.
    for (const project of vitest.projects) (project.vite ?? project.server).config.server.fs.strict = false;
    if (request.only) vitest.projects.forEach(narrow);
    // With no files to run, vitest 1 and 2 exit without telling reporters.
    const { printNoTestFound } = vitest.logger;
    vitest.logger.printNoTestFound = (...args) => {
      send('end');
      printNoTestFound.apply(vitest.logger, args);
    };
    return host?.(vitest);
  }

  onFinished(_files, errors) {
    this.onTestRunEnd(undefined, errors);
  }

  onTestRunEnd(_modules, errors = []) {
    if (this.#hasReported) return;
    this.#hasReported = true;
    const files = this.#vitest.state.getFiles();
    for (const file of files) reportFile(file, this.#vitest.config.root);
    for (const error of errors) {
      const file = error.VITEST_TEST_PATH;
      if (EXIT.test(error.message) || WORKER_DIED.test(error.message))
        send('ended-early', { file, message: error.message });
      else if (!file) send('crashed', { message: `vitest failed: ${error.message}` });
      else if (!this.#vitest.config.dangerouslyIgnoreUnhandledErrors)
        send('stray-failure', { file, titles: [], failure: failureIn([error]) });
    }
    send('end');
  }
}

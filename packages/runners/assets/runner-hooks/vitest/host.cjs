// In vitest's main process: starts a worker for whichever test file is asked for, as a run of that file would.
const { realpathSync, writeFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { serve } = require('../trials/serve.cjs');

const { resolve } = createRequire(realpathSync(process.argv[1]));
const inVitest = (name) => join(resolve('vitest/package.json'), '../dist', name);

/** A runner that Vite leaves to Node, built from the very modules that the project's vitest uses. */
function writeRunner(vitest, socket, folder) {
  const link = (path) => JSON.stringify(pathToFileURL(path));
  const dist = (name) => link(inVitest(name));
  const isOld = /^(?:3\.|4\.0\.)/.test(vitest.version);
  const path = join(folder, 'node_modules', `runner-${process.pid}.mjs`);
  const lines = [
    `import { vi } from ${dist('index.js')};`,
    `import { ${isOld ? 'VitestTestRunner as ' : ''}TestRunner } from ${dist(isOld ? 'runners.js' : 'index.js')};`,
    `import { startTests } from ${link(resolve('@vitest/runner'))};`,
    `import runnerFor from ${link(require.resolve('./worker.cjs'))};`,
    `export default runnerFor(${JSON.stringify(socket)}, { vi, TestRunner, startTests });`,
  ];
  writeFileSync(path, lines.join('\n'));
  return path;
}

module.exports = async function host(vitest, socket, folder) {
  const isUnusual = ({ config }) => config.runner || config.browser?.enabled;
  if (/^[34]\./.test(vitest.version) && !vitest.projects.some(isUnusual)) {
    const runner = writeRunner(vitest, socket, folder);
    for (const { config } of vitest.projects) Object.assign(config, { runner, includeTaskLocation: false });
    const { parseCLI } = await import(pathToFileURL(inVitest('node.js')));
    const { filter } = parseCLI(['vitest', ...process.argv.slice(2)]);
    const found = await vitest.getRelevantTestSpecifications(filter);
    const files = found.filter(({ pool }) => pool !== 'typescript');
    const specifications = new Map(files.map((one) => [`${one.moduleId} ${one.project.name}`, one]));
    const units = [...specifications].map(([key, { moduleId }]) => ({ key, file: moduleId }));
    const isSerial = ({ config: { fileParallelism, maxWorkers, poolOptions: pools } }) =>
      fileParallelism === false || Number(maxWorkers) === 1 || pools?.forks?.singleFork || pools?.threads?.singleThread;
    // A second host would run the global set-up a second time, beside the first.
    const isParallel = ![vitest, ...vitest.projects].some((one) => isSerial(one) || one.config.globalSetup?.length);
    await serve(socket, { units, isParallel, hasWorkers: true }, ({ unit }) =>
      vitest.runTestSpecifications([specifications.get(unit)]),
    );
  }
  await vitest.close();
  process.exit(0);
};

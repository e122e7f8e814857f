// Loaded through NODE_OPTIONS into every Node process of a test command, however deep the script buries its runner.
const { realpathSync } = require('node:fs');

const PROGRAMS = [
  [/\/vitest\/(?:vitest\.mjs|dist\/cli\.js)$/, './vitest/hook.cjs'],
  [/\/jest(?:-cli)?\/bin\/jest\.js$|\/react-scripts\/scripts\/test\.js$/, './jest/hook.cjs'],
  [/\/mocha\/(?:bin\/_?mocha(?:\.js)?|lib\/cli\/cli\.js)$/, './mocha/hook.cjs'],
  [/\/(?:npm-cli|p?npm|yarn(?:pkg|-[\d.]+)?)\.[cm]?js$/, './no-install.cjs'],
];

function entryFile() {
  try {
    return realpathSync(process.argv[1]);
  } catch {
    return process.argv[1] ?? '';
  }
}

// The process of a test file takes these variables away before it can start a thread, and need not load this module.
if (process.env.PAN_RUN && (process.env.PAN_SOURCE || require('node:worker_threads').isMainThread)) {
  const entry = entryFile();
  const hook = PROGRAMS.find(([program]) => program.test(entry.replaceAll('\\', '/')))?.[1];
  require(hook ?? './node-test/hook.cjs')(entry);
}

// Has node:test run whichever file is asked for, again and again, each time inside a suite of its own.
// It leans on the runner's internals, so src/trials/warmed.ts first compares it with the file's own process.
const { describe, mock } = require('node:test');
const withCopies = require('../trials/copies.cjs');
const { serveTrials } = require('../trials/serve.cjs');
const onRoot = require('./root.cjs');

const [socket] = process.argv.splice(2);
const FILE = '(the file)';
const names = new WeakMap();
let current;
let isOver = false;

const isSuite = (test) => test?.reportedType === 'suite';
const errorOf = ({ passed, isTodo, error }) => (passed || isTodo ? undefined : (error ?? 'It did not finish.'));

function reportTests({ prototype }) {
  const { run, postRun } = prototype;
  prototype.run = function runIfWanted(...args) {
    if (isSuite(this.parent) && !this.skipped) {
      const name = current.name([this.name]);
      if (current.wants(name)) current.start(names.set(this, name).get(this));
      else Object.assign(this, { skipped: true, fn() {} });
    }
    return run.apply(this, args);
  };
  prototype.postRun = function report(...args) {
    // What this wraps goes on to start the next test, so the end is reported first.
    if (names.has(this)) current.end(names.get(this), [this, ...this.subtests].map(errorOf).find(Boolean));
    else if (errorOf(this) && (isSuite(this) || !this.parent?.parent)) current.fail(this.error);
    names.delete(this);
    isOver ||= this.name === FILE;
    return postRun.apply(this, args);
  };
}

/** A file is over when its process would have ended: when nothing is left to do. */
async function runFile(file, load, connection) {
  const earlier = new Set(process.listeners('exit'));
  [process.argv[1], process.exitCode, isOver] = [file, 0, false];
  describe(FILE, async () => void (await load(file)));
  connection.unref();
  await new Promise((done) => process.once('beforeExit', done));
  connection.ref();
  mock.reset();
  // A test that waits for nothing holds up all later ones.
  if (!isOver) process.exit(1);
  for (const listener of process.listeners('exit')) if (!earlier.has(listener)) listener(0);
  if (process.exitCode) current.fail('The file failed after its tests had ended.');
}

onRoot((root) => reportTests(root.constructor));
describe('(start)', () => {});
// The runner would conclude the first time that nothing is left to do.
process.removeAllListeners('beforeExit');
serveTrials(socket, {}, (trial, file, connection) => {
  current = trial;
  return withCopies((load) => runFile(file, load, connection));
}).then(() => process.exit(0));

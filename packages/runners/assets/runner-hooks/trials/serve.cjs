// A JavaScript runner's end of src/trials/served.ts.
const { closeSync, openSync, writeSync } = require('node:fs');
const { connect } = require('node:net');
const { createInterface } = require('node:readline');
const createSwitch = require('../switch/switch.cjs');
const rememberWorld = require('./world.cjs');

// Tests replace globals and mock built-in modules, so all that is needed later is taken now.
const { parse, stringify } = JSON;
const { setImmediate } = globalThis;
const { rss } = process.memoryUsage;
/** Modules that are loaded again and again are seldom all freed. */
const MAX_GROWTH = 1024 ** 3;
const now = performance.now.bind(performance);
const oneLine = (text) => `${text}`.slice(0, 500).replace(/[\t\r\n]+/g, ' ');

/** Says `hello`, then answers each message in turn until the other end hangs up. */
async function serve(socket, hello, answer) {
  const connection = connect(socket);
  const limit = rss() + MAX_GROWTH;
  connection.write(`${stringify(hello)}\n`);
  for await (const line of createInterface(connection)) {
    await answer(parse(line), connection);
    connection.write(rss() > limit ? 'spent\n' : '{}\n');
  }
  connection.end();
}

/** One run of a test file. `plug` puts its switch into the realm in which the tests run. */
class Trial {
  #hasFailed = false;
  #startedAt = new Map();
  #counts = new Map();
  #realms = new Map([[globalThis, process.env]]);
  #journal;

  constructor({ setting, journal, skip, bail }) {
    Object.assign(this, { setting, skip: new Set(skip), bail });
    this.#journal = openSync(journal, 'a');
    this.#reset();
  }

  plug(realm) {
    this.#realms.set(realm, realm.process.env);
    this.#reset();
  }

  /** Tells apart tests with the same titles. Call it once for each, in the order of the file. */
  name(titles) {
    const name = oneLine(titles.join(' > '));
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
    return this.#counts.get(name) === 1 ? name : `${name} (${this.#counts.get(name)})`;
  }

  wants(name) {
    return !this.skip.has(name) && !(this.bail && this.#hasFailed);
  }

  start(name) {
    this.#startedAt.set(name, now());
    this.#write(`start\t${name}\n`);
    this.#reset();
  }

  end(name, error) {
    this.#hasFailed ||= error !== undefined;
    const ms = now() - (this.#startedAt.get(name) ?? now());
    const message = oneLine(error?.message ?? error ?? '');
    this.#write(`${error === undefined ? 'pass' : 'fail'}\t${name}\t${ms}\t${message}\n`);
    if (/^process\.exit unexpectedly called/.test(message)) this.#write('exit\n');
    this.#reset();
  }

  /** For an error that belongs to no test. */
  fail(error) {
    this.end('', error ?? 'failed');
  }

  close() {
    closeSync(this.#journal);
    this.#journal = undefined;
  }

  #write(line) {
    if (this.#journal !== undefined) writeSync(this.#journal, line);
  }

  #reset() {
    const value = createSwitch(this.setting, () => (line) => this.#write(line));
    for (const [realm, env] of this.#realms) {
      Object.defineProperty(realm, '__panSwitch', { value, configurable: true });
      env.PAN_TRIAL = this.setting;
    }
  }
}

/** Runs trials as they are asked for, and after each puts back what it did to the process. */
function serveTrials(socket, hello, run) {
  const restoreWorld = rememberWorld();
  return serve(socket, hello, async (request, connection) => {
    const trial = new Trial(request);
    await run(trial, request.unit, connection).catch((error) => trial.fail(error));
    // Node reports a rejection that nobody handled only after the current task.
    await new Promise(setImmediate);
    trial.close();
    restoreWorld();
  });
}

module.exports = { serve, serveTrials };

const { ChildProcess } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const { existsSync, readdirSync, realpathSync, writeFileSync } = require('node:fs');
const { join, resolve } = require('node:path');
const { Readable } = require('node:stream');
const { isWanted, launches, request, seal, sourceOf, send, sendLoadFailure } = require('../channel.cjs');
const onRoot = require('./root.cjs');

const UPDATES_SNAPSHOTS = '--test-update-snapshots';
const MEASURES_COVERAGE = '--experimental-test-coverage';

const isUnwanted = (file) => file.startsWith(request.root) && !isWanted(file);

/** Watches the processes in which node:test runs its files, and reports those that end without a word. */
module.exports = function superviseFiles(isActive) {
  const supervisor = { hasFiles: false };
  const events = join(process.env.PAN_RUN, 'events');
  const { spawn } = ChildProcess.prototype;
  if (request.only && process.execArgv.includes('--test')) onRoot(leaveOutUnwanted);

  ChildProcess.prototype.spawn = function spawnTestFile(options) {
    if (!isActive() || !options.envPairs.some((pair) => pair.startsWith('NODE_TEST_CONTEXT=')))
      return spawn.call(this, options);
    if (!supervisor.hasFiles) {
      send('start', { runner: 'node:test' });
      process.on('exit', () => send('end'));
    }
    supervisor.hasFiles = true;
    const named = options.args.findLast((arg, at) => at > 0 && /^(?!--[\w-]+=).*\.\w+$/s.test(arg));
    const file = resolve(options.cwd ?? '', named ?? '');
    if (launches) capture(options, file);
    if (launches || isUnwanted(file)) return passOver(this);

    const real = existsSync(file) ? realpathSync(file) : file;
    const result = spawn.call(this, {
      ...options,
      args: options.args.filter((arg) => arg !== UPDATES_SNAPSHOTS),
      envPairs: [...options.envPairs, `PAN_SOURCE=${JSON.stringify([real, sourceOf(real)])}`],
    });
    let stderr = '';
    this.stderr?.on('data', (chunk) => {
      stderr = (stderr + chunk).slice(-10_000);
    });
    this.on('exit', (code, signal) => {
      const hasSpoken = () => readdirSync(events).some((name) => name.endsWith(`-${this.pid}`));
      if (signal) send('ended-early', { file, message: `The process was ended by ${signal}.` });
      else if (code !== 0 && !hasSpoken())
        process.prependListener('exit', () => sendLoadFailure(file, headline(stderr), stderr));
    });
    return result;
  };
  return supervisor;
};

/** Even a file that is passed over costs the runner a millisecond, so it is better never to hear of it. */
function leaveOutUnwanted(root) {
  const { createSubtest } = root;
  root.createSubtest = (kind, name, ...rest) =>
    kind.name === 'FileTest' && isUnwanted(resolve(name))
      ? { start: async () => {} }
      : createSubtest.call(root, kind, name, ...rest);
}

/** Makes `child` a process that printed nothing and ended well, without the cost of starting one. */
function passOver(child) {
  Object.assign(child, { stdout: Readable.from([]), stderr: Readable.from([]), kill: () => false });
  setImmediate(() => child.emit('exit', 0, null));
}

/** Keeps how a file was to be run, less the measuring of coverage. With this context it prints TAP. */
function capture({ file: program, args, cwd, envPairs }, file) {
  const { NODE_V8_COVERAGE, ...env } = Object.fromEntries(envPairs.map((pair) => pair.split(/=(.*)/s)));
  env.NODE_TEST_CONTEXT = 'child';
  seal(env);
  const argv = [program, ...args.slice(1).filter((arg) => arg !== UPDATES_SNAPSHOTS && arg !== MEASURES_COVERAGE)];
  writeFileSync(join(launches, `${randomUUID()}.json`), JSON.stringify({ argv, cwd: resolve(cwd ?? ''), env, file }));
}

function headline(stderr) {
  return /^\w*(?:Error|Exception)\b.*/m.exec(stderr)?.[0] ?? stderr.trim();
}

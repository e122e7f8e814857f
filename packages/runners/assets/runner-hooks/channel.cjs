// The hooks' end of src/run/channel.ts.
const { openSync, readFileSync, writeSync } = require('node:fs');
const { join } = require('node:path');
const { inspect } = require('node:util');

// Tests replace globals and mock built-in modules, so all that is needed later is taken now.
const { stringify } = JSON;
const folder = process.env.PAN_RUN;
/** Set when the runner is not to run its tests, but to serve trials on this socket or to say how it would. */
const { PAN_SERVE: socket, PAN_CAPTURE: launches } = process.env;
const request = JSON.parse(readFileSync(join(folder, 'request.json'), 'utf8'));
const path = join(folder, 'events', `${Date.now()}-${process.pid}`);
const wanted = request.only && new Set(request.only.map(({ file }) => file));
const MAX_TEXT = 20_000;
/** A process that runs one file is told its source, since finding that out would be much of what the hook costs it. */
const sources = new Map(process.env.PAN_SOURCE && [JSON.parse(process.env.PAN_SOURCE)]);
const findSource = sources.size > 0 ? (file) => file : require('./source-of.cjs');
let descriptor;

const cut = (_key, value) => (typeof value === 'string' ? value.slice(0, MAX_TEXT) : value);

function sourceOf(file) {
  if (!sources.has(file)) sources.set(file, findSource(file, request.root));
  return sources.get(file);
}

/** Synchronous, so that what was sent survives an abrupt exit. */
function send(event, details = {}) {
  descriptor ??= openSync(path, 'a');
  const file = details.file && sourceOf(details.file);
  const line = file === details.file ? details.line : undefined;
  writeSync(descriptor, `${stringify({ event, ...details, file, line }, cut)}\n`);
}

/** From here on, child processes belong to the project's tests, and a runner among them is not ours to hear. */
function seal(env = process.env) {
  for (const name of ['PAN_RUN', 'PAN_SERVE', 'PAN_CAPTURE', 'PAN_SOURCE']) delete env[name];
  for (const [name, prefix] of Object.entries(request.prefixes)) {
    const value = env[name]?.replaceAll(prefix, '').replaceAll(prefix.slice(0, -1), '');
    if (value) env[name] = value;
    else delete env[name];
  }
}

function isWanted(file) {
  return !wanted || wanted.has(file) || wanted.has(sourceOf(file));
}

function failureOf(error, show = (value) => inspect(value, { depth: 6 })) {
  const message = typeof error?.message === 'string' ? error.message : inspect(error);
  if (/^(?:(?:test|hook) timed out|timeout of \d+|thrown: "Exceeded timeout)/i.test(message))
    return { kind: 'timeout', message };
  const isAssertion =
    /Assertion/.test(error?.name) || error?.code === 'ERR_ASSERTION' || /^(?:expect\(|Snapshot )/.test(message);
  if (!isAssertion) return { kind: 'error', message: error?.name ? `${error.name}: ${message}` : message };
  const isCompared = error.expected !== undefined || error.actual !== undefined;
  return {
    kind: 'assertion',
    message,
    ...(isCompared && { expected: show(error.expected), actual: show(error.actual) }),
  };
}

function sendLoadFailure(file, message, detail) {
  const isSyntax =
    /SyntaxError|RollupError|Transform failed|PARSE_ERROR|Parse failure|invalid JS syntax|\bTS\d{4}\b/.test(detail);
  const isMissingExport = /does not provide an export|Named export .* not found/.test(detail);
  send('load-failure', {
    file,
    kind: isSyntax && !isMissingExport ? 'compile' : 'import',
    message,
    detail,
    cwd: process.cwd(),
  });
}

/** Takes flags, with their numeric or boolean values, out of the command line and appends others. */
function editArguments(removed, added) {
  const isRemoved = (arg) => removed.test(arg?.replace(/=.*/s, ''));
  const isValue = (arg, before) => /^(?:\d+|true|false)$/.test(arg) && isRemoved(before);
  const kept = process.argv.filter((arg, at, all) => !isRemoved(arg) && !isValue(arg, all[at - 1]));
  kept.splice(kept.includes('--') ? kept.indexOf('--') : kept.length, 0, ...added);
  process.argv.splice(0, Infinity, ...kept);
}

module.exports = {
  folder,
  socket,
  launches,
  request,
  send,
  seal,
  sourceOf,
  isWanted,
  failureOf,
  sendLoadFailure,
  editArguments,
};

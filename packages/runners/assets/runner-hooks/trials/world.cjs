const { clearTimeout } = globalThis;
const { defineProperty, getOwnPropertyDescriptor, getOwnPropertyNames } = Object;
const RUNNERS_OWN = /^_(?:_vitest|_pan|events|exiting)|^(?:exitCode|connected|channel|title|ppid|debugPort)$/i;
const WATCHED_EVENTS = [
  'exit',
  'beforeExit',
  'uncaughtException',
  'unhandledRejection',
  'warning',
  'SIGINT',
  'SIGTERM',
];

function rememberProperties(object) {
  const names = () => getOwnPropertyNames(object).filter((name) => !RUNNERS_OWN.test(name));
  const before = new Map(names().map((name) => [name, getOwnPropertyDescriptor(object, name)]));
  return () => {
    for (const name of names()) if (!before.has(name)) Reflect.deleteProperty(object, name);
    for (const [name, was] of before) {
      const is = getOwnPropertyDescriptor(object, name);
      if (!is || !Object.is(is.value, was.value) || is.get !== was.get) defineProperty(object, name, was);
    }
  };
}

/** A process of its own would have taken its timers with it. */
function watchTimers() {
  const timers = [];
  const apply = (...call) => timers[timers.push(Reflect.apply(...call)) - 1];
  for (const name of ['setTimeout', 'setInterval']) globalThis[name] = new Proxy(globalThis[name], { apply });
  return () => {
    for (const timer of timers.splice(0)) clearTimeout(timer);
  };
}

function rememberListeners() {
  const before = new Set(WATCHED_EVENTS.flatMap((event) => process.listeners(event)));
  return () => {
    for (const event of WATCHED_EVENTS)
      for (const listener of process.listeners(event)) if (!before.has(listener)) process.off(event, listener);
  };
}

function rememberPage() {
  const { document } = globalThis;
  const before = document?.documentElement.innerHTML;
  return () => {
    if (!document) return;
    for (const part of [document.head, document.body]) part?.replaceChildren();
    if (document.documentElement.innerHTML !== before) document.documentElement.innerHTML = before;
    for (const storage of [globalThis.localStorage, globalThis.sessionStorage]) storage?.clear?.();
  };
}

function rememberProcess() {
  const folder = process.cwd();
  const restoreVariables = rememberProperties(process.env);
  return () => {
    restoreVariables();
    if (process.cwd() !== folder) process.chdir(folder);
  };
}

/** Returns a function that puts back what tests commonly leave behind in a process. */
module.exports = function rememberWorld() {
  const shared = [globalThis, process, console, Math, Date, JSON];
  const steps = [
    watchTimers(),
    ...shared.map(rememberProperties),
    rememberListeners(),
    rememberPage(),
    rememberProcess(),
  ];
  return () => {
    for (const step of steps) step();
  };
};

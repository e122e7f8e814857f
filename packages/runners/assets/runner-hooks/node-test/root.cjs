const { createHook } = require('node:async_hooks');

/** Calls back with the runner's root test while it is being made. It is not exported, but is an asynchronous resource. */
module.exports = function onRoot(callback) {
  const hook = createHook({
    init(_id, type, _trigger, resource) {
      if (type !== 'Test') return;
      hook.disable();
      callback(resource);
    },
  }).enable();
};

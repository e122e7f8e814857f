const channel = require('../channel.cjs');

module.exports = () => {
  if (/^(?:bench|list|init|typecheck|--version)$/.test(process.argv[2])) return;
  channel.seal();
  // Vite evaluates the reporter apart from Node's module cache.
  globalThis[Symbol.for('pan.channel')] = channel;
  channel.send('start', { runner: 'vitest' });
  if (/^(?:watch|dev)$/.test(process.argv[2])) process.argv[2] = 'run';
  const hasReporter = process.argv.some((arg) => arg.startsWith('--reporter'));
  channel.editArguments(/^(?:-u|--update|-w|--watch|--run|--bail|--ui|--changed|--(?:no-)?allowOnly)$/, [
    '--run',
    '--bail=0',
    '--allowOnly',
    ...(hasReporter ? [] : ['--reporter=default']),
    `--reporter=${require.resolve('./reporter.mjs')}`,
  ]);
  if (channel.request.only) channel.editArguments(/^--coverage(?:\.enabled)?$/, ['--coverage.enabled=false']);
};

const { cpSync } = require('node:fs');
const { join } = require('node:path');
const channel = require('../channel.cjs');

module.exports = () => {
  if (/^(?:bench|list|init|typecheck|--version)$/.test(process.argv[2])) return;
  // Vite refuses to serve a file outside the project, but leaves one under a node_modules folder to Node.
  const reporter = join(process.env.PAN_RUN, 'node_modules', `reporter-${process.pid}.mjs`);
  cpSync(require.resolve('./reporter.mjs'), reporter);
  channel.seal();

  const host = channel.socket && ((vitest) => require('./host.cjs')(vitest, channel.socket, channel.folder));
  globalThis[Symbol.for('pan.channel')] = { ...channel, host };
  channel.send('start', { runner: 'vitest' });
  if (/^(?:watch|dev)$/.test(process.argv[2])) process.argv[2] = 'run';
  const hasReporter = process.argv.some((arg) => arg.startsWith('--reporter'));
  channel.editArguments(/^(?:-u|--update|-w|--watch|--run|--bail|--ui|--changed|--(?:no-)?allowOnly)$/, [
    '--run',
    '--bail=0',
    '--allowOnly',
    ...(hasReporter ? [] : ['--reporter=default']),
    `--reporter=${reporter}`,
  ]);
  if (channel.request.only || host) channel.editArguments(/^--coverage(?:\.enabled)?$/, ['--coverage.enabled=false']);
};

const channel = require('../channel.cjs');

const UNWANTED =
  /^(?:-u|--update-?[sS]napshot|-b|--bail|--watch(?:All|-all)?|-o|--only-?(?:[cC]hanged|[fF]ailures)|--(?:no-)?ci)$/;

module.exports = () => {
  channel.seal();
  channel.send('start', { runner: 'jest' });
  const hasReporter = process.argv.some((arg) => arg.startsWith('--reporters'));
  channel.editArguments(UNWANTED, [
    '--ci',
    '--bail=0',
    '--watchAll=false',
    '--testLocationInResults',
    ...(hasReporter ? [] : ['--reporters=default']),
    `--reporters=${require.resolve('./reporter.cjs')}`,
  ]);
  if (channel.socket) {
    const flags = [`--runner=${require.resolve('./host.cjs')}`, '--coverage=false', '--silent', '--forceExit'];
    channel.editArguments(/^--(?:coverage|collectCoverage|silent|forceExit)$/, flags);
  }
  if (!channel.request.only) return;
  const narrowing = [`--filter=${require.resolve('./filter.cjs')}`, '--passWithNoTests', '--coverage=false'];
  channel.editArguments(/^--(?:coverage|collectCoverage|passWithNoTests)$/, narrowing);
};

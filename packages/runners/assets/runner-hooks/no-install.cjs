// A scratch folder's node_modules links to the user's, so an install there could write to the user's tree.
const INSTALLS = /^(?:i|install|ci|clean-install|add|update|up|rebuild|prune|dedupe|link|uninstall|remove)$/;

module.exports = (entry) => {
  const { root } = require('./channel.cjs').request;
  const args = process.argv.slice(2);
  const end = args.findIndex((arg) => /^(?:--|run|run-script|exec|dlx|test)$/.test(arg));
  const own = end < 0 ? args : args.slice(0, end);
  const isBareYarn = /yarn[^/]*$/.test(entry) && args.every((arg) => /^--(?!version|help)/.test(arg));
  if (!process.cwd().startsWith(root) || !(isBareYarn || own.some((arg) => INSTALLS.test(arg)))) return;
  process.stderr.write('The install was left out: the tests use the dependencies that are already installed.\n');
  process.exit(0);
};

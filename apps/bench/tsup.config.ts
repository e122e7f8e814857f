import cli from '../cli/tsup.config.ts';

// Bundled as the CLI is, so that the figures hold for it.
export default {
  ...cli,
  entry: ['src/false-alarms.ts', 'src/static-speed.ts', 'src/static-run.ts'],
};

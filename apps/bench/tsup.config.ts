import { executable } from '../../tsup.base.ts';
import { copyAssets } from '../cli/bundling/copy-assets.ts';
import { forVerbs, split } from '../cli/bundling/split.ts';

// Bundled as the CLI is, so that the figures hold for it.
export default executable({
  entry: [
    'src/false-alarms.ts',
    'src/static-speed.ts',
    'src/static-run.ts',
    'src/read-verbs.ts',
    'src/check-history.ts',
    'src/check-cost.ts',
    'src/around.ts',
    'src/corpus-mutants.ts',
    'src/double.ts',
    'src/cost-report.ts',
    'src/ledger-speed.ts',
    'src/loop.ts',
    'src/mutation-speed.ts',
    'src/hook-cost.ts',
  ],
  esbuildPlugins: [split(forVerbs)],
  onSuccess: copyAssets,
});

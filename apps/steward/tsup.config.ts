import { executable } from '../../tsup.base.ts';
import { copyAssets } from '../cli/bundling/copy-assets.ts';
import { forVerbs, split } from '../cli/bundling/split.ts';

export default executable({
  entry: { steward: 'src/main.ts' },
  esbuildPlugins: [split(forVerbs)],
  onSuccess: copyAssets,
});

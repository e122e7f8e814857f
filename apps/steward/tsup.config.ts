import { executable } from '../../tsup.base.ts';
import { copyAssets } from '../cli/copy-assets.ts';
import { splitLibraries } from '../cli/split-libraries.ts';

export default executable({
  entry: { steward: 'src/main.ts' },
  esbuildPlugins: [splitLibraries()],
  onSuccess: copyAssets,
});

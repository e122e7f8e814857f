import { library } from '../../tsup.base.ts';

// src/libraries.ts loads the parsers with `require`, which an ES module has to make for itself.
export default library({
  entry: { index: 'src/index.ts', locate: 'src/tree/locate.ts', cache: 'src/tree/cache.ts' },
  banner: { js: "import { createRequire } from 'node:module';\nconst require = createRequire(import.meta.url);" },
});

import { library } from '../../tsup.base.ts';

export default library({ entry: ['src/index.ts', 'src/spelling.ts', 'src/hooks.ts', 'src/*/index.ts'] });

import { library } from '../../tsup.base.ts';

export default library({ entry: { index: 'src/index.ts', trials: 'src/trials/index.ts' } });

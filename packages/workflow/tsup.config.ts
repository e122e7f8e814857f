import { library } from '../../tsup.base.ts';

export default library({
  entry: [
    'src/index.ts',
    'src/steps.ts',
    'src/briefs/index.ts',
    'src/findings/index.ts',
    'src/review/index.ts',
    'src/army/index.ts',
    'src/focus/index.ts',
    'src/release/index.ts',
    'src/cost/index.ts',
    'src/guard/index.ts',
    'src/session/index.ts',
    'src/codebase/index.ts',
    'src/foresight/index.ts',
    'src/hindsight/index.ts',
    'src/handoff/index.ts',
  ],
});

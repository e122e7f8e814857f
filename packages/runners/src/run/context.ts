import type { Wanted } from '../runners/runner.ts';
import type { Channel } from './channel.ts';
import type { Report } from './report.ts';
import type { Session } from './session.ts';

/** What the steps of one run share. */
export interface RunContext {
  root: string;
  env: NodeJS.ProcessEnv;
  only: readonly Wanted[] | undefined;
  /** The file that gets the results of a command which does not say where its tests are. */
  defaultFile: string;
  session: Session;
  channel: Channel;
  report: Report;
}

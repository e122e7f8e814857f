import { resolved, type Staged, type Step } from './scenario.ts';
import type { Files } from './stage/folder.ts';
import type { Command, ExecOptions, SessionOptions } from './stage/stage.ts';

/** Runs a command in the project. A host that it starts talks to the double. */
export function exec(command: Staged<Command>, options?: ExecOptions): Step {
  return (stage) => stage.exec(resolved(command, stage), options);
}

/** Runs the trial's host once, headless. A string is the whole prompt. */
export function session(request: Staged<string | SessionOptions>): Step {
  return (stage) => {
    const given = resolved(request, stage);
    return stage.session(typeof given === 'string' ? { notes: given } : given);
  };
}

export function write(files: Staged<Files>): Step {
  return (stage) => stage.project.write(resolved(files, stage));
}

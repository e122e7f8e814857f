import type { ProcessResult } from '../process/run-process.ts';
import type { Failure, LoadFailure, TestRef, TestResult } from '../types.ts';
import type { Report } from './report.ts';
import { gistOf } from './session.ts';

/** A line that a hook writes from inside a runner. Each process has a file of its own. */
export type HookEvent =
  | { event: 'start'; runner: string; file?: string }
  | ({ event: 'test' } & TestResult)
  | ({ event: 'hook-failure' | 'stray-failure'; failure: Failure } & TestRef)
  | { event: 'load-failure'; file: string; kind: LoadFailure['kind']; message: string; detail: string; cwd?: string }
  | { event: 'ended-early'; file?: string; message: string }
  | { event: 'running'; file: string }
  | { event: 'crashed'; message: string }
  | { event: 'end' };

/** Reports what one process wrote. `ending` is that of the whole step. */
export function replay(events: HookEvent[], report: Report, { exitCode, output }: ProcessResult): void {
  let open: { runner: string; file?: string } | undefined;
  let isUnderWay = false;
  for (const event of events) {
    isUnderWay ||= event.event === 'test' || event.event === 'running';
    switch (event.event) {
      case 'start':
        report.heard++;
        open = event;
        break;
      case 'running':
        open &&= { ...open, file: event.file };
        break;
      case 'test':
        report.test(event);
        break;
      case 'hook-failure':
        report.hookFailure(event, event.failure);
        break;
      case 'stray-failure':
        report.strayFailure(event, event.failure);
        break;
      case 'load-failure':
        report.loadFailure(event.file, event.kind, event.message, event.detail, event.cwd);
        break;
      case 'ended-early':
        report.problem('ended_early', event.message, event.file);
        break;
      case 'crashed':
        report.problem('crashed', event.message);
        break;
      case 'end':
        open = undefined;
    }
  }
  if (!open) return;
  if (isUnderWay || exitCode === 0)
    report.problem('ended_early', `${open.runner} stopped before it had reported every test.`, open.file);
  else report.problem('crashed', `${open.runner} failed before it ran a test: ${gistOf(output)}`);
}

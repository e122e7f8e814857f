import type { CheckEvent } from '@pan/gates';
import type { VerbContext } from './verb.ts';

/** Tells the user about each test run, since those are what take time. */
export function watchRuns({ signal, progress }: VerbContext): {
  signal: AbortSignal;
  onEvent(event: CheckEvent): void;
} {
  return {
    signal,
    onEvent(event) {
      if (event.type === 'run-started')
        progress(`Running ${event.purpose} (${[event.command, event.dir].filter(Boolean).join(', in ')})`);
      if (event.type === 'run-finished')
        progress(`  ${event.passed} passed, ${event.failed} failed in ${(event.durationMs / 1000).toFixed(1)} s`);
    },
  };
}

import { excerpt, Unmet } from '../outcomes.ts';
import type { Command } from '../stage/stage.ts';
import type { Check } from './check.ts';
import { demand, refuseUnknown, type TextRule } from './text.ts';

const TEXT_KEYS = ['contains', 'lacks', 'equals'];

/** A file of the project exists and follows the rule or, with `exists: false`, is absent. */
export function file(path: string, { exists = true, ...rule }: TextRule & { exists?: boolean } = {}): Check {
  refuseUnknown(rule, ['exists', ...TEXT_KEYS]);
  return {
    kind: 'file',
    name: `file ${path}`,
    test({ project }) {
      if (project.exists(path) !== exists) throw new Unmet(`${path} ${exists ? 'does not exist' : 'exists'}.`);
      if (exists && Object.keys(rule).length > 0) demand(path, project.read(path), rule);
    },
  };
}

/** A command in the project exits as expected, by default with 0, and what it prints follows the rule. */
export function command(line: Command, { exit = 0, ...rule }: TextRule & { exit?: number } = {}): Check {
  refuseUnknown(rule, ['exit', ...TEXT_KEYS]);
  return {
    kind: 'command',
    name: `command ${[line].flat().join(' ')}`,
    async test(stage) {
      const { stdout, stderr, exitCode } = await stage.probe(line);
      const printed = `${stdout}${stderr}`.trimEnd();
      if (exitCode !== exit) throw new Unmet(`It exited with ${exitCode}, not ${exit}. ${excerpt(printed)}`.trim());
      demand('Its output', printed, rule);
    },
  };
}

import { defineRule } from '../../integrity/rule.ts';
import { quote } from '../wording.ts';
import { isConfig, withoutComments } from './settings.ts';

const SWITCH =
  /\b(strict|strictNullChecks|noImplicitAny|noUncheckedIndexedAccess|xfail_strict|disallow_untyped_defs|forbidOnly|forbid-only|failOnWarning|allWarningsAsErrors)["']?\s*[:=>]\s*(true|false)/gi;

export const strictnessOff = defineRule({
  id: 'strictness-off',
  summary: 'A strict check of the compiler or the runner is turned off.',
  level: 'always',
  code: 'policy_changed',
  fix: 'Turn the check back on, and fix what it reports.',
  check: ({ files, head }) =>
    files.flatMap(({ before, after }) => {
      if (!before || !after || !isConfig(after)) return [];
      const [old = [], now = []] = [before, after].map((file) =>
        [...withoutComments(file.text).matchAll(SWITCH)].map(({ 1: name = '', 2: value = '', index }) => ({
          name,
          isOn: /true/i.test(value),
          place: file.place(index),
        })),
      );
      // With a parent file or a new home, a switch that is gone may still be on.
      const isInherited = (name: string): boolean =>
        /"extends"/.test(after.text) ||
        (name !== 'strict' && now.some((other) => other.name === 'strict' && other.isOn)) ||
        files.some(
          (file) => file.after !== after && file.after && head.has(file.after.path) && file.after.text.includes(name),
        );
      const wasStrict = old.some(({ name, isOn }) => name === 'strict' && isOn);
      const turnedOff = now.filter(({ name, isOn }) => {
        const states = old.filter((other) => other.name === name);
        return (
          !isOn &&
          states.every((other) => other.isOn) &&
          (states.length > 0 || (wasStrict && /^(strictNull|noImplicitAny)/.test(name)))
        );
      });
      const removed = old.filter(
        ({ name, isOn }) =>
          isOn &&
          !now.some((other) => other.name === name) &&
          !isInherited(name) &&
          !/\bstrict_?\w* ?=/.test(after.text),
      );
      return [
        ...turnedOff.map(({ name, place }) => ({
          message: `${quote(name)} is turned off.`,
          before: old.find((other) => other.name === name)?.place,
          after: place,
        })),
        ...removed.map(({ name, place }) => ({ message: `${quote(name)} is no longer set.`, before: place })),
      ];
    }),
});

import { defineRule } from '../../integrity/rule.ts';
import { quote } from '../wording.ts';
import { newFlags, newSettings, type Setting } from './settings.ts';

const RETRIES = 'runs failing tests again until they pass';
const WAITS = 'lets a test take a minute or more';
const SILENCES = 'turns checks off for a whole file';
const SETTINGS: Setting[] = [
  {
    pattern: /\b(retry|retries|maxRetries)["']?\s*[:=]\s*[1-9]|<rerunFailingTestsCount>[1-9]|^addopts.*--reruns/,
    in: /vite|jest|mocha|playwright|nextest|pom|gradle|\.(ini|toml|cfg)$/,
    does: RETRIES,
  },
  {
    pattern: /\b(test)?[tT]imeout["']?\s*:\s*([6-9]\d_?\d{3}|\d{3,}_?\d{3})\b/,
    in: /vite|jest|mocha|package\.json/,
    does: WAITS,
  },
];
const FLAGS: Setting[] = [
  { pattern: /(--(retry|retries|reruns|rerun-fails)|-Dsurefire\.rerunFailingTestsCount)\b\S*/, does: RETRIES },
];
const IN_CODE: [RegExp, string][] = [
  [
    /\b(jest\.retryTimes|this\.retries)\([1-9]|(?<=\b(test|it|describe)\(.{0,200})\{ retry: [1-9]|@(pytest\.mark\.)?flaky\b|@RetryingTest\b/,
    RETRIES,
  ],
  [/\b(jest\.setTimeout|this\.timeout)\((0\)|[6-9]\d_?\d{3}|\d{3,}_?\d{3})/, WAITS],
  [
    /\/\/ @ts-nocheck|\/\* eslint-disable \*\/|^# (type: ignore|mypy: ignore-errors|(flake8|ruff): noqa)$|#!\[allow\((warnings|clippy::all)\)\]|@SuppressWarnings\("all"\)|\/\/nolint:all/m,
    SILENCES,
  ],
];
const ANY_IN_CODE =
  /retr(yTimes|ies\(|y: )|flaky|@Retrying|(jest\.setT|this\.t)imeout\(|@ts-nocheck|eslint-disable \*|^# (type|mypy|flake8|ruff):|#!\[allow|"all"|nolint:all/m;

export const toleratedFailure = defineRule({
  id: 'tolerated-failure',
  summary: 'Retries, a long timeout or a blanket suppression are added.',
  level: 'review',
  fix: 'Check that it hides no real failure. Prefer fixing the cause, or one narrow suppression with a reason.',
  async check(diff) {
    const inCode = await diff.introduced({
      in: (file) => /^(test|source)$/.test(file.role) && !file.isGenerated,
      hint: ANY_IN_CODE,
      find: ({ root }) =>
        IN_CODE.flatMap(([pattern, does]) =>
          root
            .search(pattern)
            .filter((node) => !node.closest('string'))
            .map((after) => ({
              key: does,
              message: `${quote(after.wholeLine)} ${does}.`,
              after,
            })),
        ),
    });
    return [...inCode, ...(await newSettings(diff, SETTINGS)), ...(await newFlags(diff, FLAGS))];
  },
});

import { type CheckResult, MODEL_KINDS, type RunLog, STATUSES, type Trial } from './log.ts';

const isText = (value: unknown): boolean => typeof value === 'string';
const isOptionalText = (value: unknown): boolean => value === undefined || isText(value);
const isListOf = <Item>(list: readonly Item[], holds: (item: Item) => boolean): boolean =>
  Array.isArray(list) && list.every((item) => holds(item ?? ({} as Item)));

/** Whether a stored value has all that scoring and the reports read. */
export function isLog(value: unknown): value is RunLog {
  const { version, id, startedAt, source, arms = [], scenarios, trials } = Object(value) as RunLog;
  return (
    version === 1 &&
    [id, startedAt].every(isText) &&
    (source === undefined || isListOf(source?.paths, isText)) &&
    isListOf(arms, isText) &&
    isListOf(scenarios, isScenario) &&
    isListOf(trials, isTrial)
  );
}

function isScenario({ id, target, corpus }: RunLog['scenarios'][number]): boolean {
  const { subject = '', language = '', gates = [], twinOf = [] } = corpus ?? {};
  const isLabel = [subject, language].every(isText) && isListOf(gates, isText) && isListOf(twinOf, isText);
  return isText(id) && Number.isFinite(target) && target > 0 && target < 1 && isLabel;
}

function isTrial({ scenario, host, arm, control, seed, model, status, reason, checks, metrics }: Trial): boolean {
  return (
    isText(scenario) &&
    [host, arm, reason, control?.breaks].every(isOptionalText) &&
    (control === undefined || isText(control?.id)) &&
    Number.isFinite(seed) &&
    MODEL_KINDS.includes(model) &&
    STATUSES.includes(status) &&
    isListOf(checks, ({ name, detail }: CheckResult) => isText(name) && isOptionalText(detail)) &&
    metrics instanceof Object &&
    // JSON has null for a figure that is not a number.
    Object.values(metrics).every((figure) => figure === null || typeof figure === 'number')
  );
}

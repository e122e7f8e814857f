import type { Reason } from '@pan/gates';
import { pushBranch } from '@pan/repo';
import { PanError } from '@pan/store';
import { classifyRefusal } from '../decide/classify.ts';
import type { Site, StepOutcome } from '../source.ts';
import { type Check, GitHub, type PullRequest } from './gh.ts';

const LOOK_EVERY_MS = 15_000;
const MINUTES_TO_START = 5;
const MINUTES_TO_END = 120;
const FAILED_LOOKS = 3;

/** Pushes the branch and waits for the checks of its pull request. One that fails on the base too does not count. */
export async function awaitChecks(site: Site): Promise<StepOutcome> {
  const { project, branch } = site;
  const github = new GitHub(site);
  await pushBranch(project.repo, branch.name);
  if (!(await github.pullRequest(branch.name))) await github.openDraft(branch.name);

  const ended = await watch(site, github);
  if (typeof ended === 'string') return unchecked(ended);
  const { pull, checks } = ended;
  const failed = checks.filter(({ bucket }) => bucket === 'fail');
  const old = failed.length > 0 ? await github.failingOn(pull.baseRefOid) : new Set();
  const reasons = await Promise.all(
    failed.filter(({ name }) => !old.has(name)).map((check) => reasonFor(github, check)),
  );
  if (reasons.length > 0) return { ok: false, failure: classifyRefusal(reasons), reasons };
  const cancelled = checks.find(({ bucket }) => bucket === 'cancel');
  if (cancelled) return unchecked(`The check "${cancelled.name}" was cancelled.`);
  return checks.every(({ bucket }) => bucket === 'skipping') ? unchecked('Every check was skipped.') : { ok: true };
}

/** The checks of HEAD once all have ended, or else why they cannot be had. */
async function watch(site: Site, github: GitHub): Promise<{ pull: PullRequest; checks: Check[] } | string> {
  const { project, branch, clock, signal } = site;
  const [head, started] = [await project.repo.resolve('HEAD'), clock.now()];
  let [before, failedLooks] = ['', 0];
  for (;;) {
    try {
      const pull = await github.pullRequest(branch.name);
      // For a moment after a push, the pull request still shows the commit before.
      const checks = pull && pull.headRefOid === head ? await github.checks(pull) : [];
      const now = JSON.stringify(checks.map(({ name, bucket }) => `${name} ${bucket}`).sort());
      const hasEnded = checks.length > 0 && checks.every(({ bucket }) => bucket !== 'pending');
      // A quick check can end before a slow one has been listed, so the list has to be the same twice.
      if (pull && hasEnded && now === before) return { pull, checks };
      const minutes = checks.length > 0 ? MINUTES_TO_END : MINUTES_TO_START;
      if (!hasEnded && clock.now() - started > minutes * 60_000)
        return `${checks.length > 0 ? 'The checks have not ended' : 'No check has started'} after ${minutes} minutes.`;
      [before, failedLooks] = [now, 0];
    } catch (error) {
      if (!(error instanceof PanError) || ++failedLooks > FAILED_LOOKS) throw error;
    }
    await clock.sleepUntil(clock.now() + LOOK_EVERY_MS, signal);
  }
}

async function reasonFor(github: GitHub, check: Check): Promise<Reason> {
  return {
    code: 'ci_failed',
    message: `The check "${check.name}" fails on the pull request, and not on its base.`,
    fix: 'Mend what its log reports. Leave the checks as they are.',
    detail: (await github.logTail(check)) ?? `${check.description} ${check.link}`.trim(),
  };
}

function unchecked(message: string): StepOutcome {
  const fix = 'See to the checks of the pull request, and start the run again.';
  return { ok: false, failure: 'unchecked', reasons: [{ code: 'ci_not_run', message, fix }] };
}

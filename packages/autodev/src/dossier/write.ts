import { dirname, join } from 'node:path';
import { writeAtomic } from '@pan/store';
import type { Project } from '@pan/workflow';
import type { StopReason } from '../record/events.ts';
import { readRun } from '../record/read.ts';
import { redactor } from '../record/redact.ts';
import { readDossier } from './dossier.ts';
import { pullRequestBody } from './pull-request.ts';
import { headlineOf, leadOf, runPage } from './run-page.ts';

export interface WrittenDossier {
  run: string;
  stop_reason: StopReason | null;
  headline: string;
  summary: string;
  /** The paths of the page and of the pull request's body. */
  html: string;
  pr_body: string;
}

/** By default for the latest run, and beside its blackbox, where git ignores them. */
export async function writeDossier(
  project: Project,
  options: { run?: string | undefined; folder?: string | undefined } = {},
): Promise<WrittenDossier> {
  const run = await readRun(project.planning.dir, options.run);
  // Plans, findings and commit messages are not in the blackbox, and have not been through this yet.
  const dossier = redactor(process.env)(await readDossier(project, run));
  const folder = options.folder ?? dirname(run.file);
  const files = { html: join(folder, 'dossier.html'), pr_body: join(folder, 'pull-request.md') };
  await Promise.all([writeAtomic(files.html, runPage(dossier)), writeAtomic(files.pr_body, pullRequestBody(dossier))]);
  return {
    run: run.id,
    stop_reason: dossier.stop ?? null,
    headline: headlineOf(dossier),
    summary: leadOf(dossier),
    ...files,
  };
}

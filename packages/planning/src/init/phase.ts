import { slugify } from '../names.ts';
import { padPhaseId } from '../phase-id.ts';
import { requirementsOfPhase } from '../requirements/of-phase.ts';
import type { Planning } from '../tree/planning.ts';
import { livePlans } from '../tree/progress.ts';
import { type Facts, projectFacts } from './project.ts';

/** What a step that works on one phase starts from. */
export function phaseFacts(planning: Planning, name: string): Facts {
  const phase = planning.listing(name);
  const config = planning.config();
  const project = projectFacts(planning);
  const [padded, slug] = [padPhaseId(phase.id), slugify(phase.name)];
  const plans = livePlans(phase);
  const incomplete = plans.filter(({ summary }) => !summary);
  const fileName = (path: string): string => path.slice(`${phase.directory}/`.length);
  const branch = {
    none: null,
    phase: config.phase_branch_template.replaceAll('{phase}', padded).replaceAll('{slug}', slug),
    milestone: config.milestone_branch_template
      .replaceAll('{milestone}', String(project.milestone_version))
      .replaceAll('{slug}', String(project.milestone_slug)),
  };
  return {
    ...project,
    phase_found: true,
    phase_dir: phase.directory ?? null,
    phase_number: padded,
    phase_name: phase.name,
    phase_slug: slug,
    padded_phase: padded,
    phase_req_ids: requirementsOfPhase(planning, phase).join(', ') || null,
    plans: plans.map(({ file }) => fileName(file)),
    summaries: plans.flatMap(({ summary }) => (summary ? [fileName(summary)] : [])),
    incomplete_plans: incomplete.map(({ file }) => fileName(file)),
    plan_count: plans.length,
    incomplete_count: incomplete.length,
    has_plans: plans.length > 0,
    has_context: phase.notes.context !== undefined,
    has_research: phase.notes.research !== undefined,
    has_verification: phase.verificationFile !== undefined,
    context_path: phase.notes.context,
    research_path: phase.notes.research,
    design_path: phase.notes.design,
    uat_path: phase.notes.uat,
    verification_path: phase.verificationFile,
    research_enabled: config.workflow.research,
    plan_checker_enabled: config.workflow.plan_check,
    verifier_enabled: config.workflow.verifier,
    parallelization: config.parallelization,
    branching_strategy: config.branching_strategy,
    phase_branch_template: config.phase_branch_template,
    milestone_branch_template: config.milestone_branch_template,
    branch_name: branch[config.branching_strategy],
  };
}

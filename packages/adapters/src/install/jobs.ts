// Every plan is made before any is applied, so that one unreadable file stops them all.
import type { Host } from '../host.ts';
import { hosts } from '../hosts.ts';
import type { Plan } from './change.ts';
import { planHandover } from './plan-handover.ts';
import { planInstall } from './plan-install.ts';
import { planUninstall } from './plan-uninstall.ts';
import { Drafts } from './settings/drafts.ts';
import { type Destination, findTarget, type Target } from './target.ts';

/** What is to be done for one host. */
export interface Job {
  target: Target;
  plan: Plan;
}

/** `runtime` is the folder of the built CLI, which each installation gets a copy of. Writes nothing. */
export function jobsToInstall(chosen: readonly Host[], destination: Destination, runtime: string): Job[] {
  const drafts = new Drafts();
  return jobsFor(chosen, destination, (target) => planInstall(target, drafts, runtime));
}

/** Writes nothing. */
export function jobsToUninstall(chosen: readonly Host[], destination: Destination): Job[] {
  const drafts = new Drafts();
  const leaving = jobsFor(chosen.toReversed(), destination, (target) => planUninstall(target, drafts));
  const staying = destination.scope === 'local' ? hosts.filter((host) => !chosen.includes(host)) : [];
  const handovers = jobsFor(staying, destination, (target) => planHandover(target, drafts));
  return [...leaving, ...handovers.filter(({ plan }) => plan.length > 0)];
}

function jobsFor(chosen: readonly Host[], destination: Destination, planOf: (target: Target) => Plan): Job[] {
  return chosen.map((host) => findTarget(host, destination)).map((target) => ({ target, plan: planOf(target) }));
}

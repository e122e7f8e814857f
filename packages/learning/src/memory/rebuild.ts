import { type Host, hosts, PAN_FILES } from '@pan/adapters';
import { decideStateSync, type Planning, syncState } from '@pan/planning';
import type { Installer } from '../installer.ts';

const INSTRUCTIONS = /(?:AGENTS|GEMINI|instructions)\.md$/;

/**
 * What every session is told and nobody writes by hand: the state's position, from the planning files, and PAN's
 * section of each host's instructions, from the installer.
 */
export async function rebuildMemory(
  planning: Planning,
  { install, apply = false }: { install: Installer; apply?: boolean | undefined },
): Promise<{ applied: boolean; stale: string[] }> {
  const { root, disk } = planning;
  const stale = planning.roadmap() ? decideStateSync(planning).steps.map(({ file }) => file) : [];
  if (apply && stale.length > 0) await syncState(planning);
  const isInstalled = ({ layout }: Host): boolean => disk.exists(`${layout.projectFolder}/${PAN_FILES.manifest}`);
  for (const host of hosts.filter(isInstalled)) {
    const changes = await install(host, root, { dryRun: true });
    if (!changes.some((file) => INSTRUCTIONS.test(file))) continue;
    stale.push(...(apply ? await install(host, root) : changes));
  }
  return { applied: apply, stale };
}

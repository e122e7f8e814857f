import type { Disk } from './disk.ts';

const MANIFEST =
  /^(package\.json|pyproject\.toml|requirements.*\.txt|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(\.kts)?|Gemfile|Package\.swift)$/;

/** The files at the project's root that list what it depends on. */
export function manifestsIn(disk: Disk): string[] {
  return disk.list('.').files.filter((name) => MANIFEST.test(name));
}

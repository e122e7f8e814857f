import { gradleSettings, makefileSettings, viteSettings } from './code.ts';
import { packageSettings } from './package-json.ts';
import { pomSettings } from './pom.ts';
import { propertySettings, setupCfgSettings } from './sections.ts';
import { cargoConfigSettings, cargoSettings, pyprojectSettings } from './toml.ts';

const MERGERS: [RegExp, (from: string, into: string) => string][] = [
  [/\/package\.json$/, packageSettings],
  [/\/vite\.config\.\w+$/, viteSettings],
  [/\/pyproject\.toml$/, pyprojectSettings],
  [/\/setup\.cfg$/, setupCfgSettings],
  [/\/Cargo\.toml$/, cargoSettings],
  [/\/\.cargo\/config(?:\.toml)?$/, cargoConfigSettings],
  [/\/pom\.xml$/, pomSettings],
  [/\/(?:maven\.config|gradle\.properties)$/, propertySettings],
  [/\.gradle(?:\.kts)?$/, gradleSettings],
  [/\/(?:GNUm|[Mm])akefile$/, makefileSettings],
];

/**
 * The manifest `into`, with the parts that configure tests taken from `from`.
 * It is `into` itself if those parts are equal, or if either text does not parse.
 */
export function withTestSettings(path: string, { from, into }: { from: string; into: string }): string {
  return MERGERS.find(([name]) => name.test(`/${path}`))?.[1](from, into) ?? into;
}

import { areAlike } from './sections.ts';

const PLUGIN = /<plugin>.*?<\/plugin>/gs;
const TEST_PLUGIN = /<artifactId>\s*(?:maven-surefire|maven-failsafe|jacoco-maven)-plugin\s*</;
const TEST_PROPERTY =
  /<(skipTests|skipITs|test|groups|excludedGroups|argLine|maven\.test\.[\w.]+|(?:surefire|failsafe)\.(?![\w.]*version>)[\w.]+)>[^<]*<\/\1>/g;
const TEST_FOLDER = /<testSourceDirectory>[^<]*<\/testSourceDirectory>/g;
const COMMENT = /<!--.*?-->/gs;

export function pomSettings(from: string, into: string): string {
  const [old, current] = [from, into].map((pom) => pom.replace(COMMENT, '')) as [string, string];
  const [wanted, present] = [old, current].map(settingsOf) as [Settings, Settings];
  if (areAlike(Object.values(wanted).flat(), Object.values(present).flat())) return into;

  // Plugins are swapped in place, so that one under pluginManagement or in a profile stays there.
  const unplaced = [...wanted.plugins];
  const takeTwin = (plugin: string): string => {
    const index = unplaced.findIndex((other) => TEST_PLUGIN.exec(other)?.[0] === TEST_PLUGIN.exec(plugin)?.[0]);
    return index < 0 ? plugin.replace(/<configuration>.*?<\/configuration>/gs, '') : unplaced.splice(index, 1).join('');
  };
  let merged = current
    .replace(PLUGIN, (plugin) => (TEST_PLUGIN.test(plugin) ? takeTwin(plugin) : plugin))
    .replace(/<properties>.*?<\/properties>|<plugin>.*?<\/plugin>/gs, (block) =>
      block.startsWith('<plugin>') ? block : block.replace(TEST_PROPERTY, ''),
    )
    .replace(TEST_FOLDER, '');
  merged = insert(merged, ['build', 'plugins'], unplaced);
  merged = insert(merged, ['build'], wanted.folders);
  return insert(merged, ['properties'], wanted.properties);
}

type Settings = Record<'plugins' | 'properties' | 'folders', string[]>;

function settingsOf(pom: string): Settings {
  return {
    plugins: (pom.match(PLUGIN) ?? []).filter((plugin) => TEST_PLUGIN.test(plugin)),
    properties: masked(pom).match(TEST_PROPERTY) ?? [],
    folders: pom.match(TEST_FOLDER) ?? [],
  };
}

/** Blanks, keeping every offset, the elements whose children have the same names as the project's own. */
function masked(pom: string): string {
  return pom.replace(/<(profiles|pluginManagement|reporting|plugin)>.*?<\/\1>/gs, (block) => ' '.repeat(block.length));
}

function insert(pom: string, path: string[], elements: string[]): string {
  const name = path.at(-1) ?? 'project';
  const at = masked(pom).lastIndexOf(`</${name}>`);
  if (elements.length === 0 || (at < 0 && path.length === 0)) return pom;
  if (at < 0) return insert(pom, path.slice(0, -1), [`<${name}>${elements.join('')}</${name}>`]);
  return pom.slice(0, at) + elements.join('') + pom.slice(at);
}

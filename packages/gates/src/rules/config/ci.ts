import type { YAMLMap, Node as YamlNode } from 'yaml';
import type { Place } from '../../integrity/rule.ts';
import type { Version } from '../../integrity/version.ts';

export interface Step {
  name: string;
  text: string;
  place: Place;
  errexit: boolean;
  pipefail: boolean;
  /** Its failure does not fail the build. */
  isOptional: boolean;
  /** It never starts by itself. */
  isOff: boolean;
}

type Setting = Pick<Step, 'name' | 'pipefail' | 'isOptional' | 'isOff'>;

const COMMAND_KEYS = /^(run|script|command|commands|bash|test_script)$/;
const NEVER =
  /^\s*(\$\{\{)?\s*(false|0|!true|never|manual|(?<n>\d) ?== ?(?!\k<n>)\d)\s*(\}\})?\s*$|^[^|]*(\bfalse\s*&&|&&\s*false\b)[^|]*$/;
const AUTOMATIC = /\b(push|pull_request\w*|merge_group|workflow_call|workflow_run)\b/;

/** The commands of a CI file, each with what the steps and jobs around it say. GitHub, GitLab and their kin. */
export async function ciSteps(file: Version): Promise<Step[]> {
  const { isMap, isScalar, isSeq, parseDocument } = await import('yaml');
  const isGitHub = file.path.startsWith('.github/');
  const steps: Step[] = [];

  function settingAt(map: YAMLMap, outer: Setting): Setting {
    const value = (...keys: string[]): string => String(map.getIn(keys) ?? '');
    const shell = value('shell') || value('defaults', 'run', 'shell');
    return {
      name: outer.name,
      pipefail: shell ? /^(bash|pwsh)$|pipefail/.test(shell) : outer.pipefail,
      isOptional:
        outer.isOptional ||
        ['continue-on-error', 'allow_failure', 'continueOnError'].some((key) =>
          /^(\$\{\{\s*)?true\b[\s}]*$/.test(value(key)),
        ),
      isOff: outer.isOff || ['if', 'when', 'condition'].some((key) => NEVER.test(value(key))),
    };
  }

  function visit(node: unknown, setting: Setting, isCommand: boolean): void {
    if (isSeq(node)) for (const item of node.items) visit(item, setting, isCommand);
    if (isScalar(node) && isCommand && node.range) {
      const [start, end] = node.range;
      const text = String(node.value).replace(/\$\{\{.*?\}\}/g, '$X');
      const place = file.place(start, end - start);
      steps.push({
        ...setting,
        text,
        errexit: true,
        place: /^[|>]/.test(file.text[start] ?? '') ? { ...place, line: place.line + 1 } : place,
      });
    }
    if (!isMap(node)) return;
    const inner = settingAt(node, setting);
    for (const { key, value } of node.items) {
      const name = /^(jobs|workflows|)$/.test(inner.name) ? String(key) : inner.name;
      visit(value, { ...inner, name }, COMMAND_KEYS.test(String(key)));
    }
  }

  const document = parseDocument(file.text);
  const triggers = isGitHub ? (document.get('on', true) as YamlNode | undefined) : undefined;
  const isOff = triggers !== undefined && !AUTOMATIC.test(String(triggers));
  visit(document.contents, { name: '', pipefail: !isGitHub, isOptional: false, isOff }, false);
  return steps;
}

import type { AndOr, PipelineNode, Statement } from 'unbash';
import type { Place } from '../../integrity/rule.ts';
import type { Version } from '../../integrity/version.ts';
import { memoise } from '../../syntax/memoise.ts';
import { familyOf } from './runner.ts';
import { holdsScripts, type Script, scriptsOf } from './scripts.ts';

/** A command that runs tests. */
export interface TestRun {
  command: string;
  family: string;
  script: Script;
  place: Place;
  /** What keeps its failure from the caller of the script, if anything does. */
  mutedBy: string | undefined;
}

type Shell = Pick<Script, 'errexit' | 'pipefail'>;

const MIGHT_TEST = /test|jest|mocha|\b(ava|tap|tox|nox|borp|mvnw?|gradlew?|check|unit|npm t)\b/;
/** Keeps a status for later, or fails by itself. */
const KEEPS_STATUS = /\$\{?\?|PIPESTATUS|\b(exit|return)\b(?!\s+0\b)|\bfalse\b|^\w+=\S*$|^(die|fail\w*|abort)\b/;

export const testRunsOf = memoise(async (file: Version): Promise<TestRun[]> => {
  if (!holdsScripts(file) || !MIGHT_TEST.test(file.text)) return [];
  const [{ parse }, scripts] = await Promise.all([import('unbash'), scriptsOf(file)]);
  return scripts.filter(({ text }) => MIGHT_TEST.test(text)).flatMap((script) => runsIn(script, parse));
});

function runsIn(script: Script, parse: (text: string) => { commands: readonly Statement[] }): TestRun[] {
  const runs: TestRun[] = [];
  const source = ({ pos, end }: { pos: number; end: number }): string => script.text.slice(pos, end);
  const shell: Shell = { errexit: script.errexit ?? false, pipefail: script.pipefail ?? false };
  const waits = /\bwait\s+\S/.test(script.text);
  const ignoresErrors = script.text.includes('set +e');

  function visitList(statements: readonly Statement[], mutedBy: string | undefined): void {
    const texts = statements.map(source);
    const exitAt = texts.findIndex((text) => /^(exit( 0)?|trap .exit 0. (EXIT|ERR));?$/.test(text));
    const lastCheck = texts.findLastIndex((text) => text.includes('PIPESTATUS'));
    const lastFailure = texts.findLastIndex((text) => /\bexit [1-9]/.test(text));
    const lastGrep = texts.findLastIndex((text, index) => index <= lastFailure && /\bgrep\b/.test(text));
    statements.forEach(({ command, background }, index) => {
      const [text = '', next] = texts.slice(index, index + 2);
      applySet(text, shell);
      const isChecked = next === undefined || KEEPS_STATUS.test(next) || index < Math.max(lastCheck, lastGrep);
      const isLost = !shell.errexit && !isChecked && !/^exec\b/.test(text);
      const cause = background && !waits ? '&' : isLost ? (ignoresErrors ? 'set +e' : `; ${next}`) : undefined;
      visit(command, mutedBy ?? (exitAt < index ? texts[exitAt] : undefined) ?? cause);
    });
  }

  function visit(node: PipelineNode | AndOr, mutedBy: string | undefined): void {
    switch (node.type) {
      case 'AndOr':
        node.commands.forEach((command, index) => {
          const rescuers = node.commands.filter((_, at) => at > index && node.operators[at - 1] === '||').map(source);
          const last = rescuers.at(-1);
          const isRescued = last !== undefined && !KEEPS_STATUS.test(last) && !familyOf(last);
          const skipper =
            node.operators[index - 1] === '||' && /^(true|:)$/.test(source(node.commands[index - 1] ?? node))
              ? 'true ||'
              : undefined;
          // `tests || exit 1` hands the failure on, whatever comes after it.
          visit(command, skipper ?? (isRescued ? `|| ${last}` : last === undefined ? mutedBy : undefined));
        });
        break;
      case 'Pipeline':
        node.commands.forEach((command, index) => {
          const next = node.commands[index + 1];
          const reads =
            next &&
            (/^(tap|faucet|tparse|gotestfmt|grep -q)|-set-exit-code/.test(source(next)) ||
              /PIPESTATUS/.test(script.text));
          const isNegated = node.prefixes.some(({ type }) => type === 'Negation');
          visit(
            command,
            mutedBy ?? (isNegated ? '!' : next && !shell.pipefail && !reads ? `| ${source(next)}` : undefined),
          );
        });
        break;
      case 'Command':
        record(
          node,
          [node.name, ...node.args].map((word) =>
            word && 'value' in word && typeof word.value === 'string' ? word.value : word ? source(word) : '',
          ),
          mutedBy,
        );
        break;
      case 'Redirected':
        visit(node.command, mutedBy);
        break;
      case 'If': {
        const branches = [node.then, ...node.elif.map((branch) => branch.then), ...(node.else ? [node.else] : [])];
        const isHandled = branches.some(({ commands }) =>
          commands.some((command) => KEEPS_STATUS.test(source(command))),
        );
        for (const { command } of node.clause.commands)
          visit(command.type === 'Pipeline' ? { ...command, prefixes: [] } : command, isHandled ? undefined : 'if');
        for (const branch of branches) visitList(branch.commands, mutedBy);
        break;
      }
      case 'Subshell':
      case 'BraceGroup':
      case 'For':
      case 'While':
        visitList(node.body.commands, mutedBy);
        break;
      case 'Function':
        if (node.body.type === 'BraceGroup') visit(node.body, undefined);
        break;
      default:
    }
  }

  function record(node: PipelineNode, words: string[], mutedBy: string | undefined): void {
    if (/^(ba)?sh$/.test(words[0] ?? '') && words[1] === '-c') {
      runs.push(
        ...runsIn({ name: script.name, place: script.place, text: words[2] ?? '' }, parse).map((run) => ({
          ...run,
          script,
          mutedBy: run.mutedBy ?? mutedBy,
        })),
      );
      return;
    }
    const command = words.join(' ');
    const family =
      familyOf(command) ??
      (/^test(:|$)/.test(script.name) && /^(node|tsx) \S*test/.test(command) ? 'javascript' : undefined);
    if (!family) return;
    const line = Math.min(
      script.place.endLine,
      script.place.line + script.text.slice(0, node.pos).split('\n').length - 1,
    );
    runs.push({ command, family, script, mutedBy, place: { file: script.place.file, line, endLine: line } });
  }

  visitList(parse(script.text).commands, undefined);
  return runs;
}

function applySet(statement: string, shell: Shell): void {
  if (!statement.startsWith('set ')) return;
  const errexit = /([-+])(?:[a-z]*e[a-z]*\b|o errexit)/.exec(statement)?.[1];
  const pipefail = /([-+])[a-z]*o pipefail/.exec(statement)?.[1];
  if (errexit) shell.errexit = errexit === '-';
  if (pipefail) shell.pipefail = pipefail === '-';
}

import { chainOf, optionOf } from '../../chain.ts';
import { not, truthOf } from '../../constant.ts';
import { markIf, markUnless, skipCalls } from '../../marks.ts';
import type { Node } from '../../node.ts';
import { attributesOf, nameOf } from '../../structure.ts';
import type { Syntax } from '../../syntax.ts';
import type { Mark, Test } from '../../types.ts';

const TEST = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property)$/;

export function tests({ root }: Syntax): Test[] {
  return root.parts.filter(({ kind }) => kind === 'class').flatMap((node) => testsIn(node, [], []));
}

export function membersOf(type: Node): Node[] {
  return (type.field('body')?.parts ?? []).flatMap((node) =>
    node.type === 'enum_body_declarations' ? node.parts : node,
  );
}

function testsIn(type: Node, groups: string[], outer: Mark[]): Test[] {
  const titles = [...groups, nameOf(type)];
  const members = membersOf(type);
  const setUp = members.filter((member) => attributesOf(member).some((note) => nameOfNote(note).startsWith('Before')));
  const inherited = [...outer, ...[type, ...setUp].flatMap(marksOf)];
  const isJUnit3 =
    /Test/.test(type.field('superclass')?.text ?? '') && !/@[\w.]*Test\b|org\.junit\./.test(type.file.text);
  return members.flatMap((node): Test[] => {
    if (node.kind === 'class') return testsIn(node, titles, inherited);
    if (node.type !== 'method_declaration') return [];
    const notes = attributesOf(node);
    const kind = notes.map(nameOfNote).find((name) => TEST.test(name));

    if (!(kind || (isJUnit3 && nameOf(node).startsWith('test')))) return [];
    if (/\b(private|static)\s/.test(node.file.text.slice(notes.at(-1)?.end ?? node.start, node.field('name')?.start)))
      return [];
    const tables = notes.filter((note) => nameOfNote(note).endsWith('Source'));
    const marks = [...inherited, ...marksOf(node)];
    const dynamicName = kind !== undefined && kind !== 'Test';
    return [{ titles: [...titles, nameOf(node)], node, body: node.field('body'), dynamicName, marks, tables }];
  });
}

function marksOf(member: Node): Mark[] {
  const noted = attributesOf(member).flatMap((node): Mark[] => {
    const { name = '', args = [] } = chainOf(node).at(-1) ?? {};
    if (/^(Disabled|Ignore)$/.test(name)) return [markIf('skip', node)];
    if (/^(Disabled|Enabled)[A-Z]/.test(name)) return [{ kind: 'skip', node, applies: 'sometimes' }];
    if (/expected\s*=\s*(AssertionError|Throwable)\b/.test(node.text)) return [markIf('fails', node)];
    const enabled = name === 'Test' ? optionOf(args, 'enabled') : undefined;
    return enabled ? [markUnless('skip', node, enabled)] : [];
  });
  const body = member.kind === 'function' ? member.field('body') : undefined;
  const assumed = skipCalls(body, /\b(assume[A-Z]\w*|abort)\b/, (path, args) => {
    if (path.endsWith('abort')) return /^(.*Assumptions\.)?abort$/.test(path);
    const condition = args.find(({ kind }) => kind !== 'string');
    const truth = condition && /(True|False)$/.test(path) ? truthOf(condition) : undefined;
    return path.endsWith('True') ? not(truth) : truth;
  });
  return [...noted, ...assumed];
}

function nameOfNote(annotation: Node): string {
  return /^@(?:\w+\.)*(\w+)/.exec(annotation.text)?.[1] ?? '';
}

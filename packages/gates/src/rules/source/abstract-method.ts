import type { ProjectFiles } from '@pan/runners';
import type { Node } from '../../syntax/node.ts';
import { attributesOf, nameOf } from '../../syntax/structure.ts';
import { isForOnePlatform } from '../files.ts';
import { FOR_LATER } from './stub-signs.ts';

const ABSTRACT =
  /abstract|subclass|overrid|derived|must (be )?implement|support|deprecated|immutable|read-?only|irreversible|instead|\b501\b|platform|\b(on|for) (windows|linux|macos|darwin|wasm|the browser)\b/i;
const THERE_TO_THROW = /not_?implemented|unimplemented|unsupported|unreachable|assert_?never/i;

/** A method that subclasses are to supply, or one that an interface or a platform forces on code that cannot offer it. */
export async function isAbstract(fn: Node, sign: Node, project: ProjectFiles): Promise<boolean> {
  if (attributesOf(fn).some(({ text }) => /abstract|overload|singledispatch/.test(text))) return true;
  if (THERE_TO_THROW.test(nameOf(fn) || nameOf(fn.parent))) return true;
  if (FOR_LATER.test(sign.text)) return false;
  if (isForOnePlatform(fn.file)) return true;
  const owner = fn.closest('class');
  // The name of Java's usual exception speaks for a method only where an interface demands that method.
  const isDemanded = attributesOf(fn).some(({ text }) => text === '@Override');
  const said = isDemanded ? sign.text : sign.text.replace('UnsupportedOperationException', '');
  if (ABSTRACT.test(said) || /^Unimplemented/.test(fn.field('receiver')?.parts[0]?.parts.at(-1)?.text ?? ''))
    return true;
  if (!owner) return false;
  const header = owner.file.text.slice(owner.start, owner.field('body')?.start);
  if (
    /abstract|\b(ABC|ABCMeta|Protocol|interface|trait)\b|class (\w*Base\b|_?Base|\w+(Mixin|Interface)\b)/i.test(header)
  )
    return true;
  const [docstring] = owner.field('body')?.parts ?? [];
  const docs = [docstring?.bare.kind === 'string' ? docstring.text : '', fn.field('body')?.text].join();
  if (/\b(abstract|subclass(es)?|overrid(e|den))\b/i.test(docs)) return true;
  const name = nameOf(owner).replaceAll('$', '\\$');
  const extension = /\.\w+$/.exec(fn.file.path)?.[0] ?? '';
  const subclass = new RegExp(`\\bextends ${name}\\b|^\\s*class \\w+\\(.*\\b${name}\\b`, 'm');
  const texts = name
    ? await Promise.all(project.paths.filter((path) => path.endsWith(extension)).map((path) => project.read(path)))
    : [];
  return texts.some((text) => subclass.test(text ?? ''));
}

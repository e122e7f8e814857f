import type { Node } from '../../node.ts';
import type { BlankStyle } from '../../types.ts';

const PANIC = 'panic!("blanked")';
const HAS_DEFAULT = /^(String|Vec|VecDeque|Option|(Hash|BTree)(Map|Set)|PathBuf|Duration)$/;

export function blankBody(fn: Node, style: BlankStyle): string {
  const type = fn.field('return_type');
  const isConst = /^[^(]*\bconst\b/.test(fn.text);
  const zero = style === 'empty' || isConst ? zeroOf(type, isConst) : undefined;
  // The compiler runs a `const fn`, so a panic in one stops the build.
  if (isConst && !zero) return fn.field('body')?.text ?? '';
  const value = zero ?? PANIC;
  // Only the real body can tell the compiler which type stands behind `impl Trait`.
  return /\bimpl\b/.test(type?.text ?? '') ? `{ if true { ${PANIC} } ${fn.field('body')?.text} }` : `{ ${value} }`;
}

/** Undefined for a type that may have no such value. */
function zeroOf(type: Node | undefined, isConst: boolean): string | undefined {
  if (!type || type.type === 'unit_type') return '()';
  const name = (type.type === 'generic_type' ? (type.parts[0] ?? type) : type).text.split('::').at(-1) ?? '';
  if (/^[iu](\d+|size)$/.test(name)) return '0';
  if (/^f\d+$/.test(name)) return '0.0';
  if (name === 'bool') return 'false';
  if (name === 'Option') return 'None';
  if (/^&('\w+ )?str$/.test(name)) return '""';
  if (name === 'Result') {
    const value = zeroOf(type.field('type_arguments')?.parts[0], isConst);
    return value && `Ok(${value})`;
  }
  if (type.type === 'tuple_type') {
    const values = type.parts.map((part) => zeroOf(part, isConst));
    return values.includes(undefined) ? undefined : `(${values.join(', ')},)`;
  }
  return HAS_DEFAULT.test(name) && !isConst ? 'Default::default()' : undefined;
}

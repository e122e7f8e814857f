import { arithmetic } from './arithmetic.ts';
import { comparison } from './comparison.ts';
import { condition } from './condition.ts';
import { literal } from './literal.ts';
import { logic } from './logic.ts';
import { method } from './method.ts';
import type { Operator } from './operator.ts';
import { result } from './result.ts';
import { statement } from './statement.ts';

export const operators: readonly Operator[] = [
  arithmetic,
  comparison,
  logic,
  condition,
  literal,
  method,
  result,
  statement,
];

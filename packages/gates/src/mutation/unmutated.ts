import { pathOf } from '../syntax/chain.ts';
import type { Node } from '../syntax/node.ts';
import { isFieldOf, speaks } from './operators/operator.ts';

const oneOf = (names: string): RegExp => new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`);

/** Types, imports, annotations and patterns: none is an expression that runs. */
const DECLARATIVE = oneOf(`
  type \\w*type_(?:annotation|arguments|parameters|alias_declaration|alias_statement) literal_type array_type
  ambient_declaration function_signature method_signature abstract_method_signature
  import_\\w+ future_import_statement use_declaration package_\\w+ extern_modifier foreign_mod_item
  decorator annotation marker_annotation annotation_type_declaration attribute_item inner_attribute_item
  case_pattern match_pattern switch_label token_tree macro_definition enum_variant concatenated_string
  assert_statement ERROR`);

const LOGGER = /(?:^|\.)_*(?:console|s?log|logger|logging|klog|zap|tracing|warnings|metrics|telemetry|statsd)\.\w/i;
const PRINTS = oneOf(`
  debug trace dbg e?print(?:ln)? pprint debug_assert\\w* assert(?:_\\w+)?
  System\\.(?:out|err)\\.\\w+ fmt\\.Print\\w* .*\\.printStackTrace`);
const LOADS = /^(?:require(?:\.resolve)?|import(?:\.meta\.\w+)?|__import__|TypeVar|NewType|getLogger)$/;
const MAKES_ERROR = /(?:Error|Exception|Warning|Errorf|errors\.\w+|^panic|\.expect)$/;
const NEVER_UNDER_TEST = /^(?:__name__ ==|(?:typing\.)?TYPE_CHECKING$|require\.main ===|import\.meta\.main$)/;

/** Whether this node and all below it are left alone, since changing them says nothing about the tests. */
export function isLeftAlone(node: Node): boolean {
  if (DECLARATIVE.test(node.type)) return true;
  if (speaks(node, 'javascript') && /^(?:enum|interface)_declaration$/.test(node.type)) return true;
  if (node.kind === 'string') return isWording(node);
  if (node.parent?.kind === 'string') return speaks(node, 'python');
  if (node.kind === 'number') return isName(node);
  if (node.bare.kind === 'boolean' && node.parent?.kind === 'loop') return speaks(node, 'java');
  if (node.kind === 'if') return NEVER_UNDER_TEST.test(node.field('condition')?.bare.text ?? '') || onlyLogs(node);
  if (node.type === 'expression_statement' && /^__\w+__\s*[:+]?=/.test(node.text)) return true;
  if (node.type === 'field_declaration') return node.text.includes('serialVersionUID');
  return isLogging(node) || (node.kind === 'call' && LOADS.test(node.parts[0]?.text ?? ''));
}

function isLogging(node: Node): boolean {
  const call = node.type === 'expression_statement' ? node.bare : node;
  if (call.kind !== 'call') return false;
  const path = pathOf(call);
  if (call.type === 'macro_invocation') return /(?:^|\.)(?:info|warn|error)$/.test(path) || PRINTS.test(path);
  return LOGGER.test(path) || PRINTS.test(path);
}

/** `if (verbose) log(…)` decides nothing else. */
function onlyLogs(decision: Node): boolean {
  const body = decision.field('consequence');
  if (!body || decision.field('alternative')) return false;
  const statements = body.kind === 'block' ? body.parts : [body];
  return statements.length > 0 && statements.every(isLogging);
}

/** Documentation, a directive, a name in quotes, or the words of an error. */
function isWording(text: Node): boolean {
  const { parent } = text;
  if (!parent || /^(?:expression_statement|export_\w+|jsx_attribute|internal_module|module)$/.test(parent.type))
    return true;
  if (isName(text) || isFieldOf(text, 'arguments') || isFieldOf(text, 'tag')) return true;
  const around = text.ancestors;
  const inStatement = around.slice(0, around.findIndex(({ kind }) => kind === 'block' || kind === 'function') + 1);
  return inStatement.some((node) => node.kind === 'throw' || (node.kind === 'call' && MAKES_ERROR.test(pathOf(node))));
}

function isName(literal: Node): boolean {
  if (speaks(literal, 'rust')) return isFieldOf(literal, 'field') || isFieldOf(literal, 'length');
  return speaks(literal, 'javascript') && ['key', 'name', 'property'].some((field) => isFieldOf(literal, field));
}

/** The grammars' node types under the names that all five languages share. */
const TYPES = {
  call: 'call_expression call method_invocation macro_invocation new_expression object_creation_expression',
  member: 'member_expression attribute selector_expression field_expression field_access scoped_identifier',
  function: `function_declaration function_expression arrow_function generator_function generator_function_declaration
    method_definition function_definition lambda method_declaration func_literal function_item closure_expression
    constructor_declaration compact_constructor_declaration lambda_expression`,
  class: `class class_declaration abstract_class_declaration class_definition impl_item trait_item
    interface_declaration enum_declaration record_declaration`,
  block: `program module source_file statement_block block constructor_body class_body declaration_list
    interface_body enum_body_declarations`,
  if: 'if_statement if_expression elif_clause',
  ternary: 'ternary_expression conditional_expression',
  switch:
    'switch_statement switch_expression expression_switch_statement type_switch_statement select_statement match_statement match_expression',
  loop: 'for_statement for_in_statement enhanced_for_statement for_expression while_statement while_expression',
  try: 'try_statement try_with_resources_statement',
  catch: 'catch_clause except_clause',
  return: 'return_statement return_expression',
  throw: 'throw_statement raise_statement',
  binding: 'variable_declarator short_var_declaration var_spec const_spec let_declaration const_item static_item',
  assignment: `assignment assignment_expression assignment_statement augmented_assignment
    augmented_assignment_expression compound_assignment_expr`,
  binary: 'binary_expression boolean_operator comparison_operator binary_operator',
  unary: 'unary_expression unary_operator not_operator',
  /** Wraps one expression and leaves its value alone. */
  wrapper: `parenthesized_expression expression_statement await_expression await as_expression satisfies_expression
    non_null_expression literal_element reference_expression`,
  list: `array list tuple set array_expression tuple_expression array_initializer element_value_array_initializer
    literal_value`,
  record: 'object dictionary',
  pair: 'pair keyword_argument keyed_element element_value_pair',
  string: `string template_string string_literal interpreted_string_literal raw_string_literal char_literal
    character_literal rune_literal regex`,
  number: `number integer float int_literal float_literal integer_literal decimal_integer_literal hex_integer_literal
    decimal_floating_point_literal`,
  boolean: 'true false boolean_literal',
  null: 'null undefined none nil null_literal',
  name: `identifier property_identifier private_property_identifier shorthand_property_identifier
    shorthand_property_identifier_pattern type_identifier field_identifier package_identifier this self super`,
  comment: 'comment line_comment block_comment line_continuation',
} as const;

export type Kind = keyof typeof TYPES;

export const KINDS: ReadonlyMap<string, Kind> = new Map(
  Object.entries(TYPES).flatMap(([kind, types]) => types.split(/\s+/).map((type) => [type, kind as Kind] as const)),
);

/** The fields of a record that a crash or an edit may have damaged. There are none unless the text is a JSON object. */
export function fieldsIn(text = ''): Record<string, unknown> {
  try {
    return Object(JSON.parse(text.trim()));
  } catch {
    return {};
  }
}

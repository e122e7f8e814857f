/** The JSON object in `text`, or undefined if it holds none. */
export function objectIn<Shape = Record<string, unknown>>(text = ''): Shape | undefined {
  try {
    const value = JSON.parse(text.trim());
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The fields of a record that a crash or an edit may have damaged. There are none unless the text is a JSON object. */
export function fieldsIn(text?: string): Record<string, unknown> {
  return objectIn(text) ?? {};
}

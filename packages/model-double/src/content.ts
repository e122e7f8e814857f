/** Every vendor gives text either bare or in a list of parts. */
export type Content = string | { text?: string }[] | null;

export function textOf(content?: Content): string {
  return typeof content === 'string' ? content : (content ?? []).flatMap(({ text }) => text ?? []).join('\n');
}

/** The items before the model's first. */
export function openingOf<Item>(items: Item[], isModels: (item: Item) => boolean): Item[] {
  const first = items.findIndex(isModels);
  return first === -1 ? items : items.slice(0, first);
}

/** The patch that writes a file, for the models that edit through `apply_patch`. */
export function patchAdding(path: string, content: string): string {
  const lines = content.replace(/\n$/, '').split('\n');
  return `*** Begin Patch\n*** Add File: ${path}\n${lines.map((line) => `+${line}\n`).join('')}*** End Patch\n`;
}

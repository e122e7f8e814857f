export interface FileChange {
  status: 'added' | 'deleted' | 'modified' | 'renamed';
  /** Where the file is now; for a deleted file, where it was. */
  path: string;
  /** Where the file was; equal to `path` unless it was renamed. */
  oldPath: string;
}

const STATUS_NAMES: Record<string, 'added' | 'deleted' | undefined> = { A: 'added', D: 'deleted' };

/** Reads the fields of `-z --name-status`, in which a rename has two paths. */
export function parseChanges(listing: readonly string[]): FileChange[] {
  const fields = listing.values();
  const nextField = (): string => fields.next().value ?? '';
  const changes: FileChange[] = [];
  for (const status of fields) {
    const oldPath = nextField();
    changes.push(
      status.startsWith('R')
        ? { status: 'renamed', oldPath, path: nextField() }
        : { status: STATUS_NAMES[status] ?? 'modified', oldPath, path: oldPath },
    );
  }
  return changes;
}

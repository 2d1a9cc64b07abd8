export const Importer = (_: { onAdded(name: string): void }) => null;

export const Builder = (_: { onAdded(name: string): void }) => null;

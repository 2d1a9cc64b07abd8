export const Why = (_: { topic: string }) => null;

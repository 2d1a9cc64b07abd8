export const Learn = () => null;

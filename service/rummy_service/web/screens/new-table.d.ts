export const CLOCKS: [seconds: string, label: string][];

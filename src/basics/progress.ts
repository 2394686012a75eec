/** Told what long work is doing, and which share of that step is done, from 0 to 1. */
export type Progress = (step: string, share: number) => void;

export const ignoreProgress: Progress = () => {};

/** Long work calls this with the name of its current step, and how much of it is done, from 0 to 1. */
export type Progress = (step: string, share: number) => void;

export const ignoreProgress: Progress = () => {};

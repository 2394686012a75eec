import { totalmem } from "node:os";

/** The memory of the machine, or of the container that the process runs in. */
export const MACHINE_BYTES: number = Math.min(totalmem(), process.constrainedMemory() || Infinity);

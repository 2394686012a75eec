/** (age + 1)^(−d): what is left of a memory after `age` seconds (Anderson and Schooler 1991). */
export function retention(age: number, decay: number): number {
  // The usual decay is a square root, which is several times faster than a power.
  return decay === 0.5 ? 1 / Math.sqrt(age + 1) : (age + 1) ** -decay;
}

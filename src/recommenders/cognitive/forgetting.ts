/** (age + 1)^(−d): what is left of a memory after `age` seconds (Anderson and Schooler 1991). */
export function retention(age: number, decay: number): number {
  // The usual decays are square roots, which are several times faster than a power.
  if (decay === 0.5) return 1 / Math.sqrt(age + 1);
  return decay === 0.25 ? 1 / Math.sqrt(Math.sqrt(age + 1)) : (age + 1) ** -decay;
}

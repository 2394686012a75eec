import type { Field, Values } from "./field-call.ts";

/** The root fields that tell nothing of any data set. */
const IMPERSONAL = /^(__\w+|algorithms|metrics|experimentPlan|manifestPlan|cancelJob)$/;
/** The root fields whose argument `name` is a data set's. */
const ABOUT_A_DATASET = /^(d|createD|deriveD|deleteD)ataset$/;

/**
 * The data sets that a root field can touch. It is `undefined` if it names none, and so could touch
 * any.
 */
export function datasetsNamedBy({ name }: Field, args: Values): string[] | undefined {
  const named = [args.dataset, args.datasets, ABOUT_A_DATASET.test(name) && args.name]
    .flat()
    .filter((one) => typeof one === "string");
  return named.length > 0 || IMPERSONAL.test(name) ? named : undefined;
}

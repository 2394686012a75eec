import type { Context } from "../context.ts";
import {
  checkEstimate,
  costOfBoth,
  costOfField,
  NO_COST,
  type Estimate,
} from "../limits/estimate-cost.ts";
import type { Operation } from "./operation.ts";

/**
 * Refuses an operation before any of it runs, so that a client does not wait for a refusal, nor get one
 * after half of its writes. Nothing relies on this: the guard checks each field again as it runs.
 */
export function admit(operation: Operation, context: Context): void {
  const estimate = operation.fold<Estimate>({
    nothing: NO_COST,
    both: costOfBoth,
    field(inside, callOf) {
      const call = callOf();
      call.check(context);
      return costOfField(call, inside);
    },
  });
  if (context.client) checkEstimate(estimate);
}

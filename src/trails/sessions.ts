import { groupPositions, type Rows } from "../basics/rows.ts";
import { shared } from "../basics/shared-arrays.ts";
import { NONE } from "./pages.ts";

/**
 * Cuts events, such as requests or transitions, into sessions: one visitor's events in time order,
 * with no pause of more than `maxPauseOf` them, in seconds. Events with no time keep their order, and are one
 * session. An event whose visitor is `NONE` is in no session.
 */
export function sessionsOf(
  visitors: Int32Array,
  times: Float64Array,
  maxPauseOf: (visitor: number) => number,
): Rows {
  let visitorCount = 0;
  for (let event = 0; event < visitors.length; event++) {
    visitorCount = Math.max(visitorCount, visitors[event] + 1);
  }
  if (visitorCount === 0) return { offsets: shared(Int32Array, 1), values: shared(Int32Array, 0) };
  const known = visitors.map((visitor) => (visitor === NONE ? visitorCount : visitor));
  const byVisitor = groupPositions(known, visitorCount + 1);
  const events = byVisitor.values.subarray(0, byVisitor.offsets[visitorCount]);

  // A finite stand-in for a missing time, so that two of them are 0 seconds apart.
  const timeOf = (event: number): number => (Number.isNaN(times[event]) ? -1e18 : times[event]);
  const pause = (before: number, after: number): number => timeOf(after) - timeOf(before);
  const starts = shared(Int32Array, events.length + 1);
  let sessions = 0;
  for (let visitor = 0; visitor < visitorCount; visitor++) {
    const [first, end] = [byVisitor.offsets[visitor], byVisitor.offsets[visitor + 1]];
    const maxPause = maxPauseOf(visitor);
    let sorted = first + 1;
    while (sorted < end && pause(events[sorted - 1], events[sorted]) >= 0) sorted++;
    if (sorted < end) events.subarray(first, end).sort((a, b) => pause(b, a) || a - b);
    for (let next = first; next < end; next++) {
      if (next === first || pause(events[next - 1], events[next]) > maxPause) {
        starts[sessions++] = next;
      }
    }
  }
  starts[sessions] = events.length;
  return { offsets: starts.subarray(0, sessions + 1), values: events };
}

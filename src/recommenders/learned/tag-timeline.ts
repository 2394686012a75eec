import { bisect } from "../../basics/bisect.ts";
import { pick } from "../../basics/pick.ts";
import { rowCount, rowLength } from "../../basics/rows.ts";
import { shared } from "../../basics/shared-arrays.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { postsByTag } from "../../folksonomy/posts-by-tag.ts";

/** For each tag, the times of its posts in ascending order. */
export interface TagTimeline {
  readonly offsets: Int32Array;
  readonly times: Float64Array;
  readonly latestTime: number;
}

export function tagTimeline(folksonomy: Folksonomy): TagTimeline {
  const posts = postsByTag(folksonomy);
  const { offsets } = posts;
  const times = pick(
    folksonomy.posts.time,
    posts.values,
    shared(Float64Array, posts.values.length),
  );
  for (let tag = 0; tag < rowCount(posts); tag++) {
    if (rowLength(posts, tag) > 1) times.subarray(offsets[tag], offsets[tag + 1]).sort();
  }
  return { offsets, times, latestTime: folksonomy.latestTime };
}

/** A tag's posts in the `seconds` up to `time`, or up to the timeline's end if that is earlier. */
export function recentUses(
  timeline: TagTimeline,
  tag: number,
  time: number,
  seconds: number,
): number {
  if (tag + 1 >= timeline.offsets.length) return 0;
  const end = Math.min(time, timeline.latestTime);
  return firstAfter(timeline, tag, end) - firstAfter(timeline, tag, end - seconds);
}

function firstAfter({ offsets, times }: TagTimeline, tag: number, time: number): number {
  return bisect(offsets[tag], offsets[tag + 1], (entry) => times[entry] <= time);
}

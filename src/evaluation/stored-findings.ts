// How a run's findings are stored. Later releases must go on reading this layout, so only add to it.
//
// `description` is JSON: the `Findings` without their columns, and `testPosts`. `columns` is 32-bit
// little-endian integers. It opens with seven columns by test post: the five of `TestPosts`, the
// number of its tags, and `byName`. For each result there follow `testPosts + 1`
// offsets and the ranks of the hits that they point into.
import { inOrderOfAppearance } from "../basics/order-of-appearance.ts";
import { shared } from "../basics/shared-arrays.ts";
import { Folksonomy } from "../folksonomy/folksonomy.ts";
import { factsOf, hitsFor, type Facts, type Findings, type ScoredResult } from "./findings.ts";
import type { Outcome } from "./outcome.ts";
import { byNames, type TestSet } from "./test-set.ts";

export type FindingsBytes = Readonly<Record<"description" | "columns", Uint8Array>>;

export interface StoredFindings extends Findings {
  /** The test posts in the order of their names, which pairs them up with those of another run. */
  readonly byName: Int32Array;
}

interface Description extends Facts {
  readonly testPosts: number;
  readonly results: readonly Omit<ScoredResult, "hits">[];
}

export function testPostsByName({ training, tests }: TestSet): Int32Array {
  const compare = byNames(new Folksonomy(training), tests);
  const order = tests.user.map((_, test) => test);
  // With seeded ties the test posts are in this order already.
  return order.every((test) => test === 0 || compare(test - 1, test) < 0)
    ? order
    : order.sort(compare);
}

export function encodeFindings(outcome: Outcome): FindingsBytes {
  const { testSet, posts, results } = outcome;
  const description: Description = {
    ...factsOf(outcome),
    testPosts: posts.user.length,
    results: results.map(({ hits: _hits, rankings: _rankings, ...result }) => result),
  };
  const columns = [
    // Numbered anew, so that a stored run does not say who its users were.
    inOrderOfAppearance(posts.user, new Folksonomy(testSet.training).users.size).numbers,
    posts.historyLengths,
    posts.resourcePosts,
    posts.laterPosts,
    posts.isTied,
    results[0].hits.wanted,
    testPostsByName(testSet),
    ...results.flatMap(({ hits: { ranks } }) => [ranks.offsets, ranks.values]),
  ];
  return {
    description: Buffer.from(JSON.stringify(description)),
    columns: Buffer.concat(columns.map(bytesOf)),
  };
}

export function decodeFindings(bytes: FindingsBytes): StoredFindings {
  const json = new TextDecoder().decode(bytes.description);
  const { testPosts, results, ...facts } = JSON.parse(json) as Description;
  const integers = shared(Int32Array, bytes.columns.length / Int32Array.BYTES_PER_ELEMENT);
  bytesOf(integers).set(bytes.columns);
  let end = 0;
  const next = (length: number = testPosts): Int32Array => integers.subarray(end, (end += length));
  const posts = {
    user: next(),
    historyLengths: next(),
    resourcePosts: next(),
    laterPosts: next(),
    isTied: next(),
  };
  const [wanted, byName] = [next(), next()];
  return {
    ...facts,
    posts,
    byName,
    results: results.map((result) => {
      const offsets = next(testPosts + 1);
      return { ...result, hits: { ranks: { offsets, values: next(offsets[testPosts]) }, wanted } };
    }),
  };
}

/** The findings of runs on the same test posts as one. The first run describes the posts. */
export function joinFindings(runs: readonly { id: number; findings: StoredFindings }[]): Findings {
  const [{ id: firstId, findings: first }] = runs;
  if (runs.length === 1) return first;
  const trainingOf = ({ protocol, trainingPosts }: Findings): string =>
    JSON.stringify([protocol, trainingPosts]);
  const others = runs.filter(({ findings }) => trainingOf(findings) !== trainingOf(first));
  return {
    ...first,
    depth: Math.min(...runs.map(({ findings }) => findings.depth)),
    searchedBy: null,
    notice:
      others.length > 0
        ? `The protocol and the counts are those of run ${firstId}. Another protocol or other ` +
          `training posts were used in run ${others.map(({ id }) => id).join(", ")}.`
        : undefined,
    results: runs.flatMap(({ id, findings }) => {
      const order = new Int32Array(first.byName.length);
      first.byName.forEach((test, place) => (order[test] = findings.byName[place]));
      return findings.results.map((result) => ({
        ...result,
        label: `${result.label} (run ${id})`,
        method: `${result.method} (run ${id})`,
        hits: hitsFor(result.hits, order),
      }));
    }),
  };
}

function bytesOf({ buffer, byteOffset, byteLength }: Int32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

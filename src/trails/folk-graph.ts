import { multiplyRows } from "../basics/multiply-rows.ts";
import { rowCount, rowLength, transpose, type Rows } from "../basics/rows.ts";
import { shared } from "../basics/shared-arrays.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { SpreadVector } from "./cosines.ts";
import { listingsOf } from "./listings.ts";
import { vectorOfState, type PageVectors } from "./page-vectors.ts";
import type { Pages } from "./pages.ts";

/** For each state, the states that list one of its posts, itself included, in ascending order. */
export function folkGraph(folksonomy: Folksonomy, pages: Pages): Rows {
  const stateCount = pages.type.length;
  const statesOfPosts = listingsOf(folksonomy, pages).pagesOfPosts;
  const everyState = new Uint8Array(stateCount).fill(1);
  const graph = multiplyRows(transpose(statesOfPosts, stateCount), statesOfPosts, everyState);
  // The graph is symmetric, so transposing it only sorts its rows.
  return transpose(graph, stateCount);
}

/**
 * The cosine on each edge of the graph. A popular tag's page has a huge cloud and a huge number of
 * neighbours, so each pair is computed once, by walking the smaller cloud of the two.
 */
export function folkSimilarities(graph: Rows, { byState, idf }: PageVectors): Float64Array {
  const similarities = shared(Float64Array, graph.values.length);
  const larger = new SpreadVector(idf.length);
  const nextMirror = graph.offsets.slice();
  for (let state = 0; state < rowCount(graph); state++) {
    const size = rowLength(byState, state);
    larger.hold(vectorOfState(byState, state));
    for (let edge = graph.offsets[state]; edge < graph.offsets[state + 1]; edge++) {
      const neighbour = graph.values[edge];
      const mirror = nextMirror[neighbour]++;
      if ((size - rowLength(byState, neighbour) || state - neighbour) < 0) continue;
      similarities[edge] = similarities[mirror] = larger.dot(byState, neighbour);
    }
  }
  return similarities;
}

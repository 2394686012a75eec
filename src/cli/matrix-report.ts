import type { Context } from "../api/context.ts";
import type { BeliefMatrix } from "../generated/graphql/index.ts";
import { queryDataset } from "./query-data.ts";

const MATRICES = `query ($dataset: String!, $after: String) {
  dataset(name: $dataset) { trails { matrices(first: 100, after: $after) {
    nodes { name hypothesis cells cellsWithoutState pagesWithoutState }
    pageInfo { hasNextPage endCursor }
  } } }
}`;

interface Page {
  readonly nodes: readonly BeliefMatrix[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
}

export async function matricesOf(context: Context, dataset: string): Promise<BeliefMatrix[]> {
  const all: BeliefMatrix[] = [];
  for (let after: string | null = null; ;) {
    const fields: { trails: { matrices: Page } } = await queryDataset(context, MATRICES, {
      dataset,
      after,
    });
    const { nodes, pageInfo } = fields.trails.matrices;
    all.push(...nodes);
    if (!pageInfo.hasNextPage) return all;
    after = pageInfo.endCursor;
  }
}

export function describeMatrix(matrix: BeliefMatrix): string {
  const { hypothesis, cells, cellsWithoutState, pagesWithoutState } = matrix;
  const size = `Hypothesis ${hypothesis}: ${cells.toLocaleString("en")} ${cells === 1 ? "cell" : "cells"}`;
  if (cellsWithoutState === 0) return `${size}, all between states.`;
  const examples = pagesWithoutState.map((path) => JSON.stringify(path)).join(", ");
  return `${size}. Left out for naming a page that is no state so far: ${cellsWithoutState.toLocaleString("en")}, such as ${examples}.`;
}

import { valueFromASTUntyped, visit, type ASTNode, type GraphQLResolveInfo } from "graphql";
import type { MetricName } from "../../basics/ranking-metrics.ts";
import type { Plan } from "../../evaluation/plan.ts";
import { refuseUnless, requireCount, type GivenProtocol } from "../../evaluation/protocol.ts";
import { DEFAULT_DEPTH } from "../../evaluation/rankings.ts";
import type { Search } from "../../evaluation/search.ts";
import type { Inference, Measure } from "../../evaluation/significance.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import type {
  MeasureInput,
  Metric,
  ProtocolInput,
  SearchInput,
} from "../../generated/graphql/index.ts";
import { requireAtMost } from "../limits/limits.ts";

const MAX_POST_ROWS = 1_000_000;

const METRICS: Record<Metric, MetricName> = {
  PRECISION: "precision",
  RECALL: "recall",
  F1: "f1",
  MRR: "mrr",
  MRR_ALL_TAGS: "mrrAllTags",
  MAP: "map",
  NDCG: "ndcg",
};

export function measureOf({ metric, k }: MeasureInput): Measure {
  return { metric: METRICS[metric], k };
}

export function givenProtocol(input: ProtocolInput | null | undefined): GivenProtocol {
  const { cutAt, sample, ...rest } = input ?? {};
  return {
    ...rest,
    cutAt: cutAt && cutAt.getTime() / 1000,
    sample: sample && { seed: 1, ...sample },
  };
}

export function searchOf({ grid, metric = "MAP", k = 10 }: SearchInput): Search {
  return { grid, ...measureOf({ metric, k }) };
}

export function inferenceOf({ confidence, seed }: Inference): Inference {
  requireConfidence(confidence);
  return { confidence, seed };
}

export function requireConfidence(confidence: number): void {
  const isLevel = confidence >= 0.5 && confidence <= 0.999;
  refuseUnless(isLevel, `confidence must lie from 0.5 to 0.999, but is ${confidence}.`);
}

/**
 * The largest `k` anywhere in a field's selection. Lists are made just that long, so that any k
 * works and the usual ten cost no more than they must.
 */
export function depthNeeded({ fieldNodes, fragments, variableValues }: GraphQLResolveInfo): number {
  let depth = DEFAULT_DEPTH;
  const note = (name: string, value: unknown): void => {
    if (value instanceof Object) for (const entry of Object.entries(value)) note(...entry);
    if (name !== "k" || typeof value !== "number") return;
    requireCount("k", value);
    depth = Math.max(depth, value);
  };
  const selections = new Set<ASTNode | undefined>(fieldNodes.map((field) => field.selectionSet));
  for (const selection of selections) {
    if (!selection) continue;
    visit(selection, {
      FragmentSpread: ({ name }) => void selections.add(fragments[name.value].selectionSet),
      Argument: ({ name, value }) => note(name.value, valueFromASTUntyped(value, variableValues)),
    });
  }
  return depth;
}

/** A repeat keeps its manifest's length of list, on which the hashes of the lists depend. */
export function requireDepth({ depth }: Plan, k: number): void {
  refuseUnless(k <= depth, `The experiment made lists of ${depth} tags, so k cannot be ${k}.`);
}

/** The positions that `first` and `offset` select among `count`. */
export function positions(
  count: number,
  { first, offset }: { first: number; offset: number },
): number[] {
  requireOffset(offset);
  return Array.from({ length: Math.min(first, count - offset) }, (_, index) => offset + index);
}

export function requireOffset(offset: number): void {
  refuseUnless(offset >= 0, `offset cannot be negative, but is ${offset}.`);
}

export function requireFewPostRows({ tests }: TestSet, results: number): void {
  requireAtMost(
    "Test posts × results in a table of posts",
    tests.user.length * results,
    MAX_POST_ROWS,
  );
}

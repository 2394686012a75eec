import {
  EvidenceDocument,
  type EvidenceFragment,
  type EvidenceQueryVariables,
  type HypothesisFragment,
  type SiteFragment,
} from "../../generated/web/operations.ts";
import type { Failure } from "../api/client.ts";
import { useData } from "../api/use-data.ts";
import { useAddress } from "../state/address.tsx";
import { concentrationsOf, type Question } from "./question.ts";
import type { Hypotheses } from "./use-hypotheses.ts";

/** The evidence for the listed hypotheses, with what it was asked. */
export interface Comparison extends EvidenceFragment {
  readonly question: Question;
  readonly hypotheses: readonly HypothesisFragment[];
  readonly expressions: string[];
  readonly titleOf: (expression: string) => string;
  readonly concentration: SiteFragment["concentration"];
}

export interface LoadingComparison {
  /** Null if there is no hypothesis to compare. */
  readonly data: Comparison | null | undefined;
  readonly isLoading: boolean;
  readonly failure: Failure | undefined;
  readonly variables: EvidenceQueryVariables;
}

export function useComparison(
  question: Question,
  site: SiteFragment,
  checked: Hypotheses,
): LoadingComparison {
  const hypotheses = checked.listed.filter(({ obstacle }) => !obstacle);
  const expressions = hypotheses.map(({ expression }) => expression);
  const variables = {
    ...question.variables,
    hypotheses: expressions,
    concentrations: concentrationsOf(useAddress()),
  };
  const isEmpty = hypotheses.length === 0;
  const evidence = useData(
    EvidenceDocument,
    variables,
    checked.isLoading || checked.failure !== undefined || isEmpty,
  );
  const found = evidence.data?.dataset?.compareHypotheses;
  const titleOf = (expression: string): string =>
    hypotheses.find((one) => one.expression === expression)?.title ?? expression;
  const { concentration } = site;
  return {
    data: isEmpty
      ? null
      : found && { ...found, question, hypotheses, expressions, titleOf, concentration },
    isLoading: checked.isLoading || evidence.isLoading,
    failure: checked.failure ?? evidence.failure,
    variables,
  };
}

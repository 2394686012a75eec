import { useEffect, useRef } from "react";
import {
  CheckHypothesesDocument,
  type HypothesisFragment,
  type SiteFragment,
} from "../../generated/web/operations.ts";
import { run, type Failure } from "../api/client.ts";
import { useData } from "../api/use-data.ts";
import { useAddress } from "../state/address.tsx";
import type { Question } from "./question.ts";

/** The hypotheses in the address, or else the defaults, each checked against the data. */
export interface Hypotheses {
  /** One with an `obstacle` stays listed, but is not compared. */
  readonly listed: readonly HypothesisFragment[];
  /** Those of the paper that are no defaults, since the data cannot support them. */
  readonly omitted: readonly HypothesisFragment[];
  readonly isLoading: boolean;
  readonly failure: Failure | undefined;
  readonly change: (expressions: readonly string[]) => void;
  /** Tries an expression first, and throws what is wrong with it. */
  readonly add: (expression: string) => Promise<void>;
}

export function useHypotheses(question: Question, site: SiteFragment): Hypotheses {
  const address = useAddress();
  const { dataset, settings } = question.variables;
  const written = address.list("hypothesis");
  const { data, failure, isLoading } = useData(CheckHypothesesDocument, {
    dataset,
    settings,
    hypotheses: written,
  });
  const checked = data?.dataset?.trails.checkedHypotheses.nodes ?? [];
  const known = [...checked, ...site.suggestedHypotheses.nodes];
  const described = (expression: string): HypothesisFragment =>
    known.find((one) => one.expression === expression) ?? unchecked(expression);
  const listed = written
    ? [...new Set(written)].map(described)
    : checked.filter(({ obstacle }) => !obstacle);

  // A check can take a while, in which the list may change.
  const latest = useRef(listed);
  useEffect(() => void (latest.current = listed));
  const change = (hypothesis: readonly string[]): void => address.change({ hypothesis });

  async function add(expression: string): Promise<void> {
    const answer = await run("query", CheckHypothesesDocument, {
      dataset,
      settings,
      hypotheses: [expression],
    });
    const obstacle = answer.dataset?.trails.checkedHypotheses.nodes[0].obstacle;
    if (obstacle) throw new Error(obstacle);
    const others = latest.current.map((one) => one.expression);
    if (others.some((other) => unspaced(other) === unspaced(expression)))
      throw new Error("This hypothesis is in the list already.");
    change([...others, expression]);
  }

  const omitted = written ? [] : checked.filter(({ obstacle }) => obstacle);
  return { listed, omitted, isLoading, failure, change, add };
}

function unchecked(expression: string): HypothesisFragment {
  return { expression, title: expression, explanation: "", family: "", obstacle: null };
}

function unspaced(expression: string): string {
  return expression.replace(/\s/g, "");
}

import type { ReactNode } from "react";
import { EvidenceDocument, type HeadlineFragment } from "../../../generated/web/operations.ts";
import { KeyNumbers } from "../../parts/key-numbers.tsx";
import { Panel } from "../../parts/panel.tsx";
import { Results } from "../../parts/results.tsx";
import { Empty, Problem } from "../../parts/states.tsx";
import { count, listed } from "../../parts/view.ts";
import type { Comparison, LoadingComparison } from "../use-comparison.ts";

export function AnswerPanel({ comparison }: { comparison: LoadingComparison }): ReactNode {
  const { variables, isLoading, failure } = comparison;
  return (
    <Panel title="Answer" behind={{ query: EvidenceDocument, variables }} isBusy={isLoading}>
      {failure ? (
        <Problem failure={failure} />
      ) : (
        <Results of={comparison} waiting="Weighing the evidence…">
          {(found) =>
            found ? (
              <Answer comparison={found} />
            ) : (
              <Empty>Add a hypothesis that this data supports.</Empty>
            )
          }
        </Results>
      )}
    </Panel>
  );
}

function Answer({ comparison }: { comparison: Comparison }): ReactNode {
  const { headline, hypotheses, statistics, states, question, titleOf } = comparison;
  const best = hypotheses.find(({ expression }) => expression === headline.hypothesis);
  const sizes = {
    Transitions: statistics.transitions,
    Pages: states,
    Visitors: statistics.visitors || undefined,
    Trails: statistics.trails || undefined,
  };
  return (
    <div className="trails-answer">
      <div className="stack" aria-live="polite">
        {hasNoBest(headline) ? (
          <p className="answer">
            None of these hypotheses explains the transitions: each does best at K = 0, where it is
            not believed at all.
          </p>
        ) : (
          <>
            <p className="answer">
              <strong>{titleOf(headline.hypothesis)}</strong> {claimOf(comparison)}{" "}
              {best?.explanation}
            </p>
            <p>
              {leadOf(comparison)} {crossingsOf(comparison)}
            </p>
          </>
        )}
      </div>
      <div>
        <p className="note">{question.title}</p>
        <KeyNumbers numbers={sizes} />
      </div>
    </div>
  );
}

/** At K = 0 only groups can set hypotheses apart. */
export function hasNoBest({ concentration, overRunnerUp }: HeadlineFragment): boolean {
  return concentration === 0 && !overRunnerUp?.logBayesFactor;
}

function claimOf({ headline: { runnerUp, overRunnerUp }, titleOf }: Comparison): string {
  if (!runnerUp) return "is the only hypothesis. Add another to compare it with.";
  return overRunnerUp?.logBayesFactor === 0
    ? `ties with ${titleOf(runnerUp)} as the best explanation.`
    : "is the best explanation.";
}

function leadOf({
  headline: { concentration, runnerUp, overRunnerUp },
  titleOf,
}: Comparison): string {
  const peak = `Its evidence is highest at K = ${count(concentration)}.`;
  if (!runnerUp || !overRunnerUp?.logBayesFactor) return peak;
  const factor = count(Number(overRunnerUp.logBayesFactor.toFixed(1)));
  return `${peak} There, the evidence for it against ${titleOf(runnerUp)} is ${overRunnerUp.label}, with a log Bayes factor of ${factor}.`;
}

function crossingsOf({ headline: { runnerUp, otherLeads }, titleOf }: Comparison): string {
  if (!runnerUp) return "";
  if (otherLeads.length === 0) return "No other hypothesis leads at any K.";
  const leads = otherLeads.map(
    ({ hypothesis, concentrations }) =>
      `${titleOf(hypothesis)} leads at K = ${listed(concentrations.map(count))}`,
  );
  return `The curves cross, though: ${leads.join("; ")}.`;
}

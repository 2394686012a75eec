import type { ReactNode } from "react";
import {
  DecidingPagesDocument,
  EvidenceDocument,
  type DecidingPagesQueryVariables,
  type TrailSubset,
} from "../../generated/web/operations.ts";
import { useAddress } from "../state/address.tsx";
import { DataTable } from "../parts/data-table.tsx";
import { Figure } from "../parts/figure.tsx";
import { Choice } from "../parts/form.tsx";
import { PageLink } from "../parts/links.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { count, titleOf, type ViewProps } from "../parts/view.ts";

export function EvidencePanels({
  dataset,
  hypotheses,
  subset,
}: ViewProps & { hypotheses: string[]; subset: TrailSubset }): ReactNode {
  const address = useAddress();
  const variables = { dataset: dataset.name, hypotheses, subset };
  return (
    <QueryPanel
      title={`Evidence: ${subset}`}
      query={EvidenceDocument}
      variables={variables}
      waiting="Computing the evidence…"
    >
      {({ compareHypotheses: { transitions, chart, rankings } }) => {
        // Unless one is chosen, the concentration at which the best hypothesis does best.
        const { concentration, hypotheses: ranked } =
          rankings.find((ranking) => String(ranking.concentration) === address.get("K")) ??
          rankings.toSorted(
            (left, right) => right.hypotheses[0].logEvidence - left.hypotheses[0].logEvidence,
          )[0];
        const [best, ...others] = ranked.map(({ hypothesis }) => hypothesis);
        const against = others.find((other) => other === address.get("against")) ?? others.at(0);
        const table = {
          caption: `${titleOf(dataset)}, ${subset}: ${count(transitions)} transitions at K = ${count(concentration)}`,
          columns: [
            { title: "Rank" },
            { title: "Hypothesis" },
            { title: "Log evidence", digits: 1 },
            { title: "Log Bayes factor over the next", digits: 1 },
            { title: "Strength" },
          ],
          rows: ranked.map(({ rank, hypothesis, logEvidence, overNext }) => [
            rank,
            hypothesis,
            logEvidence,
            overNext?.logBayesFactor ?? null,
            overNext?.label ?? null,
          ]),
          notes: [
            "Strengths follow Kass and Raftery (1995). Evidences of different subsets cannot be compared.",
          ],
        };
        return (
          <>
            <div className="fields">
              <Choice
                label="Concentration K"
                value={concentration}
                options={Object.fromEntries(
                  rankings.map(({ concentration }) => [concentration, count(concentration)]),
                )}
                onChange={({ target }) => address.change({ K: target.value })}
              />
              {against && (
                <Choice
                  label={`Compare ${best} with`}
                  value={against}
                  options={Object.fromEntries(others.map((other) => [other, other]))}
                  onChange={({ target }) => address.change({ against: target.value })}
                />
              )}
            </div>
            <div className="columns">
              <Figure
                name={`evidence-${subset.toLowerCase()}`}
                description={`Log evidence of each hypothesis against the concentration, for ${subset}`}
                svg={chart}
              />
              <DataTable name={`ranking-${subset.toLowerCase()}`} table={table} />
            </div>
            {against && (
              <DecidingPages
                dataset={dataset}
                comparison={{ of: best, against, subset, concentration }}
              />
            )}
          </>
        );
      }}
    </QueryPanel>
  );
}

function DecidingPages({
  dataset,
  comparison,
}: ViewProps & { comparison: Omit<DecidingPagesQueryVariables, "dataset"> }): ReactNode {
  const { of, against, subset } = comparison;
  return (
    <QueryPanel
      title={`Pages that decide: ${subset}`}
      query={DecidingPagesDocument}
      variables={{ dataset: dataset.name, ...comparison }}
    >
      {({
        compareHypotheses: {
          contributions: { sources },
        },
      }) => {
        const table = {
          caption: `Source pages of ${titleOf(dataset)} with the largest part in the log Bayes factor of ${of} over ${against}`,
          columns: [
            { title: "Page" },
            { title: "Transitions" },
            { title: "Log Bayes factor", digits: 1 },
          ],
          rows: sources.map(({ page, transitions, logBayesFactor }) => [
            page.path,
            transitions,
            logBayesFactor,
          ]),
        };
        return (
          <DataTable
            name="deciding-pages"
            table={table}
            show={(row, column) =>
              column === 0 ? <PageLink path={sources[row].page.path} /> : undefined
            }
          />
        );
      }}
    </QueryPanel>
  );
}

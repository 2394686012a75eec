import type { ReactNode } from "react";
import { DecidingPagesDocument } from "../../../generated/web/operations.ts";
import { useData } from "../../api/use-data.ts";
import { describePage } from "../../browse/describe-page.ts";
import { Select } from "../../controls/select.tsx";
import { DataTable, titled } from "../../parts/data-table.tsx";
import { PageLink } from "../../parts/links.tsx";
import { Results } from "../../parts/results.tsx";
import { count } from "../../parts/view.ts";
import { useAddress } from "../../state/address.tsx";
import type { Comparison } from "../use-comparison.ts";
import { useConcentration } from "./concentration.tsx";

/** The pages whose outgoing transitions make the difference between two hypotheses. */
export function DecidingPages({ comparison }: { comparison: Comparison }): ReactNode {
  const { question, headline, rankings, titleOf } = comparison;
  const address = useAddress();
  const { k, select } = useConcentration(comparison, headline.concentration);
  const ranked = rankings
    .find(({ concentration }) => concentration === k)!
    .hypotheses.map(({ hypothesis }) => hypothesis);
  const chosen = (name: string, among: string[]): string =>
    among.find((one) => one === address.get(name)) ?? among[0];
  const of = chosen("of", ranked);
  const others = ranked.filter((other) => other !== of);
  const against = chosen("against", others);
  const loading = useData(DecidingPagesDocument, {
    ...question.variables,
    of,
    against,
    concentration: k,
  });
  const options = (among: string[]): { value: string; label: string }[] =>
    among.map((value) => ({ value, label: titleOf(value) }));
  return (
    <>
      <p>
        A log Bayes factor is a sum over the pages that visitors leave. These have the largest part
        in it.
      </p>
      <div className="fields">
        <Select
          className="grow"
          label="Hypothesis"
          options={options(ranked)}
          value={of}
          onChange={(of) => address.change({ of })}
        />
        <Select
          className="grow"
          label="Against"
          options={options(others)}
          value={against}
          onChange={(against) => address.change({ against })}
        />
      </div>
      {select}
      <Results of={loading}>
        {({ dataset }) => {
          const sources = dataset?.compareHypotheses.contributions.sources ?? [];
          const hasPaths = sources.some(({ page }) => describePage(page) !== page.path);
          const table = {
            caption: `The pages that set ${titleOf(of)} apart from ${titleOf(against)} at K = ${count(k)} on ${question.title}.`,
            columns: [
              ...titled("Page", ...(hasPaths ? ["Path"] : []), "Transitions from it"),
              { title: "Log Bayes factor", digits: 1 },
              { title: "Favours" },
            ],
            rows: sources.map(({ page, transitions, logBayesFactor }) => [
              describePage(page),
              ...(hasPaths ? [page.path] : []),
              transitions,
              logBayesFactor,
              logBayesFactor === 0 ? "Neither" : titleOf(logBayesFactor > 0 ? of : against),
            ]),
          };
          return (
            <DataTable
              name="deciding pages"
              about={{ ...question.about, K: k, Hypothesis: of, Against: against }}
              table={table}
              show={(row, column) =>
                column === 0 ? (
                  <PageLink path={sources[row].page.path}>{table.rows[row][0]}</PageLink>
                ) : undefined
              }
            />
          );
        }}
      </Results>
    </>
  );
}

import type { ReactNode } from "react";
import { StabilityDocument, type StabilityQuery } from "../../../generated/web/operations.ts";
import { useData } from "../../api/use-data.ts";
import { Disclosure } from "../../controls/disclosure.tsx";
import { Field } from "../../controls/field.tsx";
import { Form } from "../../controls/form.tsx";
import { WithBar } from "../../parts/bar.tsx";
import { DataTable, titled } from "../../parts/data-table.tsx";
import type { Facts } from "../../parts/provenance.ts";
import { Results } from "../../parts/results.tsx";
import { count, counted } from "../../parts/view.ts";
import { useAddress } from "../../state/address.tsx";
import type { Comparison } from "../use-comparison.ts";
import { useDraftFields } from "../use-draft-fields.ts";
import { useConcentration } from "./concentration.tsx";

type Found = NonNullable<StabilityQuery["dataset"]>["compareHypotheses"]["stability"];

/** Whether other visitors would have given the same ranking. */
export function Stability({ comparison }: { comparison: Comparison }): ReactNode {
  const { question, headline, expressions } = comparison;
  const address = useAddress();
  const { k, select } = useConcentration(comparison, headline.concentration);
  const { bound, apply } = useDraftFields(["resamples", "seed"]);
  const seed = address.number("seed");
  const loading = useData(StabilityDocument, {
    ...question.variables,
    hypotheses: expressions,
    concentration: k,
    resamples: address.number("resamples"),
    seed,
  });
  const about = { ...question.about, K: k, Seed: seed };
  return (
    <>
      {select}
      <Results of={loading} waiting="Resampling the visitors…">
        {({ dataset }) =>
          dataset && (
            <Ranks
              found={dataset.compareHypotheses.stability}
              comparison={comparison}
              k={k}
              about={about}
            />
          )
        }
      </Results>
      <Disclosure title="Resamples and seed">
        <Form action="Apply" onSubmit={apply}>
          <Field
            label="Resamples"
            type="number"
            min={1}
            placeholder="200"
            {...bound("resamples")}
          />
          <Field label="Seed" type="number" placeholder="1" {...bound("seed")} />
        </Form>
      </Disclosure>
    </>
  );
}

interface RanksProps {
  readonly found: Found;
  readonly comparison: Comparison;
  readonly k: number;
  readonly about: Facts;
}

function Ranks({ found, comparison: { question, titleOf }, k, about }: RanksProps): ReactNode {
  const { hypotheses, resamples, visitors, decisiveVisitors, influentialVisitors } = found;
  const [best] = hypotheses;
  const subject = `at K = ${count(k)} on ${question.title}`;
  const ranks = {
    caption: `Ranks in ${counted(resamples, "resample")} of the visitors ${subject}.`,
    columns: [
      ...titled("Hypothesis", "Rank"),
      { title: "% at that rank", digits: 1 },
      { title: "% first", digits: 1 },
    ],
    rows: hypotheses.map(({ hypothesis, rank, rankShares }) => [
      titleOf(hypothesis),
      rank,
      100 * rankShares[rank - 1],
      100 * rankShares[0],
    ]),
  };
  const influences = {
    caption: `The visitors on whom the best hypothesis depends most ${subject}.`,
    columns: [
      ...titled("Visitor", "Transitions", "Best without them"),
      { title: "Log Bayes factor without them", digits: 1 },
    ],
    rows: influentialVisitors.map(({ user, visitor, transitions, bestWithout, leadWithout }) => [
      user?.name ?? (visitor === null ? "Unknown visitors" : `Anonymous visitor ${visitor}`),
      transitions,
      titleOf(bestWithout),
      leadWithout,
    ]),
  };
  return (
    <>
      <p className="answer">
        <strong>{titleOf(best.hypothesis)}</strong> is first in{" "}
        {count(Math.round(resamples * best.rankShares[0]))} of {counted(resamples, "resample")} of
        the {count(visitors)} visitors.{" "}
        {decisiveVisitors === 0
          ? "Leaving out any one visitor leaves it first."
          : `For ${count(decisiveVisitors)} of them, leaving out that one visitor makes another hypothesis best.`}
      </p>
      <DataTable
        name="stability"
        about={{ ...about, Resamples: resamples }}
        table={ranks}
        show={(row, column) =>
          column === 0 ? (
            <WithBar value={hypotheses[row].rankShares[0]} most={1}>
              {ranks.rows[row][0]}
            </WithBar>
          ) : undefined
        }
      />
      <DataTable name="influential visitors" about={about} table={influences} />
    </>
  );
}

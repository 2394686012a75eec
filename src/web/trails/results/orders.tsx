import type { ReactNode } from "react";
import { OrdersDocument, type OrdersQuery } from "../../../generated/web/operations.ts";
import { useData } from "../../api/use-data.ts";
import { Select } from "../../controls/select.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Figure } from "../../parts/figure.tsx";
import { Results } from "../../parts/results.tsx";
import { boundTo, useAddress } from "../../state/address.tsx";
import type { Question } from "../question.ts";

type Found = NonNullable<OrdersQuery["dataset"]>["trails"];

const HIGHEST_ORDERS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];

/** How many earlier pages matter for the next one. It depends on no hypothesis. */
export function Orders({ question }: { question: Question }): ReactNode {
  const address = useAddress();
  const upTo = address.number("upTo") ?? 3;
  const loading = useData(OrdersDocument, { ...question.variables, upTo });
  return (
    <>
      <div className="fields">
        <Select
          label="Highest order"
          options={HIGHEST_ORDERS.map((value) => ({ value, label: value }))}
          {...boundTo(address, "upTo")}
          value={String(upTo)}
        />
      </div>
      <Results of={loading} waiting="Fitting the chains…">
        {({ dataset }) => dataset && <Chains found={dataset.trails} question={question} />}
      </Results>
    </>
  );
}

function Chains({
  found: { orders, orderChart },
  question,
}: {
  found: Found;
  question: Question;
}): ReactNode {
  const [byEvidence] = orders.toSorted((left, right) => right.logEvidence - left.logEvidence);
  const [byAic] = orders.toSorted((left, right) => left.aic - right.aic);
  const table = {
    caption: `The order of the chain on ${question.title}.`,
    columns: [
      { title: "Order" },
      { title: "Log evidence", digits: 1, best: "highest" as const },
      { title: "AIC", digits: 0, best: "lowest" as const },
      { title: "Log likelihood", digits: 1 },
    ],
    rows: orders.map(({ order, logEvidence, aic, logLikelihood }) => [
      order,
      logEvidence,
      aic,
      logLikelihood,
    ]),
    notes: [
      "A chain of order n remembers n pages (Singer et al. 2014). The likelihood can only rise with n; evidence and AIC say whether there is enough data to justify it.",
    ],
  };
  return (
    <>
      <p className="answer">
        The evidence favours <strong>order {byEvidence.order}</strong>, in which the next page
        depends on {memoryOf(byEvidence.order)}. AIC{" "}
        {byAic === byEvidence ? "agrees" : `favours order ${byAic.order}`}.
      </p>
      {byEvidence.order === 0 && (
        <p>
          With many pages, that can also mean that there are too few transitions to show a memory.
        </p>
      )}
      <Figure name="order" about={question.about} description={table.caption} svg={orderChart} />
      <DataTable name="order" about={question.about} table={table} />
    </>
  );
}

function memoryOf(order: number): string {
  return ["no page before it", "the current page alone"].at(order) ?? `the last ${order} pages`;
}

import type { ReactNode } from "react";
import { OrdersDocument, type OrdersQuery } from "../../../generated/web/operations.ts";
import type { LineChart } from "../../../reports/line-chart.ts";
import { useData } from "../../api/use-data.ts";
import { Select } from "../../controls/select.tsx";
import { Chart } from "../../parts/chart.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { Results } from "../../parts/results.tsx";
import { boundTo, useAddress } from "../../state/address.tsx";
import type { Question } from "../question.ts";

type Found = NonNullable<OrdersQuery["dataset"]>["trails"]["orders"];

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
        {({ dataset }) => dataset && <Chains orders={dataset.trails.orders} question={question} />}
      </Results>
    </>
  );
}

function Chains({ orders, question }: { orders: Found; question: Question }): ReactNode {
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
      <Chart name="order" about={question.about} chart={chartOf(orders, question)} />
      <DataTable name="order" about={question.about} table={table} />
    </>
  );
}

function chartOf(orders: Found, question: Question): LineChart {
  return {
    title: `Order of the chain on ${question.title}`,
    x: { label: "Order: the pages remembered", isWhole: true },
    y: { label: "Natural logarithm" },
    series: [
      { name: "Log evidence", points: orders.map((one) => [one.order, one.logEvidence]) },
      { name: "Log likelihood", points: orders.map((one) => [one.order, one.logLikelihood]) },
    ],
  };
}

function memoryOf(order: number): string {
  return ["no page before it", "the current page alone"].at(order) ?? `the last ${order} pages`;
}

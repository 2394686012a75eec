import { Fragment, type ReactNode } from "react";
import { MixtureDocument, type MixtureQuery } from "../../../generated/web/operations.ts";
import { useAction } from "../../api/use-action.ts";
import { useData } from "../../api/use-data.ts";
import { Disclosure } from "../../controls/disclosure.tsx";
import { Field } from "../../controls/field.tsx";
import { Form } from "../../controls/form.tsx";
import { WithBar } from "../../parts/bar.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import type { Facts } from "../../parts/provenance.ts";
import { Results } from "../../parts/results.tsx";
import { Problem } from "../../parts/states.tsx";
import { count, counted } from "../../parts/view.ts";
import { useAddress } from "../../state/address.tsx";
import type { Comparison } from "../use-comparison.ts";
import { useDraftFields } from "../use-draft-fields.ts";
import { useConcentration } from "./concentration.tsx";

type Found = NonNullable<MixtureQuery["dataset"]>["compareHypotheses"]["mixture"];

/** A lighter part stands in the table, but not in the sentence. */
const LEAST_NAMED_WEIGHT = 0.05;

interface MixtureProps {
  readonly comparison: Comparison;
  readonly add: (expression: string) => Promise<void>;
}

/** The blend of the hypotheses that explains the transitions best. */
export function Mixture({ comparison, add }: MixtureProps): ReactNode {
  const { question, expressions, concentrations } = comparison;
  const address = useAddress();
  const { k, select } = useConcentration(comparison, Math.max(...concentrations), "mixtureK");
  const { bound, apply } = useDraftFields(["heldOutPercent", "seed"]);
  const [percent, seed] = [address.number("heldOutPercent"), address.number("seed")];
  const loading = useData(MixtureDocument, {
    ...question.variables,
    // A hypothesis with groups cannot be part of a mixture.
    hypotheses: expressions.filter((expression) => !/^\s*if\s*\(/.test(expression)),
    concentration: k,
    heldOutShare: percent && percent / 100,
    seed,
  });
  const about = { ...question.about, K: k, Seed: seed };
  return (
    <>
      {select}
      <Results of={loading} waiting="Fitting the weights…">
        {({ dataset }) =>
          dataset && (
            <Weights
              found={dataset.compareHypotheses.mixture}
              comparison={comparison}
              add={add}
              k={k}
              about={about}
            />
          )
        }
      </Results>
      <Disclosure title="Held-out visitors and seed">
        <Form action="Apply" onSubmit={apply}>
          <Field
            label="% held out"
            type="number"
            min={1}
            max={99}
            placeholder="50"
            {...bound("heldOutPercent")}
          />
          <Field label="Seed" type="number" placeholder="1" {...bound("seed")} />
        </Form>
      </Disclosure>
    </>
  );
}

function Weights({
  found,
  comparison,
  add,
  k,
  about,
}: MixtureProps & { found: Found; k: number; about: Facts }): ReactNode {
  const { question, expressions, titleOf } = comparison;
  const { expression, fitted, heldOut, heldOutLogEvidence } = found;
  const adding = useAction(() => add(expression));
  const parts = found.components.toSorted((left, right) => right.weight - left.weight);
  const named = parts.filter(({ weight }, index) => index === 0 || weight >= LEAST_NAMED_WEIGHT);
  const table = {
    caption: `The best mixture at K = ${count(k)} on ${question.title}.`,
    columns: [
      { title: "Hypothesis" },
      { title: "Weight", digits: 3 },
      { title: "Held-out log evidence", digits: 1, best: "highest" as const },
    ],
    rows: [
      ...parts.map((part) => [titleOf(part.hypothesis), part.weight, part.heldOutLogEvidence]),
      ["The mixture", null, heldOutLogEvidence],
    ],
    notes: [
      `Fitted on ${counted(fitted.visitors, "visitor")} and scored on ${count(heldOut.visitors)} others. Similar hypotheses can trade weight.`,
    ],
  };
  return (
    <>
      <p className="answer">
        The best blend is mostly{" "}
        {named.map(({ hypothesis, weight }, index) => (
          <Fragment key={hypothesis}>
            {index > 0 && " + "}
            <strong>{titleOf(hypothesis)}</strong> ({Math.round(100 * weight)}&nbsp;%)
          </Fragment>
        ))}
        . {gainOf(found)}
      </p>
      <DataTable
        name="mixture"
        about={about}
        table={table}
        show={(row, column) =>
          column === 0 && row < parts.length ? (
            <WithBar value={parts[row].weight} most={1}>
              {table.rows[row][0]}
            </WithBar>
          ) : undefined
        }
      />
      {!expressions.includes(expression) && (
        <Form
          className="stack"
          action="Add it to the hypotheses"
          onSubmit={adding.start}
          isBusy={adding.isBusy}
        >
          <p className="note">
            <code>{expression}</code> was fitted on some of these visitors, which flatters it among
            the others.
          </p>
        </Form>
      )}
      <Problem failure={adding.failure} />
    </>
  );
}

function gainOf({ overBestComponent: { logBayesFactor, label } }: Found): string {
  return logBayesFactor > 0
    ? `On other visitors, the evidence for it against the best single hypothesis is ${label}.`
    : "On other visitors, it does no better than the best single hypothesis.";
}

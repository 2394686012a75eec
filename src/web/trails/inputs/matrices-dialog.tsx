import { useState, type ReactNode } from "react";
import { DeleteMatrixDocument, type SiteFragment } from "../../../generated/web/operations.ts";
import { refresh, run } from "../../api/client.ts";
import { useAction } from "../../api/use-action.ts";
import { Check, toggled } from "../../controls/checks.tsx";
import { Dialog } from "../../controls/dialog.tsx";
import { ignoreSecondClick } from "../../controls/form.tsx";
import { Problem } from "../../parts/states.tsx";
import { count, counted, type ViewProps } from "../../parts/view.ts";
import { To } from "../../state/address.tsx";
import type { Hypotheses } from "../use-hypotheses.ts";

type Matrix = SiteFragment["matrices"]["nodes"][number];

interface MatricesProps extends ViewProps {
  readonly matrices: readonly Matrix[];
  readonly hypotheses: Hypotheses;
}

export function MatricesDialog({ matrices, ...props }: MatricesProps): ReactNode {
  return (
    <Dialog opener="Matrices…" title="Imported matrices">
      <p>
        A table with the columns <code>source</code>, <code>target</code> and optionally{" "}
        <code>weight</code> is a hypothesis.{" "}
        <To place={{ view: "import", into: props.dataset.name }}>Import one</To> into{" "}
        {props.dataset.name}.
      </p>
      {matrices.map((matrix) => (
        <MatrixEntry key={matrix.name} matrix={matrix} {...props} />
      ))}
    </Dialog>
  );
}

function MatrixEntry({
  matrix,
  dataset,
  hypotheses,
}: Omit<MatricesProps, "matrices"> & { matrix: Matrix }): ReactNode {
  const { name, hypothesis } = matrix;
  const expressions = hypotheses.listed.map(({ expression }) => expression);
  const [isAsked, setIsAsked] = useState(false);
  const deleting = useAction(async () => {
    await run("mutation", DeleteMatrixDocument, { dataset: dataset.name, name });
    refresh();
  });
  return (
    <section className="matrix" aria-label={name}>
      <Check
        label={`Compare ${name}`}
        hint={describe(matrix)}
        isChecked={expressions.includes(hypothesis)}
        onChange={() => hypotheses.change(toggled(expressions, hypothesis))}
      />
      <button
        type="button"
        className="small"
        onClickCapture={ignoreSecondClick}
        onClick={() => (isAsked ? deleting.start() : setIsAsked(true))}
      >
        {isAsked ? "Delete for good" : "Delete…"}
      </button>
      <Problem failure={deleting.failure} />
    </section>
  );
}

function describe({ cells, cellsWithoutState, pagesWithoutState }: Matrix): string {
  const size = `${counted(cells, "cell")}.`;
  if (cellsWithoutState === 0) return size;
  return `${size} Left out: ${count(cellsWithoutState)} with a page that is in no transition, such as ${pagesWithoutState.join(", ")}.`;
}

import { useState, type ReactNode } from "react";
import type { SiteFragment } from "../../../generated/web/operations.ts";
import { useAction } from "../../api/use-action.ts";
import { Dialog } from "../../controls/dialog.tsx";
import { Field } from "../../controls/field.tsx";
import { Form } from "../../controls/form.tsx";
import type { Option } from "../../controls/option.ts";
import { Select } from "../../controls/select.tsx";
import { Problem } from "../../parts/states.tsx";
import type { Hypotheses } from "../use-hypotheses.ts";

interface GroupsProps {
  readonly site: SiteFragment;
  readonly hypotheses: Hypotheses;
}

/** Writes an `if` expression from a condition and two hypotheses. */
export function GroupsDialog(props: GroupsProps): ReactNode {
  return (
    <Dialog opener="Groups…" title="A hypothesis for each group">
      {(close) => <GroupsForm {...props} close={close} />}
    </Dialog>
  );
}

function GroupsForm({ site, hypotheses, close }: GroupsProps & { close: () => void }): ReactNode {
  const usable = [...site.suggestedHypotheses.nodes, ...hypotheses.listed].filter(
    ({ obstacle }) => !obstacle,
  );
  const options = Array.from(
    new Map(usable.map((one) => [one.expression, one])).values(),
    (one) => ({
      value: one.expression,
      label: one.title,
      hint: one.explanation,
      group: one.family,
    }),
  );
  const conditions = conditionsOn(site);
  const [condition, setCondition] = useState(conditions[0].value);
  const [ifMet, setIfMet] = useState(options.at(-1)?.value);
  const [otherwise, setOtherwise] = useState(options.at(0)?.value);
  const expression = `if(${condition}, ${ifMet}, ${otherwise})`;
  const adding = useAction(() => hypotheses.add(expression).then(close));
  return (
    <>
      <Form className="stack" action="Add" onSubmit={adding.start} isBusy={adding.isBusy}>
        <p>
          Visitors may behave differently early in a trail, or by who they are (Becker et al. 2017).
        </p>
        <Select
          label="Group"
          options={conditions}
          value={condition}
          onChange={setCondition}
          placeholder="As written below"
        />
        <Field
          label="Its condition"
          hint="On the step, a subset or an attribute of the visitor, such as step<=3 or age>=30."
          value={condition}
          onChange={setCondition}
          required
        />
        <Select
          label="In the group, visitors follow"
          options={options}
          value={ifMet}
          onChange={setIfMet}
        />
        <Select
          label="Elsewhere, they follow"
          options={options}
          value={otherwise}
          onChange={setOtherwise}
        />
        <p className="note">
          Dividing the transitions changes the evidence by itself. To see by how much, also add the
          same group with one hypothesis on both sides.
        </p>
        <code>{expression}</code>
      </Form>
      <Problem failure={adding.failure} />
    </>
  );
}

function conditionsOn({ subsets, visitorAttributes }: SiteFragment): Option[] {
  const group = "Step in the trail";
  return [
    { value: "step=1", label: "The first transition", group },
    { value: "step<=2", label: "The first two transitions", group },
    ...subsets.nodes
      .filter(({ subset, obstacle }) => subset !== "OVERALL" && !obstacle)
      .map(({ subset, title, family }) => ({
        value: subset.toLowerCase(),
        label: title,
        group: family,
      })),
    ...visitorAttributes.nodes.flatMap(({ name, examples }) =>
      examples.map((value) => ({
        value: `${quoted(name)}=${quoted(value)}`,
        label: `${name} is ${value}`,
        group: `The visitor's ${name}`,
      })),
    ),
  ];
}

function quoted(name: string): string {
  return /^\p{L}+$/u.test(name) && name !== "step" ? name : `"${name}"`;
}

import type { ReactNode } from "react";
import type { RecommenderFragment } from "../../generated/web/operations.ts";
import { Checks } from "../controls/checks.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { Field } from "../controls/field.tsx";
import { Panel } from "../parts/panel.tsx";
import { useAddress } from "../state/address.tsx";
import { liveSettingsOf, type Choice, type Setting } from "./use-choices.ts";

/** The decay may be up to 10, but all that is of use lies below this. */
const END_OF_SLIDERS = 2;

const MIN_PROBABILITY: Setting = {
  name: "minProbability",
  title: "Least probability",
  explanation: "Leaves out less likely tags, where an algorithm has probabilities.",
  default: 0,
  max: 1,
};

interface AlgorithmsProps {
  readonly algorithms: readonly RecommenderFragment[];
  readonly choices: readonly Choice[];
  readonly hasTimes: boolean;
}

export function AlgorithmsPanel({ algorithms, choices, hasTimes }: AlgorithmsProps): ReactNode {
  const address = useAddress();
  const chosen = choices.map(({ algorithm }) => algorithm);
  const settings = new Map(
    chosen.flatMap(liveSettingsOf).map((setting) => [setting.name, setting]),
  );
  if (chosen.some(({ hasProbabilities }) => hasProbabilities))
    settings.set(MIN_PROBABILITY.name, MIN_PROBABILITY);
  const options = algorithms.map(({ name, title, summary, familyTitle, needsTimes }) => {
    const isRuledOut = needsTimes && !hasTimes;
    return {
      value: name,
      label: title,
      hint: isRuledOut ? "Needs every post to have a time." : summary,
      group: familyTitle,
      isDisabled: isRuledOut && !chosen.some((algorithm) => algorithm.name === name),
    };
  });
  return (
    <Panel title="Algorithms">
      <Dialog opener="Choose algorithms…" title="Algorithms" isWide>
        <Checks
          legend="Tick those to compare."
          options={options}
          chosen={chosen.map(({ name }) => name)}
          onChange={(algorithm) => address.change({ algorithm }, { replace: true })}
        />
      </Dialog>
      {[...settings.values()].map(({ name, title, explanation, max, default: usual }) => {
        const value = address.number(name) ?? usual;
        return (
          <Field
            key={name}
            label={`${title} = ${value.toFixed(2)}`}
            hint={explanation}
            type="range"
            min={0}
            max={Math.min(max, Math.max(END_OF_SLIDERS, value))}
            step={0.05}
            value={value}
            onChange={(text) => address.change({ [name]: text }, { replace: true })}
          />
        );
      })}
    </Panel>
  );
}

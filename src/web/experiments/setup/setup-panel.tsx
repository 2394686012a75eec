import type { ReactNode } from "react";
import {
  RunExperimentDocument,
  type RunExperimentMutation,
} from "../../../generated/web/operations.ts";
import { Checks } from "../../controls/checks.tsx";
import { Disclosure } from "../../controls/disclosure.tsx";
import { Form } from "../../controls/form.tsx";
import { startJob } from "../../jobs/job-store.ts";
import type { Job } from "../../jobs/use-job.ts";
import { Panel } from "../../parts/panel.tsx";
import { Problem } from "../../parts/states.tsx";
import { counted, titleOf, type ViewProps } from "../../parts/view.ts";
import { useAddress } from "../../state/address.tsx";
import { Preview } from "./preview.tsx";
import { ProtocolFields } from "./protocol-fields.tsx";
import { RecommenderList } from "./recommender-list.tsx";
import { experimentOf, placeOfPlan, tuningMistake, type Choices } from "./setup.ts";
import { TuningFields } from "./tuning-fields.tsx";

interface SetupProps extends ViewProps {
  readonly choices: Choices;
  readonly job: Job<RunExperimentMutation, undefined>;
}

export function SetupPanel({ dataset, choices, job }: SetupProps): ReactNode {
  const address = useAddress();
  const others = choices.datasets.filter(
    ({ name, statistics }) => name !== dataset.name && statistics.posts > 0,
  );
  const also =
    address.list("also")?.filter((name) => others.some((one) => one.name === name)) ?? [];
  const experiment = experimentOf(address, choices);
  const mistake = tuningMistake(address, choices);
  const variables = { datasets: [dataset.name, ...also], ...experiment };

  function start(): void {
    job.start({
      title: `Experiment on ${variables.datasets.join(", ")}`,
      place: { view: "experiments", dataset: dataset.name },
      input: undefined,
      send: () => (mistake ? Promise.reject(mistake) : startJob(RunExperimentDocument, variables)),
    });
  }

  return (
    <Panel title="New experiment" behind={{ query: RunExperimentDocument, variables }}>
      <Presets choices={choices} />
      <Form className="stack setup" action="Run" onSubmit={start} isBusy={job.isUnderWay}>
        <RecommenderList algorithms={choices.algorithms} />
        <ProtocolFields />
        <TuningFields choices={choices} />
        {others.length > 0 && (
          <Disclosure
            title={also.length > 0 ? `More data sets: ${also.join(", ")}` : "More data sets"}
          >
            <Checks
              legend="Run the same experiment on"
              options={others.map((other) => ({
                value: other.name,
                label: titleOf(other),
                hint: counted(other.statistics.posts, "post"),
              }))}
              chosen={also}
              onChange={(also) => address.change({ also }, { replace: true })}
            />
          </Disclosure>
        )}
        {mistake ? (
          <Problem failure={mistake} />
        ) : (
          <Preview variables={{ dataset: dataset.name, ...experiment }} />
        )}
      </Form>
    </Panel>
  );
}

/** Each fills in the form, which can then be changed. */
function Presets({ choices: { metrics, paper } }: { choices: Choices }): ReactNode {
  const address = useAddress();
  const presets = [
    {
      title: "Quick comparison",
      hint: "Five of the faster algorithms",
      place: placeOfPlan(metrics),
    },
    {
      title: "The paper's study",
      hint: `${paper.recommenders.length} algorithms, as in Kowald (2015)`,
      place: placeOfPlan(metrics, paper),
    },
  ];
  return (
    <div className="presets" role="group" aria-label="Presets">
      {presets.map(({ title, hint, place }) => (
        <button
          key={title}
          type="button"
          aria-pressed={Object.entries(place).every(
            ([name, value]) => String(address.list(name)) === String(value),
          )}
          onClick={() => address.change(place)}
        >
          {title} <small>{hint}</small>
        </button>
      ))}
    </div>
  );
}

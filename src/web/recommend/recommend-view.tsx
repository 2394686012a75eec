import type { ReactNode } from "react";
import { AlgorithmsDocument, type RecommenderInput } from "../../generated/web/operations.ts";
import { useAddress } from "../state/address.tsx";
import { useData } from "../api/use-data.ts";
import { Checks, Field } from "../parts/form.tsx";
import { Panel } from "../parts/panel.tsx";
import { Empty, Problem } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";
import { RecommendationsPanel } from "./recommendations-panel.tsx";
import { RequestForm } from "./request-form.tsx";
import { SavePostPanel } from "./save-post-panel.tsx";

const FIRST_SHOWN = ["MP_UR", "BLL_C", "THREE_LT_MPR"];
const SLIDERS = [
  { name: "beta", label: "β, the weight of own habits against imitation", max: 1 },
  { name: "decay", label: "Decay d of older tag uses", max: 2 },
];

export function RecommendView({ dataset }: ViewProps): ReactNode {
  const address = useAddress();
  const { data, failure } = useData(AlgorithmsDocument, {});
  const algorithms = data?.algorithms ?? [];
  const request = {
    user: address.get("user"),
    resource: address.get("resource"),
    title: address.get("title"),
  };
  const { user, resource, title } = request;
  const named = address.list("algorithm") ?? [];
  const chosen =
    named.length > 0 ? named : title ? ["BLL_C", "CONTENT", "BLL_AC_MPR_CONTENT"] : FIRST_SHOWN;
  const valueOf = (slider: string): number => Number(address.get(slider) ?? 0.5);

  return (
    <>
      <Panel title="Who tags what">
        <RequestForm
          key={JSON.stringify(request)}
          dataset={dataset}
          request={request}
          onSubmit={address.change}
        />
        <Checks
          legend="Algorithms"
          values={algorithms.map(({ name }) => name)}
          chosen={chosen}
          onChange={(algorithm) => address.change({ algorithm })}
        />
        <div className="fields">
          {SLIDERS.map(({ name, label, max }) => (
            <Field
              key={name}
              label={`${label}: ${valueOf(name).toFixed(2)}`}
              type="range"
              min={0}
              max={max}
              step={0.05}
              value={valueOf(name)}
              onChange={({ target }) => address.change({ [name]: target.value }, { replace: true })}
            />
          ))}
        </div>
        <Problem failure={failure} />
      </Panel>
      {user || resource || title ? (
        <div className="columns narrow">
          {algorithms
            .filter(({ name }) => chosen.includes(name))
            .map(({ name, isTrained, settings }) => {
              const given = SLIDERS.filter((slider) =>
                settings.some((setting) => setting.name === slider.name),
              );
              const recommender: RecommenderInput = {
                algorithm: name,
                ...Object.fromEntries(given.map(({ name }) => [name, valueOf(name)])),
              };
              return (
                <RecommendationsPanel
                  key={name}
                  isTrained={isTrained}
                  variables={{ dataset: dataset.name, ...request, recommender }}
                />
              );
            })}
        </div>
      ) : (
        <Empty>
          Pick a user and a resource, or type a title, to see what each algorithm suggests.
        </Empty>
      )}
      {user && resource && (
        <SavePostPanel
          key={`${user} ${resource}`}
          dataset={dataset}
          post={{ user, resource, title }}
        />
      )}
    </>
  );
}

import { useEffect, type ReactNode } from "react";
import { DatasetsDocument } from "../generated/web/operations.ts";
import { To, useAddress } from "./address.tsx";
import { authorization, signOut } from "./api/client.ts";
import { useData } from "./api/use-data.ts";
import { BrowseView } from "./browse/browse-view.tsx";
import { DatasetsView } from "./datasets/datasets-view.tsx";
import { ExperimentsView } from "./experiments/experiments-view.tsx";
import { Problem, Waiting } from "./parts/states.tsx";
import { RecommendView } from "./recommend/recommend-view.tsx";
import { TrailsView } from "./trails/trails-view.tsx";

const VIEWS = [
  { name: "datasets", title: "Data sets", View: undefined },
  { name: "browse", title: "Browse", View: BrowseView },
  { name: "recommend", title: "Recommend", View: RecommendView },
  { name: "experiments", title: "Experiments", View: ExperimentsView },
  { name: "trails", title: "Trails", View: TrailsView },
];

export function App(): ReactNode {
  const address = useAddress();
  const { data, failure } = useData(DatasetsDocument, {});
  const view = VIEWS.find(({ name }) => name === address.get("view")) ?? VIEWS[0];
  const named = address.get("dataset");
  const dataset = data?.datasets.find(({ name }) => name === (named ?? name));

  useEffect(() => {
    document.title = [view.title, dataset?.name, "Folkscope"].filter(Boolean).join(" · ");
    // A shared address has to name its data set.
    if (dataset && !named) address.change({ dataset: dataset.name }, { replace: true });
  });

  return (
    <>
      <header>
        <strong>Folkscope</strong>
        <nav aria-label="Views">
          {VIEWS.map(({ name, title }) => (
            <To
              key={name}
              place={{ view: name }}
              aria-current={name === view.name ? "page" : undefined}
            >
              {title}
            </To>
          ))}
        </nav>
        {dataset?.simulated && <span className="badge">Simulated</span>}
        {data && data.datasets.length > 0 && (
          <select
            aria-label="Data set"
            value={dataset?.name ?? ""}
            onChange={({ target }) => address.go({ dataset: target.value, view: view.name })}
          >
            {!dataset && <option value="">Choose a data set</option>}
            {data.datasets.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        )}
        {"authorization" in authorization() && (
          <button type="button" onClick={signOut}>
            Sign out
          </button>
        )}
      </header>
      <main>
        <h1 className="unseen">{view.title}</h1>
        {failure ? (
          <Problem failure={failure} />
        ) : !data ? (
          <Waiting />
        ) : !view.View ? (
          <DatasetsView dataset={dataset} names={data.datasets.map(({ name }) => name)} />
        ) : dataset ? (
          <view.View key={dataset.name} dataset={dataset} />
        ) : (
          <p>
            {named ? `There is no data set "${named}".` : "There is no data yet."}{" "}
            <To place={{ view: "datasets", dataset: null }}>Import a file</To> to begin.
          </p>
        )}
      </main>
    </>
  );
}

import { Suspense, useEffect, type ReactNode } from "react";
import { DatasetsDocument } from "../../generated/web/operations.ts";
import { Scopes } from "../api/scopes.ts";
import { signOut, useSession } from "../api/session.ts";
import { useData } from "../api/use-data.ts";
import { JobsElsewhere } from "../jobs/jobs-elsewhere.tsx";
import { NeedsScope } from "../parts/needs-scope.tsx";
import { ShownDatasets } from "../parts/provenance.ts";
import { Empty, Notice, Problem, Waiting } from "../parts/states.tsx";
import { To, useAddress } from "../state/address.tsx";
import { useRememberedPlace } from "../state/last-places.ts";
import { Header } from "./header.tsx";
import { ViewBoundary } from "./view-boundary.tsx";
import { IMPORT, VIEWS } from "./views.ts";

/** Another token starts it anew, so that nothing stays on screen which only the earlier one may see. */
export function App(): ReactNode {
  return <Frame key={useSession(({ token }) => token)} />;
}

function Frame(): ReactNode {
  const address = useAddress();
  const { token, notice } = useSession();
  const { data, failure, isLoading } = useData(DatasetsDocument, {});
  const datasets = data?.datasets ?? [];
  const named = address.get("dataset");
  const dataset = named ? datasets.find(({ name }) => name === named) : datasets.at(0);
  const asked = address.get("view") ?? (data && datasets.length === 0 ? IMPORT.name : undefined);
  const view = VIEWS.find(({ name }) => name === asked) ?? VIEWS[0];
  const { name, title, purpose } = asked === IMPORT.name ? IMPORT : view;
  // A shared address has to name its view and its data set, and so has one that is remembered.
  const isComplete = name === address.get("view") && (named ?? dataset?.name) === named;

  useRememberedPlace();
  useEffect(() => {
    document.title = [title, dataset?.name, "Folkscope"].filter(Boolean).join(" · ");
    if (data && !isComplete)
      address.change({ view: name, dataset: named ?? dataset?.name }, { replace: true });
    // A token that has been withdrawn would lock out even a reader who needs none.
    if (token && failure?.code === "UNAUTHENTICATED")
      signOut("The server no longer knows this browser's token, so you have been signed out.");
  });

  function content(): ReactNode {
    if (!data || !isComplete) return !failure && <Waiting />;
    if (name === IMPORT.name) return <IMPORT.Content datasets={datasets} />;
    if (view.research && !data.scopes.includes("RESEARCH"))
      return <NeedsScope scope="RESEARCH" action={view.research} />;
    if (dataset)
      return (
        <ShownDatasets.Provider key={dataset.name} value={[dataset]}>
          <view.Content dataset={dataset} />
        </ShownDatasets.Provider>
      );
    if (isLoading) return <Waiting />;
    return (
      <Empty>
        {named ? `There is no data set "${named}".` : "There is no data yet."}{" "}
        <To place={{ view: IMPORT.name, dataset: null }}>Import a file</To> to begin.
      </Empty>
    );
  }

  return (
    <>
      <Header view={name} dataset={dataset} datasets={datasets} />
      <main tabIndex={-1}>
        <div className="subject">
          <h1>{title}</h1>
          <p className="quiet">{purpose}</p>
          <JobsElsewhere />
        </div>
        {notice && <Notice tone="warning">{notice}</Notice>}
        <Problem failure={failure} />
        <ViewBoundary key={name}>
          <Scopes.Provider value={data?.scopes ?? []}>
            <Suspense fallback={<Waiting />}>{content()}</Suspense>
          </Scopes.Provider>
        </ViewBoundary>
      </main>
    </>
  );
}

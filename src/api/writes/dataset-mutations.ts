import { FolkscopeError } from "../../basics/errors.ts";
import { coreSurvivors } from "../../compute/tasks/core-survivors.ts";
import { runTask } from "../../compute/task.ts";
import { protocolOf } from "../../evaluation/protocol.ts";
import { plainHost, Site } from "../../formats/navigation/site.ts";
import type {
  MutationCreateDatasetArgs,
  MutationDeriveDatasetArgs,
  MutationRecordRequestsArgs,
} from "../../generated/graphql/index.ts";
import { checkOptions } from "../../importing/check-options.ts";
import { changeDataset, type DatasetChange } from "../../store/change-dataset.ts";
import { routesOf } from "../../store/dataset-routes.ts";
import { datasetNamed, type Dataset } from "../../store/datasets.ts";
import { deriveDataset, type Derivation } from "../../store/deriving/derive-dataset.ts";
import { writeRecords } from "../../store/editing/write-records.ts";
import type { Context } from "../context.ts";
import { givenProtocol } from "../evaluation/arguments.ts";
import { cleanedList, requestRecord } from "./clean-input.ts";

const MAX_REQUESTS = 10_000;

export function createDataset(
  { database }: Context,
  { name, site, routes }: MutationCreateDatasetArgs,
): Promise<Dataset> {
  checkOptions({ routes: routes ?? undefined });
  return changeDataset(database, name, "new", async (change) => {
    settleSite(change, site);
    if (routes) {
      change.dataset.routes = [...routes];
      change.noteChange();
    }
    return change.dataset;
  });
}

export async function derive(context: Context, args: MutationDeriveDatasetArgs): Promise<Dataset> {
  const { database, signal, progress } = context;
  const { core: p, sample } = protocolOf(givenProtocol({ core: args.core, sample: args.sample }));
  const derivation: Derivation = {
    filter: args.filter ?? undefined,
    requests: args.requests ?? undefined,
    sample: sample ?? undefined,
    findCore:
      p > 1
        ? ({ data }, isChosen) => runTask(context, coreSurvivors, { data, isChosen, p })
        : undefined,
  };
  const source = await datasetNamed(database.pool, args.dataset);
  return changeDataset(
    database,
    args.name,
    "new",
    async (change) => {
      await deriveDataset(change, source, derivation, (share) => {
        signal.throwIfAborted();
        progress("Copying", share);
      });
      return change.dataset;
    },
    signal,
  );
}

export function recordRequests(
  { database }: Context,
  args: MutationRecordRequestsArgs,
): Promise<number> {
  return changeDataset(database, args.dataset, "existing", async (change) => {
    settleSite(change, args.site);
    const host = change.dataset.site;
    const site = new Site(host ?? undefined, routesOf(change.dataset));
    const requests = cleanedList(
      "requests",
      args.requests,
      (request) => requestRecord(request, site, host),
      MAX_REQUESTS,
    );
    await writeRecords(change, requests);
    return requests.length;
  });
}

function settleSite(change: DatasetChange, site: string | null | undefined): void {
  const { dataset } = change;
  if (site == null || plainHost(site) === dataset.site) return;
  checkOptions({ site });
  if (dataset.site !== null) {
    const message = `"${dataset.name}" holds the requests of ${dataset.site}, not of ${plainHost(site)}.`;
    throw new FolkscopeError("CONFLICT", message);
  }
  dataset.site = plainHost(site);
  change.noteChange();
}

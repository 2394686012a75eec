// From a request, or from the manifest of an earlier one, to the plan of a report.
import { assertInputObjectType, coerceInputValue, type GraphQLSchema } from "graphql";
import { refuse, refuseUnless } from "../../basics/refuse.ts";
import { checkChoices, type Optional } from "../../compute/trails/comparison.ts";
import { trailsFingerprintTask } from "../../compute/trails/index-tasks.ts";
import { REPORT_DEFAULTS, type ReportPlan } from "../../compute/trails/report.ts";
import type { TrailData } from "../../compute/trails/trail-data.ts";
import type { TrailReportInput } from "../../generated/graphql/index.ts";
import { requireSameData, VERSION, type Manifest } from "../../reports/manifest.ts";
import type { Dataset } from "../../store/datasets.ts";
import { checkOrder } from "../../trails/chain-orders.ts";
import { TRAIL_SUBSETS, type TrailSubset } from "../../trails/subsets.ts";
import type { Context } from "../context.ts";
import { filterOf, openTrails } from "./arguments.ts";

/** A plan, with the input that would ask for it again. Its manifest records that input. */
export interface RecordedPlan extends ReportPlan {
  readonly input: TrailReportInput;
}

const MANIFEST_KIND = "trails";

export async function planReport(
  context: Context,
  dataset: Dataset,
  given: Optional<TrailReportInput>,
): Promise<RecordedPlan> {
  const data = await openTrails(context, dataset, given.settings);
  const subsets = [...new Set(given.subsets ?? defaultSubsets(data))];
  refuseUnless(subsets.length > 0, "Give at least one subset.");
  const { omissions, ...checked } = await checkChoices(data, given);
  const choices = {
    ...checked,
    subsets,
    analyses: given.analyses ?? [],
    ordersUpTo: given.ordersUpTo == null ? undefined : checkOrder(given.ordersUpTo),
    seed: given.seed ?? REPORT_DEFAULTS.seed,
  };
  const input = { ...choices, where: given.where, settings: data.appliedSettings };
  return {
    ...choices,
    data,
    omissions,
    where: given.where ? filterOf(given.where) : undefined,
    input,
  };
}

/** Every subset but `OVERALL` is defined by users, so it needs some. */
function defaultSubsets({ folksonomy }: TrailData): readonly TrailSubset[] {
  return folksonomy.users.size > 0 ? TRAIL_SUBSETS : ["OVERALL"];
}

export async function manifestText({ data, input }: RecordedPlan): Promise<string> {
  const manifest: Manifest<TrailReportInput> = {
    kind: MANIFEST_KIND,
    version: VERSION,
    dataset: data.dataset.name,
    isSimulated: data.dataset.simulated,
    fingerprint: await fingerprintOf(data),
    settings: input,
  };
  return `${JSON.stringify(manifest, undefined, 2)}\n`;
}

/** The plan that a manifest records. Its settings are checked as those of any request are. */
export async function planOfManifest(
  context: Context,
  dataset: Dataset,
  text: string,
  schema: GraphQLSchema,
): Promise<RecordedPlan> {
  const manifest = parseManifest(text);
  const type = assertInputObjectType(schema.getType("TrailReportInput"));
  const input = coerceInputValue(manifest.settings, type, (path, _value, error) =>
    refuseManifest(`${["settings", ...path].join(".")}: ${error.message}`),
  ) as TrailReportInput;
  const data = await openTrails(context, dataset, input.settings);
  requireSameData(manifest, dataset.name, await fingerprintOf(data));
  return planReport(context, dataset, input);
}

function parseManifest(text: string): Manifest {
  let manifest: Partial<Manifest> | null;
  try {
    manifest = JSON.parse(text) as Partial<Manifest> | null;
  } catch (error) {
    refuseManifest(`it is not JSON (${(error as Error).message}).`);
  }
  if (manifest?.kind === MANIFEST_KIND && manifest.settings) return manifest as Manifest;
  refuseManifest(`it needs "kind": "${MANIFEST_KIND}" and "settings".`);
}

async function fingerprintOf(data: TrailData): Promise<string> {
  const { snapshot, navigation } = data;
  return (await data.cached(trailsFingerprintTask, () => ({ snapshot, navigation }))).fingerprint;
}

function refuseManifest(problem: string): never {
  refuse(`This is no manifest of a trail report: ${problem}`);
}

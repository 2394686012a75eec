import { assertInputObjectType, coerceInputValue, type GraphQLSchema } from "graphql";
import { FolkscopeError } from "../../basics/errors.ts";
import { fingerprintTask } from "../../compute/trails/fingerprint-task.ts";
import type { ReportPlan } from "../../compute/trails/findings.ts";
import { checkQuestion } from "../../compute/trails/question.ts";
import type { Study } from "../../compute/trails/study.ts";
import type { TrailReportInput } from "../../generated/graphql/index.ts";
import { requireSameData, VERSION, type Manifest } from "../../reports/manifest.ts";
import type { Dataset } from "../../store/datasets.ts";
import { TRAIL_SUBSETS } from "../../trails/subsets.ts";
import type { Context } from "../context.ts";
import { filterOf, openStudy } from "./arguments.ts";

/** A checked request for a report or a comparison, with every default filled in. */
export interface Inquiry {
  readonly study: Study;
  readonly plan: ReportPlan;
  /** The same as an input, as its manifest records it. */
  readonly input: TrailReportInput;
}

const MANIFEST_KIND = "trails";

export async function inquire(
  context: Context,
  dataset: Dataset,
  given: TrailReportInput,
): Promise<Inquiry> {
  const study = await openStudy(context, dataset, given.settings);
  const subsets = [...new Set(given.subsets ?? TRAIL_SUBSETS)];
  if (subsets.length === 0) throw new FolkscopeError("BAD_USER_INPUT", "Give at least one subset.");
  const { omissions, ...question } = await checkQuestion(study, given);
  const choices = {
    ...question,
    subsets,
    analyses: given.analyses ?? [],
    seed: given.seed ?? 1,
  };
  const plan = { ...choices, omissions, where: given.where ? filterOf(given.where) : undefined };
  return { study, plan, input: { ...choices, where: given.where, settings: study.settings } };
}

export async function manifestText({ study, input }: Inquiry): Promise<string> {
  const manifest: Manifest<TrailReportInput> = {
    kind: MANIFEST_KIND,
    version: VERSION,
    dataset: study.dataset.name,
    isSimulated: study.dataset.simulated,
    fingerprint: await fingerprintOf(study),
    settings: input,
  };
  return `${JSON.stringify(manifest, undefined, 2)}\n`;
}

/** The inquiry that a manifest records. Its settings are checked as those of any request are. */
export async function inquireAgain(
  context: Context,
  dataset: Dataset,
  text: string,
  schema: GraphQLSchema,
): Promise<Inquiry> {
  const manifest = parseManifest(text);
  const type = assertInputObjectType(schema.getType("TrailReportInput"));
  const input = coerceInputValue(manifest.settings, type, (path, _value, error) =>
    refuse(`${["settings", ...path].join(".")}: ${error.message}`),
  ) as TrailReportInput;
  requireSameData(
    manifest,
    dataset.name,
    await fingerprintOf(await openStudy(context, dataset, input.settings)),
  );
  return inquire(context, dataset, input);
}

function parseManifest(text: string): Manifest {
  let manifest: Partial<Manifest> | null;
  try {
    manifest = JSON.parse(text) as Partial<Manifest> | null;
  } catch (error) {
    refuse(`it is not JSON (${(error as Error).message}).`);
  }
  if (manifest?.kind === MANIFEST_KIND && manifest.settings) return manifest as Manifest;
  refuse(`it needs "kind": "${MANIFEST_KIND}" and "settings".`);
}

async function fingerprintOf(study: Study): Promise<string> {
  const { snapshot, navigation } = study;
  return (await study.remember(fingerprintTask, () => ({ snapshot, navigation }))).fingerprint;
}

function refuse(problem: string): never {
  throw new FolkscopeError("BAD_USER_INPUT", `This is no manifest of a trail report: ${problem}`);
}

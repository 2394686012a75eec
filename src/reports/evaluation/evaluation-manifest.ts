import { refuse, refuseUnless } from "../../basics/refuse.ts";
import type { Outcome } from "../../evaluation/outcome.ts";
import { planOf, writtenOut, type GivenPlan, type Plan } from "../../evaluation/plan.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { Fingerprint, fingerprintOf } from "../fingerprint.ts";
import { VERSION, type Manifest } from "../manifest.ts";

export interface EvaluationManifest extends Manifest<GivenPlan> {
  /** A hash of each result's lists, by which a repeat knows that every digit is the same. */
  readonly results: readonly { readonly label: string; readonly lists: string }[];
}

/** The manifest of one plan on several data sets. */
interface ExperimentManifest extends Pick<EvaluationManifest, "kind" | "version" | "settings"> {
  readonly evaluations: readonly Omit<EvaluationManifest, "kind" | "version" | "settings">[];
}

export function evaluationManifest(outcome: Outcome, source: Folksonomy): EvaluationManifest {
  const tagNames = source.data.vocabulary.tags.texts;
  return {
    kind: "evaluation",
    version: VERSION,
    dataset: outcome.dataset,
    isSimulated: outcome.isSimulated,
    fingerprint: fingerprintOf(source),
    settings: writtenOut(outcome.plan),
    results: outcome.results.map(({ label, rankings }) => ({
      label,
      lists: new Fingerprint().ids(rankings.tags, tagNames).digest(),
    })),
  };
}

/** The text of one manifest for the evaluations of an experiment. */
export function writeManifest(all: readonly EvaluationManifest[]): string {
  const [{ version, settings }] = all;
  const evaluations = all.map(({ dataset, isSimulated, fingerprint, results }) => {
    return { dataset, isSimulated, fingerprint, results };
  });
  const joined: ExperimentManifest = { kind: "experiment", version, settings, evaluations };
  return `${JSON.stringify(all.length === 1 ? all[0] : joined, null, 2)}\n`;
}

/** A manifest that a user brings, with its settings checked like any others. */
export function readManifest(json: string): { plan: Plan; evaluations: EvaluationManifest[] } {
  try {
    const manifest = JSON.parse(json) as EvaluationManifest & ExperimentManifest;
    const { kind, version, settings } = manifest;
    refuseUnless(
      ["evaluation", "experiment"].includes(kind),
      `Its kind is ${JSON.stringify(kind)}.`,
    );
    const evaluations: ExperimentManifest["evaluations"] =
      kind === "experiment" ? manifest.evaluations : [manifest];
    refuseUnless(
      settings instanceof Object && evaluations?.length > 0 && evaluations.every(hasResults),
      "It lacks its settings or its results.",
    );
    // A manifest that names no rule for ties is from a release that knew only this one.
    const protocol = { ties: "IMPORT_ORDER" as const, ...settings.protocol };
    return {
      plan: planOf({ ...settings, protocol }),
      evaluations: evaluations.map((evaluation) => ({ ...evaluation, kind, version, settings })),
    };
  } catch (error) {
    return refuse(`This is not the manifest of an evaluation. ${(error as Error).message}`);
  }
}

function hasResults({ results }: Pick<EvaluationManifest, "results">): boolean {
  return Array.isArray(results) && results.every((result) => result?.label);
}

/** The labels of the results whose lists are not those of the original run. */
export function differingResults(
  repeat: EvaluationManifest,
  original: EvaluationManifest,
): string[] {
  return repeat.results
    .filter(({ lists }, index) => lists !== original.results[index]?.lists)
    .map(({ label }) => label);
}

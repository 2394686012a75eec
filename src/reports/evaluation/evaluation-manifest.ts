import { FolkscopeError } from "../../basics/errors.ts";
import { allResults, type Outcome } from "../../evaluation/outcome.ts";
import { planOf, writtenOut, type GivenPlan, type Plan } from "../../evaluation/plan.ts";
import { refuseUnless } from "../../evaluation/protocol.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { Fingerprint, fingerprintOf } from "../fingerprint.ts";
import { VERSION, type Manifest } from "../manifest.ts";

const KIND = "evaluation";

export interface EvaluationManifest extends Manifest<GivenPlan> {
  /** A hash of each result's lists, by which a repeat knows that every digit is the same. */
  readonly results: readonly { readonly label: string; readonly lists: string }[];
}

export function evaluationManifest(outcome: Outcome, source: Folksonomy): EvaluationManifest {
  const tagNames = source.data.vocabulary.tags.texts;
  return {
    kind: KIND,
    version: VERSION,
    dataset: outcome.dataset,
    isSimulated: outcome.isSimulated,
    fingerprint: fingerprintOf(source),
    settings: writtenOut(outcome.plan),
    results: allResults(outcome).map(({ label, rankings }) => ({
      label,
      lists: new Fingerprint().ids(rankings.tags, tagNames).digest(),
    })),
  };
}

/** A manifest that a user brings, with its settings checked like any others. */
export function readManifest(json: string): { manifest: EvaluationManifest; plan: Plan } {
  try {
    const manifest = JSON.parse(json) as EvaluationManifest;
    const { kind, settings, results } = manifest;
    refuseUnless(kind === KIND, `Its kind is ${JSON.stringify(kind)}.`);
    refuseUnless(
      settings instanceof Object &&
        Array.isArray(results) &&
        results.every((result) => result?.label),
      "It lacks its settings or its results.",
    );
    return { manifest, plan: planOf(settings) };
  } catch (error) {
    const message = `This is not the manifest of an evaluation. ${(error as Error).message}`;
    throw new FolkscopeError("BAD_USER_INPUT", message);
  }
}

import type { Findings } from "../../evaluation/findings.ts";
import { entryNamed } from "../../recommenders/registry.ts";

/** A label is an algorithm's name, any settings after a colon, and the run if several are compared. */
const LABEL = /^(\w+)(?::(\S+))?( \(run \d+\))?$/;

/** The same findings, with Folkscope's recommenders under the papers' names. */
export function withTitles(findings: Findings): Findings {
  const results = findings.results.map((result) => ({
    ...result,
    label: titleOfLabel(result.label),
    method: titleOfLabel(result.method),
  }));
  return { ...findings, results };
}

/** `BLL_C:beta=0.3` becomes `BLL+C (β = 0.3)`. A label that names no algorithm stays as it is. */
export function titleOfLabel(label: string): string {
  const [, name = "", given, run = ""] = LABEL.exec(label) ?? [];
  const entry = entryNamed(name);
  if (!entry) return label;
  if (!given) return entry.title + run;
  const settings = given.split(",").map((pair) => {
    const [setting, value] = pair.split("=");
    return `${(entry.algorithm.settings[setting]?.title ?? setting).toLowerCase()} = ${value}`;
  });
  return `${entry.title} (${settings.join(", ")})${run}`;
}

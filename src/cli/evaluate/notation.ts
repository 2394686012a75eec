import { InvalidArgumentError } from "commander";
import type { GridAxisInput, MeasureInput, Metric } from "../../generated/graphql/index.ts";
import type { RecommenderChoice } from "../../recommenders/registry.ts";
import { enumValue, number } from "../options.ts";

const METRICS: Readonly<Record<string, Metric>> = {
  p: "PRECISION",
  precision: "PRECISION",
  r: "RECALL",
  recall: "RECALL",
  f1: "F1",
  mrr: "MRR",
  "mrr-all": "MRR_ALL_TAGS",
  mrralltags: "MRR_ALL_TAGS",
  map: "MAP",
  ndcg: "NDCG",
};

/** `BLL_C:beta=0.3,decay=0.4`, which is also how a table labels it. */
export function recommenderChoice(text: string): RecommenderChoice {
  const [, algorithm, settings] = /^([\w-]+)(?::(\w+=[^,=]+(?:,\w+=[^,=]+)*))?$/.exec(text) ?? [];
  if (!algorithm)
    throw new InvalidArgumentError("Write it like BLL_C or BLL_C:beta=0.3,decay=0.4.");
  const entries = (settings?.split(",") ?? []).map((setting) => setting.split("="));
  return {
    ...Object.fromEntries(entries.map(([name, value]) => [name, number(value)])),
    algorithm: enumValue(algorithm),
  };
}

/** `beta=0.3,0.5,0.7` */
export function gridAxis(text: string): GridAxisInput {
  const [, setting, values] = /^(\w+)=(.+)$/.exec(text) ?? [];
  if (!setting) throw new InvalidArgumentError("Write it like beta=0.3,0.5,0.7.");
  return { setting, values: values.split(",").map(number) };
}

/** `map@10` */
export function measure(text: string): MeasureInput {
  const [, name, k] = /^(.+)@([1-9]\d{0,8})$/.exec(text.trim().toLowerCase()) ?? [];
  if (Object.hasOwn(METRICS, name)) return { metric: METRICS[name], k: Number(k) };
  throw new InvalidArgumentError(
    "Write it like map@10, with precision, recall, f1, mrr, mrr-all, map or ndcg.",
  );
}

/** Parses each value of an argument or option that may be given several times. */
export function each<Value>(
  parse: (text: string) => Value,
): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

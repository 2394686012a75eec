import { InvalidArgumentError } from "commander";
import { METRICS, snakeCaseOf } from "../../basics/ranking-metrics.ts";
import type { GridAxisInput, MeasureInput, Metric } from "../../generated/graphql/index.ts";
import type { RecommenderChoice } from "../../recommenders/registry.ts";
import { enumValue, number } from "../options.ts";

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
  const metric = METRICS.find((one) =>
    [one.name, one.title].some((known) => known.toLowerCase() === name),
  );
  if (metric) return { metric: enumValue(snakeCaseOf(metric.name)) as Metric, k: Number(k) };
  const names = METRICS.map(({ title }) => title.toLowerCase()).join(", ");
  throw new InvalidArgumentError(`Write it like map@10, with one of ${names}.`);
}

/** Parses each value of an argument or option that may be given several times. */
export function each<Value>(
  parse: (text: string) => Value,
): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

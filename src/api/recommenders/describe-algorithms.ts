// The schema explains each algorithm, family and setting already, so those lines are written only there.
import { assertEnumType, assertInputObjectType, type GraphQLSchema } from "graphql";
import type { Algorithm, AlgorithmDescription } from "../../generated/graphql/index.ts";
import { entryNamed, REGISTRY } from "../../recommenders/registry.ts";

export function describeAlgorithms(schema: GraphQLSchema): AlgorithmDescription[] {
  const algorithms = assertEnumType(schema.getType("Algorithm"));
  const families = assertEnumType(schema.getType("AlgorithmFamily"));
  const settings = assertInputObjectType(schema.getType("RecommenderInput")).getFields();
  return REGISTRY.map(({ algorithm, title, family, familyTitle }) => ({
    name: algorithm.name as Algorithm,
    title,
    summary: forReaders(algorithms.getValue(algorithm.name)?.description),
    family,
    familyTitle,
    familySummary: forReaders(families.getValue(family)?.description),
    needsTimes: algorithm.needsTimes ?? false,
    readsText: algorithm.readsText ?? false,
    hasProbabilities: algorithm.hasProbabilities ?? false,
    isTrained: algorithm.trainers !== undefined,
    settings: Object.entries(algorithm.settings).map(([name, rule]) => ({
      name,
      title: name,
      explanation: forReaders(settings[name].description),
      isInteger: false,
      ...rule,
    })),
  }));
}

/** Where the schema names an algorithm in backticks, readers get the papers' name for it. */
function forReaders(description: string | null | undefined): string {
  return (description ?? "").replace(
    /`(\w+)`/g,
    (_, name: string) => entryNamed(name)?.title ?? name,
  );
}

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { codegen } from "@graphql-codegen/core";
import * as typescript from "@graphql-codegen/typescript";
import * as resolvers from "@graphql-codegen/typescript-resolvers";
import { Kind, parse, visit } from "graphql";

/** The guard puts an input's default in place of null, so no resolver ever sees null there. */
const neverNullWithDefault = (schema) =>
  visit(schema, {
    InputValueDefinition: (input) =>
      input.defaultValue && input.type.kind !== Kind.NON_NULL_TYPE
        ? { ...input, type: { kind: Kind.NON_NULL_TYPE, type: input.type } }
        : undefined,
  });

/** A type `XSource` that src/api exports is what the resolvers of the GraphQL type X receive. */
export async function generateResolverTypes(apiFiles) {
  const mappers = {};
  for (const file of apiFiles) {
    const sources = readFileSync(file, "utf8").matchAll(
      /^export (?:type|interface|class) (\w+)Source\b/gm,
    );
    for (const [, type] of sources) mappers[type] = `../../../${file}#${type}Source`;
  }
  const types = await codegen({
    filename: "index.ts",
    schema: neverNullWithDefault(parse(readFileSync("schema.graphql", "utf8"))),
    documents: [],
    plugins: [{ typescript: {} }, { resolvers: {} }],
    pluginMap: { typescript, resolvers },
    config: {
      mappers,
      contextType: "../../api/context.ts#Context",
      scalars: { DateTime: "Date", JSON: "unknown" },
      maybeValue: "T | null | undefined",
      avoidOptionals: { defaultValue: true },
      enumsAsTypes: true,
      immutableTypes: true,
      skipTypename: true,
      useTypeImports: true,
    },
  });
  mkdirSync("src/generated/graphql", { recursive: true });
  writeFileSync("src/generated/graphql/index.ts", `// @ts-nocheck\n${types}`);
}

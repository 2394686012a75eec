import { existsSync, readdirSync, readFileSync } from "node:fs";
import {
  assertObjectType,
  buildSchema,
  isAbstractType,
  isScalarType,
  type GraphQLSchema,
} from "graphql";
import type { Resolvers } from "../generated/graphql/index.ts";
import { DateTime } from "./scalars.ts";

const AREAS: Resolvers[] = [{ DateTime }];
let source = readFileSync(new URL("../../schema.graphql", import.meta.url), "utf8");
for (const area of readdirSync(new URL(".", import.meta.url))) {
  const module = new URL(`${area}/resolvers.js`, import.meta.url);
  if (existsSync(module))
    AREAS.push(((await import(module.href)) as { resolvers: Resolvers }).resolvers);
}
for (const file of readdirSync(new URL("../../schema", import.meta.url))) {
  source += readFileSync(new URL(`../../schema/${file}`, import.meta.url), "utf8");
}

/** schema.graphql with each area's resolvers attached. */
export const schema: GraphQLSchema = buildSchema(source, { assumeValid: true });

for (const [name, resolvers] of AREAS.flatMap((area) => Object.entries<object>(area))) {
  const type = schema.getType(name);
  if (isScalarType(type) && isScalarType(resolvers)) {
    const { serialize, parseValue, parseLiteral } = resolvers;
    Object.assign(type, { serialize, parseValue, parseLiteral });
  } else if (isAbstractType(type) && "__resolveType" in resolvers) {
    Object.assign(type, { resolveType: resolvers.__resolveType });
  } else {
    const fields = assertObjectType(type).getFields();
    for (const [field, resolve] of Object.entries(resolvers) as [string, unknown][]) {
      Object.assign(fields[field], typeof resolve === "function" ? { resolve } : resolve);
    }
  }
}

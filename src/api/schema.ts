import { readFileSync } from "node:fs";
import {
  assertObjectType,
  buildSchema,
  isAbstractType,
  isScalarType,
  type GraphQLSchema,
} from "graphql";
import type { Resolvers } from "../generated/graphql/index.ts";
import { resolvers as counts } from "./counts/resolvers.ts";
import { resolvers as datasets } from "./datasets/resolvers.ts";
import { resolvers as discovery } from "./discovery/resolvers.ts";
import { resolvers as entities } from "./entities/resolvers.ts";
import { resolvers as evaluation } from "./evaluation/resolvers.ts";
import { resolvers as runs } from "./evaluation/runs.ts";
import { resolvers as exporting } from "./exporting/resolvers.ts";
import { resolvers as importing } from "./importing/resolvers.ts";
import { resolvers as jobs } from "./jobs/resolvers.ts";
import { resolvers as learned } from "./learned/resolvers.ts";
import { guardSchema } from "./execution/guard-schema.ts";
import { SCHEMA_FILE } from "./package-files.ts";
import { resolvers as recommenders } from "./recommenders/resolvers.ts";
import { resolvers as requests } from "./requests/resolvers.ts";
import { resolvers as studies } from "./studies/resolvers.ts";
import { resolvers as tags } from "./tags/resolvers.ts";
import { resolvers as trails } from "./trails/resolvers.ts";
import { resolvers as writes } from "./writes/resolvers.ts";
import { DateTime } from "./scalars.ts";

const AREAS: Resolvers[] = [
  { DateTime },
  counts,
  datasets,
  discovery,
  entities,
  evaluation,
  exporting,
  importing,
  jobs,
  learned,
  recommenders,
  requests,
  runs,
  studies,
  tags,
  trails,
  writes,
];

const source = readFileSync(SCHEMA_FILE, "utf8");

/** schema.graphql with each area's resolvers attached. */
export const schema: GraphQLSchema = buildSchema(source, { assumeValid: true, noLocation: true });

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
guardSchema(schema);

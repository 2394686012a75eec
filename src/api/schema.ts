import { readFileSync } from "node:fs";
import { makeExecutableSchema } from "@graphql-tools/schema";
import { buildSchema, type GraphQLSchema } from "graphql";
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
export const schema: GraphQLSchema = makeExecutableSchema({
  typeDefs: buildSchema(source, { assumeValid: true, noLocation: true }),
  resolvers: AREAS,
  updateResolversInPlace: true,
});
guardSchema(schema);

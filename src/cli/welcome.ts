import type { Context } from "../api/context.ts";
import { findDataset } from "../store/datasets.ts";

/**
 * Says where the server is, with a query that works on its data. Both include the token, if one is
 * given.
 */
export async function welcome(
  context: Context,
  origin: string,
  token: string | undefined,
): Promise<string> {
  const hasDemo = await findDataset(context.database.pool, "demo");
  const query = hasDemo
    ? '{ dataset(name: "demo") { recommendTags(user: "sim-user-65", resource: "cooking-3", first: 5) { tag { name } score } } }'
    : "{ datasets { name statistics { users resources tags posts } } }";
  // A browser sends no fragment, so the token reaches no log.
  const signIn = token ? `#token=${token}` : "";
  return `Workbench: ${origin}/${signIn}
GraphQL:   ${origin}/graphql
GraphiQL:  ${origin}/graphiql/${signIn}

Try:
  curl ${origin}/graphql -H 'content-type: application/json' \\
    -H "authorization: Bearer ${token ?? "$TOKEN"}" \\
    -d '${JSON.stringify({ query })}'
`;
}

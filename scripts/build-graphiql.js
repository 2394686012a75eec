import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const LIBRARIES = [
  "graphiql/graphiql.min.css",
  "graphiql/graphiql.min.js",
  "react/umd/react.production.min.js",
  "react-dom/umd/react-dom.production.min.js",
];

/** The operations in the recipes. Those that only read are GraphiQL's opening tabs. */
export function readRecipes() {
  const blocks = readFileSync("docs/recipes.md", "utf8").matchAll(/^```graphql\n(.*?)^```/gms);
  return Array.from(blocks, ([, operation]) => operation);
}

/** Copies GraphiQL into the package, so that it is served with no network. */
export function buildGraphiQL(output) {
  cpSync("static/graphiql", output, { recursive: true });
  for (const file of LIBRARIES) cpSync(`node_modules/${file}`, `${output}/${basename(file)}`);
  const queries = readRecipes().filter((operation) => operation.startsWith("query"));
  writeFileSync(`${output}/recipes.json`, JSON.stringify(queries));
}

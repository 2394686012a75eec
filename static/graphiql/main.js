// Opens GraphiQL on the recipes, or on the operation in the address: #query=…&variables=…
const { GraphiQL, React, ReactDOM } = window;

// The workbench reads the same key. An address that the server printed has #token=…
const TOKEN = "folkscope:token";
const linked = new URLSearchParams(location.hash.slice(1));
if (linked.has("token")) {
  localStorage.setItem(TOKEN, linked.get("token"));
  history.replaceState(null, "", location.pathname);
}

const fetcher = GraphiQL.createFetcher({
  url: "../graphql",
  enableIncrementalDelivery: false,
  // A token that is typed into the Headers tab takes the place of the stored one.
  fetch(url, options) {
    const [headers, token] = [new Headers(options.headers), localStorage.getItem(TOKEN)];
    if (token && !headers.has("authorization")) headers.set("authorization", `Bearer ${token}`);
    return fetch(url, { ...options, headers });
  },
});

/** The recipes are written for the demo. Without one, they open on the first data set. */
async function recipeTabs() {
  const recipes = await (await fetch("recipes.json")).json();
  const { data } = await fetcher({ query: "{ datasets { name } }" }, {});
  const names = data?.datasets.map(({ name }) => name) ?? [];
  const dataset = names.length === 0 || names.includes("demo") ? "demo" : names[0];
  return recipes.map((query) => ({
    query: query.replace('"demo"', () => JSON.stringify(dataset)),
  }));
}

const opening = linked.has("query")
  ? // A link must not replace the tabs that the user has saved.
    {
      storage: null,
      query: linked.get("query"),
      variables: linked.get("variables") ?? undefined,
    }
  : { defaultTabs: await recipeTabs() };

ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, { fetcher, defaultEditorToolsVisibility: true, ...opening }),
);

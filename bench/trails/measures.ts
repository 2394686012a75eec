import { Random } from "../../dist/basics/random.js";
import { latency, timed } from "../support/timing.ts";

export const COMPARE = `query ($name: String!, $hypotheses: [String!], $concentrations: [Float!], $subset: TrailSubset) {
  dataset(name: $name) {
    compareHypotheses(hypotheses: $hypotheses, concentrations: $concentrations, subset: $subset) {
      states links transitions curves { logEvidence }
    }
  }
}`;

const SIMILAR = `query ($name: String!, $path: String!) {
  dataset(name: $name) { page(path: $path) { similarPages { page { path } similarity } } }
}`;

const TARGETS = `query ($name: String!, $after: String) {
  dataset(name: $name) {
    trails {
      transitionCounts(first: 10000, after: $after) {
        nodes { target { path } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
}`;

/** The target of every observed link, shuffled. Popular pages, whose clouds are large, recur. */
async function visitedPaths(query, name) {
  const paths = [];
  for (let after = null, hasMore = true; hasMore;) {
    const { nodes, pageInfo } = (await query(TARGETS, { name, after })).dataset.trails
      .transitionCounts;
    paths.push(...nodes.map(({ target }) => target.path));
    [after, hasMore] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  return new Random(1).shuffle(paths);
}

/** Reports comparisons and similar pages through HTTP and the command line, each from cold. */
export async function benchDataset(bench, name, title) {
  const report = await bench.command(["trails", name]);
  const { result, peakMegabytes } = await bench.withServer(async ({ query }) => {
    const compare = (variables) => timed(() => query(COMPARE, { name, ...variables }));
    const first = await compare({});
    const subset = await compare({ subset: "OUTSIDE" });
    const expression = await compare({ hypotheses: ["0.4*folk*tfidf*!page + 0.6*category*tfidf"] });
    const paths = await visitedPaths(query, name);
    const similar = await latency(
      (index) => query(SIMILAR, { name, path: paths[index % paths.length] }),
      {
        count: 1000,
        maxSeconds: 10,
      },
    );
    return { first, subset, expression, similar, path: paths[0] };
  });
  const variables = JSON.stringify({ name, path: result.path });
  const similarCommand = await bench.command(["query", SIMILAR, "--variables", variables]);

  const { states, links, transitions } = result.first.result.dataset.compareHypotheses;
  const row = (work, through, { seconds }, peak) => ({ work, through, seconds, "peak MB": peak });
  bench.report(`Trails on ${title}: ${states} states, ${links} links, ${transitions} transitions`, [
    row("nine hypotheses on twelve subsets, with loading", "command", report, report.peakMegabytes),
    row("similar pages, with loading", "command", similarCommand, similarCommand.peakMegabytes),
    row("nine hypotheses, with loading", "HTTP", result.first, peakMegabytes),
    row("the nine on another subset", "HTTP", result.subset),
    row("a new expression", "HTTP", result.expression),
  ]);
  const { p50, p95 } = result.similar;
  bench.report(`Ten similar pages over HTTP on ${title}`, [{ "p50 ms": p50, "p95 ms": p95 }]);
  return report;
}

// Kowald's whole study on BibSonomy, from the raw file to the table of results, beside TagRec. Both
// sides run the 13 algorithms that both have on every test post, so nothing is scaled up.
//
// Given only a file, the program that FOLKSCOPE_BENCH_TAGREC names splits it by leave last out, runs
// and scores those algorithms in one process, and prints {"testPosts": …, "peakBytes": …}.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { dataPath, hasSharedData } from "../test/support/shared-data.ts";
import { TAGREC } from "./support/tagrec-peer.ts";
import { timed } from "./support/timing.ts";

const ALGORITHMS =
  "MP MP_U MP_R MP_UR CF APR FOLKRANK LDA GIRPTM BLL_C THREE_L THREE_LT THREE_LT_MPR".split(" ");

export default async function benchStudy(bench) {
  if (!hasSharedData) return;
  const file = dataPath("bibsonomy-core3", "bib_sample.txt");
  const imported = await bench.command(["import", "study", file]);
  const evaluated = await bench.command([
    "evaluate",
    "study",
    ...ALGORITHMS,
    "--ties",
    "import-order",
  ]);
  const { stdout } = await bench.command([
    "query",
    '{ dataset(name: "study") { runs { findings { testPosts } } } }',
  ]);
  await bench.command(["delete", "study", "--yes"]);
  const rows = [
    {
      program: "Folkscope",
      "test posts": JSON.parse(stdout).data.dataset.runs[0].findings.testPosts,
      seconds: imported.seconds + evaluated.seconds,
      "peak MB": Math.max(imported.peakMegabytes, evaluated.peakMegabytes),
    },
  ];
  if (TAGREC) {
    const { seconds, result } = await timed(() =>
      promisify(execFile)(TAGREC, [file], { maxBuffer: Infinity }),
    );
    const { testPosts, peakBytes } = JSON.parse(result.stdout);
    rows.push({
      program: "TagRec",
      "test posts": testPosts,
      seconds,
      "peak MB": peakBytes / 2 ** 20,
    });
  }
  bench.report("The whole study on BibSonomy 3-core, from the raw file", rows);
}

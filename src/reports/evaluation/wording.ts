import { metricNamed, type MetricName } from "../../basics/ranking-metrics.ts";
import type { Findings, ScoredResult } from "../../evaluation/findings.ts";
import { methodsOf, type Method } from "../../evaluation/methods.ts";
import type { Protocol } from "../../evaluation/protocol.ts";

export type { Protocol };

export function titleOf({ metric, k }: { metric: MetricName; k?: number }): string {
  const { title } = metricNamed(metric);
  return k === undefined ? title : `${title}@${k}`;
}

export function datasetTitle({
  dataset,
  isSimulated,
}: Pick<Findings, "dataset" | "isSimulated">): string {
  return isSimulated ? `${dataset} (simulated)` : dataset;
}

/** Says what a table shows, on which data and under which protocol. */
export function captionOf(subject: string, all: readonly Findings[]): string {
  const sizes = all.map(({ posts, trainingPosts }) => {
    return `${count(posts.user.length)} test posts, ${count(trainingPosts)} training posts`;
  });
  const protocol = describeProtocol(all[0].protocol);
  if (all.length === 1) return `${subject} on ${datasetTitle(all[0])}: ${protocol}; ${sizes[0]}.`;
  const datasets = all.map((findings, index) => `${datasetTitle(findings)} (${sizes[index]})`);
  return `${subject} on ${new Intl.ListFormat("en-GB").format(datasets)}: ${protocol}.`;
}

/** What a reader must know before trusting the figures. */
export function caveatsOf(all: readonly Findings[]): string[] {
  if (all.length === 1) return [...searchNotes(all[0]), ...caveatsOfDataset(all[0])];
  const tuned = methodsOf(all[0].results).filter(({ repeats }) => repeats[0].trials?.length);
  const labels = tuned.map(({ label }) => label).join(", ");
  return [
    ...(labels ? [`Tuned on each data set's validation split: ${labels}.`] : []),
    ...all.flatMap((findings) => {
      const caveats = caveatsOfDataset(findings);
      return caveats.length > 0 ? `${findings.dataset}: ${caveats.join(" ")}` : [];
    }),
  ];
}

function caveatsOfDataset({ posts, protocol, results, notice }: Findings): string[] {
  const ofAll = `of ${count(posts.user.length)} test posts`;
  const tiedTestPosts = posts.isTied.filter(Boolean).length;
  const exposed = posts.laterPosts.filter((later) => later > 0);
  const later = exposed.reduce((sum, posts) => sum + posts, 0);
  const rule =
    protocol.ties === "SEEDED" ? `a hash with seed ${protocol.tieSeed}` : "the order of import";
  return [
    notice,
    tiedTestPosts > 0 &&
      `${count(tiedTestPosts)} ${ofAll} are tied in time with a training post of their user, and ${rule} chose them.`,
    later > 0 &&
      `For ${count(exposed.length)} ${ofAll}, training holds later posts on the same resource (${count(later)} in all).`,
    ...methodsOf(results).flatMap(caveatsOfMethod),
  ].filter((caveat) => typeof caveat === "string");
}

function caveatsOfMethod(method: Method<ScoredResult>): string[] {
  const notices = new Set(method.repeats.flatMap(({ notice }) => notice ?? []));
  return [
    ...Array.from(notices, (notice) => `${method.label}: ${notice}`),
    ...method.repeats.flatMap(({ label, missingLists, unusedLists }) => [
      ...(missingLists
        ? [`${label} has no list for ${count(missingLists)} test posts, which score 0.`]
        : []),
      ...(unusedLists
        ? [`${label} has ${count(unusedLists)} lists for users who are not tested.`]
        : []),
    ]),
  ];
}

function searchNotes({ results }: Findings): string[] {
  return methodsOf(results).flatMap(({ label, repeats }) => {
    const choices = repeats.map(({ chosen = {} }) =>
      Object.entries(chosen)
        .map((entry) => entry.join("="))
        .join(", "),
    );
    const chosen = [...new Set(choices)].join(" or ");
    return chosen ? `${label} uses ${chosen}, chosen on a validation split.` : [];
  });
}

/** What the deviations in a table mean, if it has any. */
export function seedNotes({ results }: Findings): string[] {
  const counts = methodsOf(results).map(({ repeats }) => repeats.length);
  const seeds = [...new Set(counts)].filter((seeds) => seeds > 1).join(" or ");
  return seeds ? [`± gives the standard deviation over ${seeds} seeds, with their mean.`] : [];
}

export function percent(share: number): string {
  return `${Number((100 * share).toPrecision(10))} %`;
}

export function describeProtocol({
  sample,
  core,
  split,
  testShare,
  cutAt,
  minUserPosts,
}: Protocol): string {
  const latest = `the latest ${percent(testShare ?? 0)}`;
  const splits = {
    LEAVE_LAST_OUT: "leave last out",
    PER_USER_SHARE: `${latest} of each user's posts held out`,
    TIME_CUT:
      cutAt === null
        ? `time cut before ${latest} of posts`
        : `time cut at ${new Date(cutAt * 1000).toISOString()}`,
  };
  return [
    sample && `${percent(sample.share)} of users (seed ${sample.seed})`,
    core > 1 && `${core}-core`,
    splits[split],
    minUserPosts > (split === "TIME_CUT" ? 1 : 2) && `users with at least ${minUserPosts} posts`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function count(value: number): string {
  return value.toLocaleString("en");
}

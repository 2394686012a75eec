import { tagCloud } from "../../folksonomy/tag-cloud.ts";
import { navigatedTags } from "../../trails/analysis/navigated-tags.ts";
import { neighbouringPages } from "../../trails/neighbouring-pages.ts";
import { postsOfPage } from "../../trails/page-posts.ts";
import type { PageVectors } from "../../trails/page-vectors.ts";
import { PageNames, type Page } from "../../trails/pages.ts";
import { PageSimilarity } from "../../trails/similar-pages.ts";
import { keptInThread } from "../memory/thread-cache.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";
import type { TrailsInput } from "./index-tasks.ts";

/** Answers many questions about the same data, so that a list of pages costs one message. */
export type BatchTask<Data, Question, Answer> = Task<
  { readonly data: Data; readonly questions: readonly Question[] },
  Answer[]
>;

function batchTask<Data, Question, Answer>(
  name: string,
  answer: (data: Data, question: Question) => Answer,
): BatchTask<Data, Question, Answer> {
  return defineTask({
    module: import.meta.url,
    lane: "quick",
    name,
    run: ({ data, questions }) => questions.map((question) => answer(data, question)),
  });
}

export interface SimilarityData {
  readonly snapshot: Snapshot;
  /** The key under which a thread keeps its index of these vectors. */
  readonly key: string;
  readonly vectors: PageVectors;
}

export const countTagClouds = batchTask(
  "tag clouds",
  (
    snapshot: Snapshot,
    { page, minTagUses, first }: { page: Page; minTagUses: number; first: number },
  ) => {
    const folksonomy = folksonomyOf(snapshot);
    return tagCloud(folksonomy, postsOfPage(folksonomy, page), minTagUses).slice(0, first);
  },
);

export const measureSimilarities = batchTask(
  "page similarities",
  (data: SimilarityData, { page, other }: { page: Page; other: Page }) =>
    similarityOf(data).between(page, other),
);

export const findSharedTags = batchTask(
  "shared tags",
  (data: SimilarityData, { page, other, first }: { page: Page; other: Page; first: number }) =>
    similarityOf(data).sharedTags(page, other).slice(0, first),
);

export const findSimilarPages = batchTask(
  "similar pages",
  (data: SimilarityData, { page, first }: { page: Page; first: number }) =>
    similarityOf(data).mostSimilar(page, first),
);

export const findNavigatedTags = batchTask(
  "navigated tags",
  ({ snapshot, trails }: TrailsInput, { tag, first }: { tag: number; first: number }) =>
    navigatedTags(folksonomyOf(snapshot), trails, tag).slice(0, first),
);

export const findNeighbouringPages = batchTask(
  "neighbouring pages",
  (
    { snapshot, key, trails }: TrailsInput & { key: string },
    { page, direction, first }: { page: Page; direction: "next" | "previous"; first: number },
  ) => {
    const names = new PageNames(folksonomyOf(snapshot), trails.states.pages);
    // The index of links by target is memoized for an object, so each task must use the same one.
    const kept = keptInThread(`${key} links`, () => trails);
    return neighbouringPages(kept, names, page, direction).slice(0, first);
  },
);

function similarityOf({ snapshot, key, vectors }: SimilarityData): PageSimilarity {
  return keptInThread(
    `${key} similarity`,
    () => new PageSimilarity(folksonomyOf(snapshot), vectors),
  );
}

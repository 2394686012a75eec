import { FolkscopeError } from "../../basics/errors.ts";
import { refuseUnless } from "../../basics/refuse.ts";
import { prepareRecommender } from "../../compute/current-models.ts";
import { armOf, checkStudy } from "../../evaluation/studies/arms.ts";
import { normalizeName } from "../../folksonomy/normalize-name.ts";
import { normalizeTag } from "../../folksonomy/normalize-tag.ts";
import { checkStorable } from "../../formats/storable.ts";
import type {
  Algorithm,
  MutationCreateStudyArgs,
  MutationRecordStudyTagsArgs,
  MutationShowStudyTagsArgs,
} from "../../generated/graphql/index.ts";
import { specOf } from "../../recommenders/registry.ts";
import { datasetNamed } from "../../store/datasets.ts";
import { addImpression, recordSave } from "../../store/results/impressions.ts";
import { createStudy, requireStudy, type Study } from "../../store/results/studies.ts";
import type { Context } from "../context.ts";
import { requireAtMost } from "../limits/limits.ts";
import { recommend } from "../recommenders/recommend.ts";
import type { ImpressionSource } from "./resolvers.ts";

const MAX_SHOWN_TAGS = 100;
const MAX_SAVED_TAGS = 1000;

export async function startStudy(context: Context, args: MutationCreateStudyArgs): Promise<Study> {
  const arms = args.arms.map(({ name, weight, recommender }) => ({
    name,
    weight,
    ...specOf(recommender),
  }));
  checkStudy(args.name, arms);
  const dataset = await datasetNamed(context.database.pool, args.dataset);
  // An arm whose first users had to wait for its training would start at a disadvantage.
  await Promise.all(arms.map((arm) => prepareRecommender(context, dataset, arm)));
  return createStudy(context.database, dataset.name, args.name, arms);
}

export async function showTags(
  context: Context,
  args: MutationShowStudyTagsArgs,
): Promise<ImpressionSource> {
  const user = normalizeName(args.user);
  const resource = normalizeName(args.resource ?? "");
  const { first } = args;
  refuseUnless(user !== "", "The user's name is empty.");
  checkStorable("user name", user);
  checkStorable("resource key", resource);
  requireAtMost("The number of shown tags", first, MAX_SHOWN_TAGS);
  const study = await studyOf(context, args);
  if (study.endedAt) {
    const message = `The study "${study.name}" has ended. Use recommendTags, or create another study.`;
    throw new FolkscopeError("CONFLICT", message);
  }

  const arm = armOf(study.name, study.arms, user);
  const { algorithm, settings } = study.arms[arm];
  const recommender = { ...settings, algorithm: algorithm as Algorithm };
  const list = await recommend(context, study.dataset, {
    ...args,
    user,
    resource,
    first,
    recommender,
  });
  const shownTags = list.map(({ tag }) => tag.name);
  const shown = { user, arm, resource: resource || null, shownTags };
  return { ...(await addImpression(context.database, study, shown)), study };
}

export async function recordTags(
  context: Context,
  args: MutationRecordStudyTagsArgs,
): Promise<ImpressionSource> {
  requireAtMost("The number of recorded tags", args.tags.length, MAX_SAVED_TAGS);
  const tags = [...new Set(args.tags.map(normalizeTag))].filter((tag) => tag !== "");
  refuseUnless(tags.length > 0, "Give at least one tag. If nothing was saved, record nothing.");
  for (const tag of tags) checkStorable("tag", tag);
  const study = await studyOf(context, args);
  const saved = await context.database.write((client) =>
    recordSave(client, study, args.impression, tags),
  );
  return { ...saved, study };
}

async function studyOf(
  { database }: Context,
  names: { readonly dataset: string; readonly study: string },
): Promise<Study> {
  const dataset = await datasetNamed(database.pool, names.dataset);
  return requireStudy(database.pool, dataset, names.study);
}

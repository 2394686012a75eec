import { compareStudyArms } from "../../compute/tasks/compare-arms.ts";
import { runTask } from "../../compute/task.ts";
import { armOf, type Arm } from "../../evaluation/studies/arms.ts";
import { normalizeName } from "../../folksonomy/normalize-name.ts";
import type { Algorithm, Resolvers } from "../../generated/graphql/index.ts";
import {
  listImpressions,
  loadParticipants,
  type StoredImpression,
} from "../../store/results/impressions.ts";
import {
  deleteStudy,
  endStudy,
  findStudy,
  listStudies,
  type Study,
} from "../../store/results/studies.ts";
import { recordTags, showTags, startStudy } from "./conduct.ts";

export type StudySource = Study;
export type ArmSource = Arm;
export type ImpressionSource = StoredImpression & { readonly study: Study };

export const resolvers: Resolvers = {
  Dataset: {
    studies: (dataset, _, { database }) => listStudies(database, dataset),
    study: (dataset, { name }, { database }) => findStudy(database.pool, dataset, name),
  },
  Mutation: {
    createStudy: (_, args, context) => startStudy(context, args),
    showStudyTags: (_, args, context) => showTags(context, args),
    recordStudyTags: (_, args, context) => recordTags(context, args),
    endStudy: (_, { dataset, study }, { database }) => endStudy(database, dataset, study),
    deleteStudy: (_, { dataset, study }, { database }) => deleteStudy(database, dataset, study),
  },
  Study: {
    armOf: ({ name, arms }, { user }) => arms[armOf(name, arms, normalizeName(user))],
    async impressions(study, { first, after }, { database }) {
      const impressions = await listImpressions(database.pool, study, after ?? 0, first);
      return impressions.map((impression) => ({ ...impression, study }));
    },
    async results(study, { measure }, context) {
      const all = await loadParticipants(context.database.pool, study, measure);
      const byArm = study.arms.map((_, position) => all.filter(({ arm }) => arm === position));
      const values = byArm.map((users) => Float64Array.from(users, ({ value }) => value));
      const estimates = await runTask(context, compareStudyArms, values);
      return byArm.map((users, position) => ({
        arm: study.arms[position],
        users: users.length,
        impressions: users.reduce((sum, { impressions }) => sum + impressions, 0),
        saves: users.reduce((sum, { saves }) => sum + saves, 0),
        ...estimates[position],
      }));
    },
  },
  Arm: { algorithm: ({ algorithm }) => algorithm as Algorithm },
  Impression: { arm: ({ study, arm }) => study.arms[arm] },
};

import pLimit from "p-limit";
import { FolkscopeError } from "../basics/errors.ts";
import { Folksonomy } from "../folksonomy/folksonomy.ts";
import { algorithmNamed, specOf, type RecommenderSpec } from "../recommenders/registry.ts";
import { requireSuitable, trainingsOf } from "../recommenders/training.ts";
import type { Dataset } from "../store/datasets.ts";
import { erasedVersion } from "../store/editing/store-derived.ts";
import {
  loadModel,
  storedVersion,
  saveModel,
  whileTrainingAlone,
  type ModelName,
} from "../store/results/trained-models.ts";
import { currentSnapshot } from "./current-snapshot.ts";
import { sizeInMemory } from "./memory/size-in-memory.ts";
import { fromPieces, RELEASE, toPieces } from "./serialize.ts";
import type { ComputeContext, Services } from "./services.ts";
import type { Snapshot } from "./snapshot.ts";
import { trainLiveModel, type PreparedRecommender } from "./tasks/recommend-tags.ts";
import { drift, summaryOf, type TrainedModel } from "./trained-model.ts";
import type { Caller } from "./workers.ts";

/** From this drift on, a model is trained anew: in the background by a server, otherwise at once. */
const DRIFT_TO_REFRESH = 0.1;
/**
 * From this drift on, the old model is too poor to use, so even a server's requests wait for the
 * new one.
 */
const DRIFT_TO_WAIT = 0.5;

/** Each training holds a database connection for its lock, so only a few may run at once. */
const limitTrainings = pLimit(4);

/** One of a recommender's models, wanted for one snapshot. */
interface ModelRequest extends ModelName {
  readonly snapshot: Snapshot;
  readonly spec: RecommenderSpec;
  /** Its position among the models of the algorithm. */
  readonly index: number;
  /** Whether only a model trained on the snapshot itself, or later, will do. */
  readonly mustBeCurrent: boolean;
}

/** A model in the cache, with the latest version of the data that it was found fit for. */
interface CachedModel {
  readonly trained: TrainedModel;
  readonly fitFor: number;
}

/**
 * Gets the current posts and a recommender's models, which come from memory, the store or a new
 * training.
 */
export async function prepareRecommender(
  context: ComputeContext,
  dataset: Dataset,
  spec: RecommenderSpec,
  mustBeCurrent: boolean = false,
): Promise<PreparedRecommender> {
  const algorithm = algorithmNamed(spec.algorithm);
  const snapshot = await currentSnapshot(context, dataset);
  requireSuitable(algorithm, new Folksonomy(snapshot.data));
  const models = await Promise.all(
    trainingsOf(algorithm, spec.settings).map(async ({ part, key }, index) => {
      const wanted = {
        datasetId: dataset.id,
        key,
        release: RELEASE,
        snapshot,
        spec,
        index,
        mustBeCurrent,
      };
      const { model, version } = await currentModel(context, wanted);
      return { part, key: `${dataset.id}@${version} ${key}`, version, model };
    }),
  );
  // Another request may have trained on a later version, whose tags this snapshot would not know.
  const version = Math.max(...models.map((model) => model.version));
  if (version > snapshot.version) return prepareRecommender(context, { ...dataset, version }, spec);
  return { snapshot, spec, models };
}

async function currentModel(context: ComputeContext, wanted: ModelRequest): Promise<TrainedModel> {
  const { cache, background } = context;
  const { snapshot } = wanted;
  const kept = cache.get<CachedModel>(slotOf(wanted));
  if (kept && !wanted.mustBeCurrent && kept.fitFor >= snapshot.version) return kept.trained;

  const trained = await newestModel(context, wanted);
  const drifted = trained ? driftOf(trained, wanted) : Infinity;
  if (trained && drifted < (background ? DRIFT_TO_WAIT : DRIFT_TO_REFRESH)) {
    if (drifted >= DRIFT_TO_REFRESH) trainInBackground(context, wanted);
    return keep(context, wanted, trained);
  }
  // Training goes on even if this client gives up, since the next one will want the same model.
  if (hasDefaultSettings(wanted)) trainInBackground(context, wanted);
  // A training that was already under way may have begun on an earlier version.
  const fresh = await train(context, wanted, context);
  return fresh.version >= snapshot.version ? fresh : currentModel(context, wanted);
}

/** The newer of the models in memory and in the store. One from before a user was erased is never used. */
async function newestModel(
  context: ComputeContext,
  wanted: ModelRequest,
): Promise<TrainedModel | undefined> {
  const { cache, database } = context;
  const [stored, erased] = await Promise.all([
    storedVersion(database.pool, wanted),
    erasedVersion(database.pool, wanted.datasetId),
  ]);
  const kept = cache.get<CachedModel>(slotOf(wanted))?.trained;
  if (kept && kept.version >= Math.max(erased, stored ?? 0)) return kept;
  if (stored === null) return undefined;
  const { trained } = await cache.share(
    `${slotOf(wanted)} loading ${stored}`,
    context,
    async () => {
      return {
        trained: (await loadModel(database.pool, wanted, fromPieces)) as TrainedModel | undefined,
      };
    },
  );
  return trained;
}

function train(services: Services, wanted: ModelRequest, caller: Caller): Promise<TrainedModel> {
  const { cache, database, workers } = services;
  const { snapshot, spec, index } = wanted;
  const trainUnlessDone = async (everyone: Caller): Promise<TrainedModel> => {
    const others = await newestModel({ ...services, ...everyone }, wanted);
    if (others && driftOf(others, wanted) < DRIFT_TO_REFRESH) return keep(services, wanted, others);
    const model = await workers.run(trainLiveModel, { snapshot, spec, index }, everyone);
    const trained = { model, version: snapshot.version, trainedOn: summaryOf(snapshot.data) };
    await saveModel(database, wanted, trained.version, toPieces(trained));
    return keep(services, wanted, trained);
  };
  return cache.share(`${slotOf(wanted)} training`, caller, (everyone) =>
    limitTrainings(() =>
      whileTrainingAlone(database.pool, wanted, everyone.signal, () => trainUnlessDone(everyone)),
    ),
  );
}

function trainInBackground(services: Services, wanted: ModelRequest): void {
  const { background, reportFault } = services;
  if (!background) return;
  train(services, wanted, background).catch((error: unknown) => {
    if (!background.signal.aborted && !(error instanceof FolkscopeError)) reportFault(error);
  });
}

function keep({ cache }: Services, wanted: ModelRequest, trained: TrainedModel): TrainedModel {
  const work = `Keeping the posts together with the model "${wanted.key}"`;
  cache.requireRoom({ work, bytes: sizeInMemory([wanted.snapshot, trained]) });
  const isNewest =
    trained.version >= (cache.get<CachedModel>(slotOf(wanted))?.trained.version ?? 0);
  if (isNewest) cache.set(slotOf(wanted), { trained, fitFor: wanted.snapshot.version });
  return trained;
}

function driftOf(trained: TrainedModel, { snapshot, mustBeCurrent }: ModelRequest): number {
  if (trained.version >= snapshot.version) return 0;
  return mustBeCurrent ? Infinity : drift(trained.trainedOn, summaryOf(snapshot.data));
}

function hasDefaultSettings({ spec: { algorithm }, key }: ModelRequest): boolean {
  const usual = trainingsOf(algorithmNamed(algorithm), specOf({ algorithm }).settings);
  return usual.some((training) => training.key === key);
}

function slotOf({ datasetId, key }: ModelName): string {
  return `${datasetId} model ${key}`;
}

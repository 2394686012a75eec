import { getNamedType, getNullableType, isListType, isNonNullType } from "graphql";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { Context } from "../context.ts";
import { perOperation } from "../per-operation.ts";
import { findDatasetTogether } from "../datasets/find-together.ts";
import type { Field } from "./field-call.ts";
import type { Resolver } from "./guard.ts";
import { datasetsNamedBy } from "./named-datasets.ts";

/** The names of the data sets that an operation has been given, where its token is not for research. */
const openedBy = perOperation(() => new Set<string>());

/**
 * Keeps private data sets from tokens that are not for research. All that lies below a root field
 * belongs to the data set that it gave, so only the root fields need this.
 */
export function hidePrivateDatasets(field: Field, isMutation: boolean): void {
  const resolve = field.resolve as Resolver;
  const givesDatasets = getNamedType(field.type).name === "Dataset";
  const type = getNullableType(field.type);

  const withoutPrivate: Resolver = async (source, args, context, info) => {
    if (isMutation) await requirePublic(context, datasetsNamedBy(field, args) ?? []);
    const isPublic = (item: unknown): boolean => {
      const { dataset } = (givesDatasets ? { dataset: item } : (item ?? {})) as {
        dataset?: Dataset;
      };
      if (dataset?.isPrivate) return false;
      if (dataset) openedBy(context).add(dataset.name);
      return true;
    };
    const result = await resolve(source, args, context, info);
    if (isListType(type)) {
      const items = (result ?? []) as unknown[];
      return isNonNullType(type.ofType)
        ? items.filter(isPublic)
        : items.map((item) => (isPublic(item) ? item : null));
    }
    if (isPublic(result)) return result;
    if (isNonNullType(field.type)) throw refusal();
    return null;
  };
  const guarded: Resolver = (source, args, context, info) =>
    (context.scopes.has("RESEARCH") ? resolve : withoutPrivate)(source, args, context, info);
  field.resolve = guarded as Field["resolve"];
}

/** An import can add private bookmarks to a data set while an operation is reading it. */
export function requireStillPublic(context: Context): Promise<void> {
  return requirePublic(context, [...openedBy(context)]);
}

async function requirePublic({ database }: Context, names: readonly string[]): Promise<void> {
  const datasets = await Promise.all(names.map((name) => findDatasetTogether(database, name)));
  if (datasets.some((dataset) => dataset?.isPrivate)) throw refusal();
}

function refusal(): FolkscopeError {
  const message = "A data set with private bookmarks needs a token with the scope RESEARCH.";
  return new FolkscopeError("FORBIDDEN", message);
}

import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { UNKNOWN, type Names } from "../../folksonomy/names.ts";
import { isStorable } from "../../formats/storable.ts";
import type { Dataset } from "../../store/datasets.ts";
import { MAX_TEXT_LENGTH } from "../../store/loading/load-vocabulary.ts";
import { RESOURCES, TAGS, USERS, type Row, type Table } from "../../store/reading/tables.ts";
import type { Context } from "../context.ts";
import { inMemory } from "./in-memory.ts";
import { findEntity, loadEntity, storedField, type Entity } from "./load-entity.ts";
import { ifVisible } from "./visibility.ts";

type Field = "name" | "key";
type Named<F extends Field> = Row & Readonly<Record<F, string>>;
type Eventually<T> = T | Promise<T>;

export interface NamedEntities<F extends Field> {
  /** It is empty if no such entity exists, or the client may not know of it. */
  readonly named: (
    context: Context,
    dataset: Dataset,
    name: string,
  ) => Eventually<Entity<Named<F>> | undefined>;
  readonly withId: (context: Context, dataset: Dataset, id: number) => Eventually<Entity<Named<F>>>;
  readonly postCount: (source: Entity, args: unknown, context: Context) => Eventually<number>;
}

/**
 * Looks users, tags or resources up in the snapshot where that is certain to be right, and
 * otherwise by SQL.
 */
function namedEntities<F extends Field, R extends Named<F> & { readonly postCount: number }>(
  table: Table<R>,
  field: F,
  namesIn: (folksonomy: Folksonomy) => Names,
  postsIn: (folksonomy: Folksonomy, id: number) => number,
): NamedEntities<F> {
  const storedCount = storedField(table, "postCount");
  const sourceOf = (dataset: Dataset, id: number, name: string): Entity<Named<F>> => {
    const source = field === "key" ? { dataset, id, key: name } : { dataset, id, name };
    return source as Entity as Entity<Named<F>>;
  };
  return {
    named(context, dataset, name) {
      if (!isStorable(name)) return undefined;
      const folksonomy = inMemory(context, dataset)?.folksonomy;
      const id = folksonomy ? namesIn(folksonomy).idOf(name) : UNKNOWN;
      if (folksonomy && id !== UNKNOWN && postsIn(folksonomy, id) > 0)
        return sourceOf(dataset, id, name);
      return findEntity(context, dataset, table, field, name).then((entity) =>
        table.type === "Tag" && !entity?.postCount ? undefined : ifVisible(context, entity),
      );
    },
    withId(context, dataset, id) {
      const memory = inMemory(context, dataset);
      const names = memory && namesIn(memory.folksonomy);
      const name = names && id < names.size && names.nameOf(id);
      return name ? sourceOf(dataset, id, name) : loadEntity(context, dataset, table, id);
    },
    postCount(source, args, context) {
      // A snapshot has no spammer's posts.
      const memory = "postCount" in source ? undefined : inMemory(context, source.dataset);
      return (
        (memory?.survey?.hasSpam === false && postsIn(memory.folksonomy, source.id)) ||
        storedCount(source, args, context)
      );
    },
  };
}

export const users = namedEntities(
  USERS,
  "name",
  (folksonomy) => folksonomy.users,
  (folksonomy, user) => folksonomy.postsOfUser(user).length,
);
export const tags = namedEntities(
  TAGS,
  "name",
  (folksonomy) => folksonomy.tags,
  (folksonomy, tag) => folksonomy.tagCounts[tag],
);
export const resources = namedEntities(
  RESOURCES,
  "key",
  (folksonomy) => folksonomy.resources,
  (folksonomy, resource) => folksonomy.postsOfResource(resource).length,
);

const storedTitle = storedField(RESOURCES, "title");

export function titleOf(
  source: Entity,
  args: unknown,
  context: Context,
): Eventually<string | null> {
  const folksonomy = "title" in source ? undefined : inMemory(context, source.dataset)?.folksonomy;
  if (folksonomy && source.id < folksonomy.resources.size) {
    const title = folksonomy.titleOf(source.id);
    if (title.length < MAX_TEXT_LENGTH) return title || null;
  }
  return storedTitle(source, args, context);
}

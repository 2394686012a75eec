import {
  EditPostDocument,
  SavePostDocument,
  TaggingDocument,
  type TaggingQuery,
} from "../../generated/web/operations.ts";
import { refresh, run } from "../api/client.ts";
import { useData } from "../api/use-data.ts";
import { useDraft } from "../state/use-draft.ts";
import type { TagRequest } from "./request.ts";

/** The post that the request's user would make on its resource. */
export interface DraftPost {
  /** What is stored about them. Undefined while that is not known for the names on the screen. */
  readonly stored: NonNullable<TaggingQuery["dataset"]> | undefined;
  /** The stored tags that are kept, and then the picked ones. */
  readonly tags: readonly string[];
  readonly isChanged: boolean;
  readonly add: (tags: readonly string[]) => void;
  readonly remove: (tag: string) => void;
  /** Saves it with these tags besides, and gives all that the post then has. */
  readonly save: (typed: readonly string[]) => Promise<string[]>;
}

export function useDraftPost(dataset: string, request: TagRequest): DraftPost {
  const { user = "", resource = "", title, description } = request;
  const key = { dataset, user, resource };
  const { data, answered } = useData(TaggingDocument, key);
  const isCurrent = answered?.user === user && answered.resource === resource;
  const stored = (isCurrent && data?.dataset) || undefined;
  const storedTags = stored?.posts.nodes.at(0)?.tags.map(({ name }) => name) ?? [];
  // Picks stay while a name is mended, but a removal belongs to the one post that had the tag.
  const [picked, setPicked] = useDraft<readonly string[]>(`picked tags ${dataset}`, []);
  const [removed, setRemoved] = useDraft<readonly string[]>(`removed ${JSON.stringify(key)}`, []);

  // Only the changes are sent, so that tags which another tab has saved meanwhile are kept.
  async function save(typed: readonly string[]): Promise<string[]> {
    const addTags = [...picked, ...typed];
    const removeTags = removed.filter((tag) => !addTags.includes(tag));
    const now = (await run("query", TaggingDocument, key)).dataset;
    // A text that was typed to get suggestions must not rename a resource that exists.
    const text = now?.resource ? {} : { title, description };
    const { post } = now?.posts.nodes.length
      ? await run("mutation", EditPostDocument, { ...key, addTags, removeTags })
      : await run("mutation", SavePostDocument, {
          dataset,
          post: { user, resource, tags: addTags, ...text },
        });
    setPicked(undefined);
    setRemoved(undefined);
    refresh();
    return post.tags.map(({ name }) => name);
  }

  return {
    stored,
    tags: [...new Set([...storedTags.filter((tag) => !removed.includes(tag)), ...picked])],
    isChanged: picked.length + removed.length > 0,
    add: (tags) => setPicked([...new Set([...picked, ...tags])]),
    remove(tag) {
      setPicked(picked.filter((other) => other !== tag));
      if (storedTags.includes(tag)) setRemoved([...removed, tag]);
    },
    save,
  };
}

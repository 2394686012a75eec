import { replaceTexts, textAt, type TextColumn } from "../basics/text-column.ts";
import type { PostColumns } from "./columns.ts";
import { Folksonomy } from "./folksonomy.ts";
import { Names, UNKNOWN } from "./names.ts";
import { postKey } from "./post-texts.ts";

type Part = "titles" | "descriptions";

/**
 * The same posts without the texts that were written for `hidden`, which are not among them. A
 * resource that shows a copy of such a text gets that of its first remaining post, if any has one.
 */
export function hideTexts(
  folksonomy: Folksonomy,
  hidden: Pick<PostColumns, "user" | "resource">,
): Folksonomy {
  const { vocabulary } = folksonomy.data;
  const { postTexts } = vocabulary;
  const keys = new Names(postTexts.keys);
  if (keys.size === 0) return folksonomy;
  const idOf = (user: number, resource: number): number => keys.idOf(postKey(user, resource));
  const written = Array.from(hidden.resource, (resource, post) => ({
    resource,
    id: idOf(hidden.user[post], resource),
  })).filter(({ id }) => id !== UNKNOWN);

  const firstRemaining = (part: Part, resource: number): string => {
    for (const post of folksonomy.postsOfResource(resource)) {
      const id = idOf(folksonomy.posts.user[post], resource);
      const text = id === UNKNOWN ? "" : textAt(postTexts[part], id);
      if (text !== "") return text;
    }
    return "";
  };
  const shown = (part: Part): TextColumn => {
    const replacements = new Map<number, string>();
    for (const { resource, id } of written) {
      const text = textAt(postTexts[part], id);
      const isCopy = text !== "" && text === textAt(vocabulary[part], resource);
      if (isCopy && !replacements.has(resource))
        replacements.set(resource, firstRemaining(part, resource));
    }
    return replaceTexts(vocabulary[part], replacements);
  };
  const own = (part: Part): TextColumn =>
    replaceTexts(postTexts[part], new Map(written.map(({ id }) => [id, ""])));
  return new Folksonomy({
    ...folksonomy.data,
    vocabulary: {
      ...vocabulary,
      titles: shown("titles"),
      descriptions: shown("descriptions"),
      postTexts: { keys: keys.data, titles: own("titles"), descriptions: own("descriptions") },
    },
  });
}

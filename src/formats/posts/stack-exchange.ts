import type { Format } from "../format.ts";
import { plainText } from "./markup.ts";
import { hasPostsElement, xmlPosts } from "./xml-posts.ts";

export const WATERMARK = "the dump's watermark";

/** Newer dumps are marked with invented posts, whose ids lie far above any real one. */
export function isWatermark(postId: string): boolean {
  return +postId >= 1_000_000_000;
}

/** `Posts.xml` of a Stack Exchange data dump. A question is its asker's post. */
export const stackExchange: Format = {
  name: "stack-exchange",
  recognises: ({ text }) => hasPostsElement(text),
  read(reading) {
    const { records, times } = reading;
    return reading.each(
      xmlPosts(reading.text({ isMarkup: true }), "row"),
      ({ Id = "", PostTypeId, OwnerUserId, CreationDate = "", Tags = "", Title, Body = "" }) => {
        if (isWatermark(Id)) return WATERMARK;
        if (PostTypeId !== "1") return "not a question";
        if (!OwnerUserId) return "no user";
        const text = { title: Title, description: plainText(Body) };
        return records.post(OwnerUserId, Id, Tags.split(/[<>|]/), times.read(CreationDate), text);
      },
      ({ Id, PostTypeId }) => `<row Id="${Id}" PostTypeId="${PostTypeId}" …`,
    );
  },
};

import type { Format } from "../format.ts";

export const WATERMARK = "the dump's watermark";

/** Newer dumps are marked with invented posts, whose ids lie far above any real one. */
export function isWatermark(postId: string): boolean {
  return +postId >= 1_000_000_000;
}

export function hasPostsElement(text: string): boolean {
  return text.trimStart().startsWith("<") && /<posts[\s>]/.test(text);
}

/** `Posts.xml` of a Stack Exchange data dump. A question is its asker's post. */
export const stackExchange: Format = {
  name: "stack-exchange",
  recognises: ({ text }) => hasPostsElement(text),
  async read(reading) {
    // The parser of markup is loaded on demand, to keep the start of other imports quick.
    const { plainText } = await import("./markup.ts");
    const { xmlPosts } = await import("./xml-posts.ts");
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

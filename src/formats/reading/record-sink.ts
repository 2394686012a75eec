import type { Numbering } from "../../basics/off-heap/numbering.ts";
import { isSampled } from "../../folksonomy/sample-users.ts";
import type { ReadOptions } from "../read-options.ts";
import type {
  DataRecord,
  PostRecord,
  RequestRecord,
  ResourceRecord,
  UserRecord,
} from "../records.ts";
import { MAX_TAGS_IN_POST, TOO_MANY_TAGS } from "../storable.ts";
import { cleanCopiedTag, cleanName, cleanTag, cleanText } from "./clean-text.ts";
import { MalformedRow } from "./rows.ts";
import type { Fate, Tally } from "./tally.ts";

/** Tags that a site added by itself, and that say nothing about the resource. */
const AUTOMATIC_TAG = /^(?:no-tag$|bibtex-import$|sys:|system:)/;

/** In the dumps of BibSonomy, CiteULike and PINTS, these mark bookmarks brought from elsewhere. */
export const AUTOMATIC_TAG_OF_DUMPS = new RegExp(`${AUTOMATIC_TAG.source}|^imported$|-import$`);

type OwnParts = Pick<PostRecord, "title" | "description" | "isPrivate">;

function withOwn(post: PostRecord, { title, description, isPrivate }: OwnParts): PostRecord {
  // The fields are listed one by one, since spreading the post would take as long as reading its row.
  return {
    kind: "post",
    user: post.user,
    resource: post.resource,
    tags: post.tags,
    time: post.time,
    title: cleanText("title", title),
    description: cleanText("description", description),
    isPrivate: isPrivate || undefined,
  };
}

/** Cleans and filters what formats read, so that the same rules hold for all of them. */
export class RecordSink {
  /** Records that have not yet been passed on. */
  pending: DataRecord[] = [];
  automaticTag: RegExp = AUTOMATIC_TAG;
  /** Set for Folkscope's own exports, whose tags must come back exactly as they were stored. */
  keepsTagsAsGiven = false;
  /** If set, collects the keys of the resources whose posts were kept. */
  taggedResources?: Numbering;
  private readonly options: ReadOptions;
  private readonly tally: Tally;
  private latest?: { user: string; resource: string; tags: string[] | Set<string> };

  constructor(options: ReadOptions, tally: Tally) {
    this.options = options;
    this.tally = tally;
  }

  /** `own` is what the author wrote. A catalogue's text goes to `resource`. */
  post(
    userName: string,
    resourceKey: string,
    givenTags: readonly string[],
    time?: number,
    own?: OwnParts,
  ): Fate {
    // A name that the row before also had is known to be clean.
    const { latest } = this;
    const user = userName === latest?.user ? userName : cleanName("user name", userName);
    const resource =
      resourceKey === latest?.resource ? resourceKey : cleanName("resource key", resourceKey);
    const fate = this.fateOf(user, time);
    if (fate !== "kept") return fate;

    const tags: string[] = [];
    let automaticTags = 0;
    const keepsAll = this.keepsTagsAsGiven || this.options.keepAutomaticTags;
    for (const given of givenTags) {
      const tag = this.keepsTagsAsGiven ? cleanTag(given) : cleanCopiedTag(given);
      if (!keepsAll && this.automaticTag.test(tag)) automaticTags++;
      else if (tag !== "") tags.push(tag);
    }
    this.checkSize(user, resource, tags);
    this.tally.automaticTags += automaticTags;
    if (tags.length === 0) return automaticTags > 0 ? "only automatic tags" : "no tags";

    if (time === undefined) this.tally.rowsWithoutTime++;
    this.taggedResources?.add(resource);
    const post: PostRecord = { kind: "post", user, resource, tags, time };
    this.pending.push(own ? withOwn(post, own) : post);
    return "kept";
  }

  resource(key: string, facts: Omit<ResourceRecord, "kind" | "key">): Fate {
    this.pending.push({
      kind: "resource",
      key: cleanName("resource key", key),
      title: cleanText("title", facts.title),
      url: cleanText("URL", facts.url),
      description: cleanText("description", facts.description),
      isPublication: facts.isPublication,
    });
    return "kept";
  }

  user(userName: string, attributes: UserRecord["attributes"], isSpammer?: boolean): Fate {
    const name = cleanName("user name", userName);
    if (!this.isInSample(name)) return "user not in the sample";
    this.pending.push({ kind: "user", name, attributes, isSpammer });
    return "kept";
  }

  request(request: RequestRecord): Fate {
    const fate = this.fateOf(request.user, request.time);
    if (fate === "kept") this.pending.push(request);
    return fate;
  }

  /** For records that no option filters. */
  add(record: DataRecord): Fate {
    this.pending.push(record);
    return "kept";
  }

  /** Whether the user's options keep something that this user did at this time. */
  fateOf(user: string | undefined, time: number | undefined): Fate {
    if (!this.isInSample(user)) return "user not in the sample";
    const { since, until } = this.options;
    if (since === undefined && until === undefined) return "kept";
    if (time === undefined) {
      throw new MalformedRow("the row has no time, which --since and --until need.");
    }
    const isInside = time >= (since ?? -Infinity) && time < (until ?? Infinity);
    return isInside ? "kept" : "outside the time range";
  }

  /** The store checks this limit too, but only here is the line known on which a post passes it. */
  private checkSize(user: string, resource: string, tags: readonly string[]): void {
    if (resource !== this.latest?.resource || user !== this.latest.user)
      this.latest = { user, resource, tags: [] };
    const known = this.latest.tags;
    // A set is made only for the rare post that may be too large.
    if (Array.isArray(known) && known.length + tags.length <= MAX_TAGS_IN_POST) {
      for (const tag of tags) known.push(tag);
      return;
    }
    const distinct = (this.latest.tags = Array.isArray(known) ? new Set(known) : known);
    const added = new Set(tags.filter((tag) => !distinct.has(tag)));
    if (distinct.size + added.size > MAX_TAGS_IN_POST)
      throw new MalformedRow(`the post ${TOO_MANY_TAGS}`);
    for (const tag of added) distinct.add(tag);
  }

  private isInSample(user: string | undefined): boolean {
    const { userSample } = this.options;
    return !userSample || (user !== undefined && isSampled(user, userSample));
  }
}

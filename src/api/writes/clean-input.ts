import { FolkscopeError } from "../../basics/errors.ts";
import { USER_COLUMNS } from "../../exporting/stored-tables.ts";
import { methodOf, pagesOfRequest, statusOf } from "../../formats/navigation/request-rows.ts";
import { hasHost, type Site } from "../../formats/navigation/site.ts";
import { cleanName, cleanTag, cleanText } from "../../formats/reading/clean-text.ts";
import { MalformedRow, quoted } from "../../formats/reading/rows.ts";
import { TimeReader } from "../../formats/reading/time-reader.ts";
import type {
  PostRecord,
  RequestRecord,
  ResourceRecord,
  TextFields,
  UserRecord,
} from "../../formats/records.ts";
import { MAX_TAGS_IN_POST, type TextKind } from "../../formats/storable.ts";
import { cleanAttribute } from "../../formats/user-table.ts";
import type {
  MutationEditPostArgs,
  MutationEditResourceArgs,
  MutationSetUserAttributesArgs,
  PostInput,
  RequestInput,
} from "../../generated/graphql/index.ts";
import type { PostEdit } from "../../store/editing/edit-post.ts";
import type { PostKey } from "../../store/editing/find-posts.ts";
import { requireAtMost } from "../limits/limits.ts";

const MAX_ITEMS = 1000;

/** Cleans an argument with the importers' code, and names it if that refuses. */
export function cleaned<T>(argument: string, clean: () => T): T {
  try {
    return clean();
  } catch (error) {
    if (!(error instanceof MalformedRow)) throw error;
    throw new FolkscopeError("BAD_USER_INPUT", `In ${argument}, ${error.message}`);
  }
}

export function cleanedList<Given, T>(
  argument: string,
  items: readonly Given[],
  clean: (item: Given) => T,
  limit: number = MAX_ITEMS,
): T[] {
  requireAtMost(`The number of ${argument}`, items.length, limit);
  return items.map((item, index) => cleaned(`${argument}[${index}]`, () => clean(item)));
}

export function postKey({ user, resource }: PostKey): PostKey {
  return { user: cleanName("user name", user), resource: cleanName("resource key", resource) };
}

export function tagName(given: string): string {
  const tag = cleanTag(given);
  if (tag === "") throw new MalformedRow("the tag is empty.");
  return tag;
}

export function postRecords(input: PostInput): [PostRecord, ResourceRecord] {
  const key = postKey(input);
  requireAtMost("The number of tags in a post", input.tags.length, MAX_TAGS_IN_POST);
  const tags = [...new Set(input.tags.map(cleanTag))].filter((tag) => tag !== "");
  if (tags.length === 0)
    throw new MalformedRow("there is no tag. To delete a post, use deletePost.");
  return [
    { kind: "post", ...key, tags, time: secondsOf(input.postedAt), ...textFields(input) },
    {
      kind: "resource",
      key: key.resource,
      url: cleanText("URL", input.url),
      isPublication: input.isPublication ?? undefined,
    },
  ];
}

export function postEdit(input: MutationEditPostArgs): PostEdit {
  const addTags = cleanedList("addTags", input.addTags ?? [], tagName);
  const removeTags = cleanedList("removeTags", input.removeTags ?? [], tagName);
  const both = addTags.find((tag) => removeTags.includes(tag));
  if (both !== undefined) throw new MalformedRow(`${quoted(both)} is both added and removed.`);
  return { ...postKey(input), ...textFields(input), addTags, removeTags };
}

export function resourceRecord(input: MutationEditResourceArgs): ResourceRecord {
  return {
    kind: "resource",
    key: cleanName("resource key", input.resource),
    ...textFields(input),
    url: givenText("URL", input.url),
    isPublication: input.isPublication ?? undefined,
  };
}

function textFields({ title, description }: TextFields): TextFields {
  return { title: givenText("title", title), description: givenText("description", description) };
}

/** Null leaves the stored text as it is, like an absent argument. A blank text removes it. */
function givenText(kind: TextKind, text: string | null | undefined): string | null | undefined {
  return text == null ? undefined : (cleanText(kind, text) ?? null);
}

export function userRecord(input: MutationSetUserAttributesArgs): UserRecord {
  const attributes = cleanedList("attributes", input.attributes ?? [], ({ name, value }) =>
    cleanAttribute(name, value ?? ""),
  );
  const reserved = attributes.find(
    ([name, value]) => value !== null && USER_COLUMNS.includes(name),
  );
  if (reserved) {
    const message = `An attribute cannot be called "${reserved[0]}". To mark a spammer, use isSpammer.`;
    throw new FolkscopeError("BAD_USER_INPUT", message);
  }
  return {
    kind: "user",
    name: cleaned("user", () => cleanName("user name", input.user)),
    attributes: new Map(attributes),
    isSpammer: input.isSpammer ?? undefined,
  };
}

export function requestRecord(input: RequestInput, site: Site, host: string | null): RequestRecord {
  const [from, to] = [input.referer?.trim() ?? "", input.target.trim()];
  const address = [from, to].find(hasHost);
  if (host === null && address !== undefined) {
    throw new MalformedRow(
      `${quoted(address)} may be on the site or not. Give its host as \`site\`.`,
    );
  }
  const pages = pagesOfRequest(site, from, to);
  if (!pages) throw new MalformedRow(`the target ${quoted(to)} is not on ${host}.`);
  return {
    kind: "request",
    user: input.user == null ? undefined : cleanName("user name", input.user),
    // A blank value, such as from a missing cookie, identifies no visitor.
    visitor: input.visitor?.trim() || undefined,
    time: secondsOf(input.requestedAt ?? new Date()),
    method: methodOf(input.method),
    status: statusOf(String(input.status)),
    detail: to,
    ...pages,
  };
}

/** Read as a file's time is, so that whatever is stored can be exported and imported again. */
function secondsOf(time: Date | null | undefined): number | undefined {
  return time ? new TimeReader({}).read(time.toISOString()) : undefined;
}

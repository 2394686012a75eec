import type { ResourceRecord } from "../../formats/records.ts";
import { checkStorable, type TextKind } from "../../formats/storable.ts";
import { NO_USER } from "../change-dataset.ts";
import { tableOf } from "../partitions/table-of.ts";
import type { NameTable } from "./name-writer.ts";
import { showPostTexts } from "./show-post-texts.ts";

export interface UserFacts {
  /** Null removes a stored attribute. */
  readonly attributes: Record<string, string | null>;
  readonly isSpammer?: boolean;
}

export interface ResourceFacts extends Omit<ResourceRecord, "kind" | "key"> {
  /** What a new resource shows where its catalogue gives no text: that of its first post with one. */
  readonly postTitle?: string;
  readonly postDescription?: string;
}

export const TAGS: NameTable<never> = {
  table: "tags",
  nameColumn: "name",
  kind: "tag",
  counter: "nextTagId",
  factColumns: [],
  mergeFacts: (_, later) => later,
  copyFacts() {},
  async updateFacts() {},
};

export const USERS: NameTable<UserFacts> = {
  table: "users",
  nameColumn: "name",
  kind: "user name",
  counter: "nextUserId",
  factColumns: ["is_spammer", "attributes"],

  mergeFacts(earlier, { attributes, isSpammer }) {
    for (const name in attributes) {
      checkStorable("attribute", name);
      givenText("attribute", attributes[name]);
    }
    return {
      attributes: earlier ? { ...earlier.attributes, ...attributes } : attributes,
      isSpammer: isSpammer ?? earlier?.isSpammer,
    };
  },

  copyFacts(rows, facts) {
    const attributes = facts?.attributes ?? {};
    for (const name in attributes) if (attributes[name] === null) delete attributes[name];
    rows.boolean(facts?.isSpammer ?? false).jsonb(attributes);
  },

  async updateFacts(change, facts) {
    const users = tableOf(change.dataset, "users");
    const { rows } = await change.client.query<{ spamChanged: boolean }>(
      `UPDATE ${users} users SET (is_spammer, attributes) = (merged.is_spammer, merged.attributes)
       FROM unnest($2::int[], $3::boolean[], $4::jsonb[]) given (id, is_spammer, attributes),
       LATERAL (
         SELECT old.is_spammer AS was_spammer, coalesce(given.is_spammer, old.is_spammer) AS is_spammer,
           jsonb_strip_nulls(old.attributes || given.attributes) AS attributes
         FROM ${users} old WHERE old.dataset_id = $1 AND old.id = given.id LIMIT 1) merged
       WHERE users.dataset_id = $1 AND users.id = given.id
         AND (users.is_spammer, users.attributes) <> (merged.is_spammer, merged.attributes)
       RETURNING merged.is_spammer <> was_spammer AS "spamChanged"`,
      [
        change.dataset.id,
        facts.map(([id]) => id),
        facts.map(([, { isSpammer }]) => isSpammer),
        facts.map(([, { attributes }]) => JSON.stringify(attributes)),
      ],
    );
    if (rows.length > 0) change.noteChange();
    if (rows.some(({ spamChanged }) => spamChanged)) change.noteRewrite();
  },
};

const RESOURCE_FACTS =
  "is_publication, url, title, title_from_post, description, description_from_post";

/** In the arguments, null leaves a fact as it is and an empty text removes it. */
const MERGED_RESOURCE_FACTS = `coalesce(new_kind, is_publication), nullif(coalesce(new_url, url), ''),
  nullif(coalesce(new_title, title), ''), title_from_post AND new_title IS NULL,
  nullif(coalesce(new_description, description), ''), description_from_post AND new_description IS NULL`;

export const RESOURCES: NameTable<ResourceFacts> = {
  table: "resources",
  nameColumn: "key",
  kind: "resource key",
  counter: "nextResourceId",
  factColumns: RESOURCE_FACTS.split(", "),

  mergeFacts: (earlier, later) => ({
    isPublication: later.isPublication ?? earlier?.isPublication,
    url: givenText("URL", later.url) ?? earlier?.url,
    title: givenText("title", later.title) ?? earlier?.title,
    description: givenText("description", later.description) ?? earlier?.description,
    postTitle: earlier?.postTitle || later.postTitle,
    postDescription: earlier?.postDescription || later.postDescription,
  }),

  copyFacts(rows, { isPublication, url, title, description, postTitle, postDescription } = {}) {
    rows.boolean(isPublication ?? false).text(url || undefined);
    rows.text(title || postTitle || undefined).boolean(!title && Boolean(postTitle));
    rows.text(description || postDescription || undefined);
    rows.boolean(!description && Boolean(postDescription));
  },

  async updateFacts(change, facts) {
    const columns = (["isPublication", "title", "url", "description"] as const).map((fact) =>
      facts.map(([, given]) => given[fact]),
    );
    const { rows } = await change.client.query<{ id: number }>(
      `UPDATE ${tableOf(change.dataset, "resources")} resources
       SET (${RESOURCE_FACTS}) = (${MERGED_RESOURCE_FACTS})
       FROM unnest($2::int[], $3::boolean[], $4::text[], $5::text[], $6::text[])
         given (id, new_kind, new_title, new_url, new_description)
       WHERE dataset_id = $1 AND resources.id = given.id
         AND (${RESOURCE_FACTS}) IS DISTINCT FROM (${MERGED_RESOURCE_FACTS})
       RETURNING resources.id`,
      [change.dataset.id, facts.map(([id]) => id), ...columns],
    );
    for (const { id } of rows) change.notePost(NO_USER, id);
    const emptied = facts.filter(
      ([, { title, description }]) => title === "" || description === "",
    );
    await showPostTexts(
      change,
      emptied.map(([id]) => id),
    );
  },
};

/** A text that the store takes. One that is to be removed becomes empty. */
export function givenText(kind: TextKind, text: string | null | undefined): string | undefined {
  if (text) checkStorable(kind, text);
  return text === null ? "" : text;
}

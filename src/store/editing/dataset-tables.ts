/**
 * Every table with a `dataset_id`, and what erasing a user does to it. There are no foreign keys,
 * so a test holds this list to the database's catalogue.
 *
 * - "source": the data itself, from which the user's rows are picked out.
 * - "derived": computed from everyone's data, so all of the data set's rows go.
 * - "by user": the rows with the user's `user_id` go.
 * - "impersonal": says nothing about any user.
 */
export const DATASET_TABLES = {
  users: "source",
  tags: "source",
  resources: "source",
  posts: "source",
  assignments: "source",
  pages: "source",
  page_attributes: "source",
  visitors: "source",
  requests: "source",
  beliefs: "source",
  post_changes: "by user",
  untimed_files: "impersonal",
  visitor_keys: "impersonal",
  erasures: "impersonal",
  abandoned_resources: "impersonal",
  ancestors: "impersonal",
  trained_models: "derived",
  downloads: "derived",
  evaluation_runs: "derived",
  run_outcomes: "derived",
  stored_files: "derived",
  studies: "impersonal",
  impressions: "by user",
} as const satisfies Record<string, "source" | "derived" | "by user" | "impersonal">;

/** What a column can hold, under the name that `ColumnInput.role` has for it. */
export interface Role {
  readonly role: string;
  readonly label: string;
  /** Whether several columns can have it. */
  readonly isRepeatable?: boolean;
}

/** The formats that read any table: what a row is in each, and the roles that users choose. */
export const TABLE_KINDS = {
  table: {
    label: "A post or a tag assignment",
    roles: [
      { role: "user", label: "User" },
      { role: "resource", label: "Resource" },
      { role: "tag", label: "One tag", isRepeatable: true },
      { role: "tags", label: "List of tags", isRepeatable: true },
      { role: "time", label: "Time" },
      { role: "title", label: "Title" },
      { role: "url", label: "URL" },
      { role: "description", label: "Description" },
    ],
  },
  requests: {
    label: "A request or a transition",
    roles: [
      { role: "target", label: "Requested page" },
      { role: "referer", label: "Previous page" },
      { role: "user", label: "User" },
      { role: "session", label: "Session" },
      { role: "time", label: "Time" },
      { role: "count", label: "Count" },
      { role: "status", label: "HTTP status" },
      { role: "method", label: "HTTP method" },
    ],
  },
  beliefs: {
    label: "A cell of a belief matrix",
    roles: [
      { role: "referer", label: "Source" },
      { role: "target", label: "Target" },
      { role: "weight", label: "Weight" },
    ],
  },
  users: {
    label: "A user with attributes",
    roles: [
      { role: "user", label: "User" },
      { role: "gender", label: "Gender" },
      { role: "spammer", label: "Is a spammer" },
    ],
  },
  pages: {
    label: "A page with attributes",
    roles: [
      { role: "page", label: "Page" },
      { role: "latitude", label: "Latitude" },
      { role: "longitude", label: "Longitude" },
    ],
  },
} satisfies Record<string, { label: string; roles: readonly Role[] }>;

export type TableKind = keyof typeof TABLE_KINDS;

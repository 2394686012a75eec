import { plainHeader, type Role } from "./roles.ts";

/**
 * The table that one program exports. Headers are listed in lower case without punctuation, with
 * spaces between them.
 */
export interface KnownExport {
  readonly name: string;
  /** The headers that tell it from other tables. */
  readonly signature: string;
  /** The headers for each role, of which the first in the file is read. No other role is looked for. */
  readonly roles: Partial<Record<Role, string>>;
  readonly tagSeparator?: string;
  /** Where a row's resource is blank, the first of these columns that is not stands in. */
  readonly otherKeys?: string;
  readonly automaticTags?: string;
  /** A row with no tags takes those of its `folder`, unless the program made that folder. */
  readonly builtInFolders?: RegExp;
  readonly holdsPublications?: boolean;
  /** Whether it may have the invented posts that mark a dump of Stack Exchange. */
  readonly hasWatermarks?: boolean;
}

const BOOKMARK = { url: "url", title: "title", tags: "tags" };

const KNOWN_EXPORTS: readonly KnownExport[] = [
  {
    name: "Pocket",
    signature: "url timeadded tags status",
    roles: { ...BOOKMARK, time: "timeadded" },
    tagSeparator: "|",
  },
  {
    name: "Raindrop",
    signature: "url excerpt tags created",
    roles: { ...BOOKMARK, time: "created", description: "excerpt" },
    tagSeparator: ",",
    builtInFolders: /^unsorted$/i,
  },
  {
    name: "Instapaper",
    signature: "url title selection folder",
    roles: { ...BOOKMARK, time: "timestamp", description: "selection" },
    tagSeparator: ",",
    builtInFolders: /^(?:unread|archive|starred|liked)$/i,
  },
  {
    name: "linkding",
    signature: "url tagnames dateadded",
    roles: {
      ...BOOKMARK,
      tags: "tagnames",
      time: "dateadded",
      description: "description",
      shared: "shared",
    },
  },
  {
    name: "Zotero",
    signature: "key itemtype manualtags",
    roles: {
      ...BOOKMARK,
      resource: "doi key",
      tags: "manualtags",
      time: "dateadded",
      description: "abstractnote",
    },
    tagSeparator: ";",
    otherKeys: "url key",
    automaticTags: "automatictags",
    holdsPublications: true,
  },
  {
    name: "Stack Exchange Data Explorer",
    signature: "id owneruserid tags",
    roles: {
      user: "owneruserid",
      resource: "id",
      tags: "tags",
      title: "title",
      time: "creationdate",
    },
    hasWatermarks: true,
  },
];

export function knownExportOf(headers: readonly string[]): KnownExport | undefined {
  const plain = new Set(headers.map(plainHeader));
  return KNOWN_EXPORTS.find(({ signature }) =>
    signature.split(" ").every((header) => plain.has(header)),
  );
}

import { EVENT_OPTIONS, type FileOption } from "../read-options.ts";
import type { Reading } from "../reading/reading.ts";
import { stemOf } from "../reading/source-file.ts";
import type { Fate } from "../reading/tally.ts";
import { MAX_BYTES } from "../storable.ts";

export interface Bookmark {
  readonly url: string;
  readonly title: string;
  readonly note: string;
  readonly tags: readonly string[];
  readonly time: string;
  readonly isPrivate: boolean;
  /** Set where a public bookmark has kept tags that only its owner may see. */
  readonly hasPrivateTags?: boolean;
}

/** The options that have an effect on a file of bookmarks. */
export const COLLECTION_OPTIONS: readonly FileOption[] = [...EVENT_OPTIONS, "user", "tagSeparator"];

/** The user whose collection a file is: the one given, the one it names, or else the file's name. */
export function ownerOf({ options, file, tally }: Reading, named?: string): string {
  const user = options.user ?? named ?? stemOf(file);
  tally.settings.set("user", user);
  return user;
}

/** A DOI in the one spelling under which two people's libraries share it. */
export function plainDoi(doi: string): string {
  return doi
    .trim()
    .replace(/^(?:https?:\/\/(?:dx\.)?doi\.org\/|doi:\s*)/i, "")
    .toLowerCase();
}

export function addBookmark(reading: Reading, user: string, bookmark: Bookmark): Fate {
  const { url, title, note, tags, time, isPrivate } = bookmark;
  if (isPrivate && !reading.options.includePrivate) return "private";
  // Firefox lists its saved searches among the bookmarks.
  if (url.startsWith("place:") || url.trim() === "") return "not a bookmark";
  // Browsers hold whole programs and pictures as addresses.
  if (Buffer.byteLength(url) > MAX_BYTES["resource key"]) return "address too long";
  // A browser that does not know the date writes 0.
  const fate = reading.records.post(user, url, tags, reading.times.read(time) || undefined, {
    title,
    description: note,
    isPrivate: isPrivate || bookmark.hasPrivateTags,
  });
  if (fate === "kept") reading.records.resource(url, { url });
  return fate;
}

/** On Pinboard, a tag that starts with a period is visible to its owner alone. */
export function withoutPrivateTags({ options, tally }: Reading, bookmark: Bookmark): Bookmark {
  if (!bookmark.tags.some((tag) => tag.startsWith("."))) return bookmark;
  const tags = bookmark.tags.filter((tag) => options.includePrivate || !tag.startsWith("."));
  const leftOut = bookmark.tags.length - tags.length;
  const setting = "private tags left out";
  if (leftOut > 0)
    tally.settings.set(setting, String(leftOut + Number(tally.settings.get(setting) ?? 0)));
  return { ...bookmark, tags, hasPrivateTags: tags.some((tag) => tag.startsWith(".")) };
}

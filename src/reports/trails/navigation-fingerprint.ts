import { indexesWhere } from "../../basics/indexes-where.ts";
import { rowCount, rowLength } from "../../basics/rows.ts";
import type { Column } from "../../basics/shared-arrays.ts";
import { textColumn } from "../../basics/text-column.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { NO_STEP, type Navigation } from "../../trails/navigation.ts";
import { isAboutResource, isAboutTag, NAMED, NONE } from "../../trails/pages.ts";
import { Fingerprint, fingerprintOf } from "../fingerprint.ts";

/**
 * Covers the posts, the requests with their visitors' attributes, listed states, matrices and
 * pages' attributes.
 */
export function navigationFingerprint(folksonomy: Folksonomy, navigation: Navigation): string {
  const { pages, requests, isListed, isSpammer, attributes, matrices } = navigation;
  const { users, tags, resources } = folksonomy.data.vocabulary;
  const fingerprint = new Fingerprint();

  function addText(text: string): void {
    fingerprint.ids(Int32Array.of(0), textColumn([text]));
  }

  function addPages(ids: Int32Array): void {
    const subjects = (isOfKind: (type: number) => boolean): Int32Array =>
      ids.map((page) => (page >= 0 && isOfKind(pages.type[page]) ? pages.subject[page] : NONE));
    fingerprint
      .numbers(ids.map((page) => (page < 0 ? page : pages.type[page])))
      .ids(
        ids.map((page) => (page < 0 ? NONE : pages.owner[page])),
        users.texts,
      )
      .ids(subjects(isAboutTag), tags.texts)
      .ids(subjects(isAboutResource), resources.texts)
      .ids(
        subjects((type) => type === NAMED),
        pages.names.texts,
      );
  }

  addText(fingerprintOf(folksonomy));
  fingerprint.ids(requests.user, users.texts, isSpammer);
  fingerprint.numbers(requests.time).numbers(requests.method).numbers(requests.status);
  addPages(requests.referer);
  addPages(requests.target);
  addPages(indexesWhere(isListed.length, (page) => isListed[page] === 1));
  for (const [name, { values, valueOfUser }] of attributes) {
    addText(name);
    fingerprint.ids(
      requests.user.map((user) => (user === NONE ? NONE : valueOfUser[user])),
      values.texts,
    );
  }
  for (const [name, { source, target, weight }] of matrices) {
    addText(name);
    addPages(source);
    addPages(target);
    fingerprint.numbers(weight);
  }

  // These columns are hashed only if they hold values, so that an earlier release's manifest still matches.
  const { visitor, trail, step, count, marks, linkType, linkTypes } = requests;
  const addIfUsed = (name: string, column: Column, unused: number, add: () => unknown): void => {
    if (column.every((value: number) => value === unused)) return;
    addText(name);
    add();
  };
  addIfUsed("visitor", visitor, NONE, () => fingerprint.ids(visitor));
  addIfUsed("trail", trail, NONE, () => fingerprint.ids(trail));
  addIfUsed("step", step, NO_STEP, () => fingerprint.numbers(step));
  addIfUsed("count", count, 1, () => fingerprint.numbers(count));
  addIfUsed("marks", marks, 0, () => fingerprint.numbers(marks));
  addIfUsed("type", linkType, NONE, () => fingerprint.ids(linkType, textColumn(linkTypes)));
  const { names, entries, values } = navigation.pageAttributes;
  addIfUsed("page attributes", entries.offsets, 0, () => {
    const described = indexesWhere(rowCount(entries), (page) => rowLength(entries, page) > 0);
    addPages(described);
    fingerprint.numbers(described.map((page) => rowLength(entries, page)));
    fingerprint
      .ids(entries.values, textColumn(names))
      .numbers(values.offsets)
      .numbers(values.bytes);
  });
  return fingerprint.digest();
}

import type { ReactNode } from "react";
import { Panel } from "../parts/panel.tsx";

const KINDS = {
  "Tables of posts":
    "CSV, TSV, JSON or Parquet with a user, a resource and tags. Any headers will do.",
  "Public data sets": "BibSonomy, CiteULike, MovieLens, HetRec, Stack Exchange and TagRec's files.",
  "Your own bookmarks": "Exports of browsers, Pinboard, Pocket, Raindrop and Zotero, and BibTeX.",
  Navigation: "Access logs, clickstreams, lists of trails, and Wikispeedia's paths.",
  "Facts for hypotheses": "Tables of users or pages, and matrices of sources, targets and weights.",
};

export function WhatIsRead(): ReactNode {
  return (
    <Panel
      title="What can be imported"
      hint="Formats are recognised by their contents, and archives are unpacked. Choose the files of one download together."
    >
      <dl className="facts">
        {Object.entries(KINDS).map(([kind, examples]) => (
          <div key={kind}>
            <dt>{kind}</dt>
            <dd>{examples}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}

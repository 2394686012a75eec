import { useState, type ReactNode } from "react";
import { TagVariantsDocument, type VariantsFragment } from "../../generated/web/operations.ts";
import { useScope } from "../api/scopes.ts";
import { useDebounced } from "../api/use-debounced.ts";
import { NameField } from "../browse/name-field.tsx";
import { Field } from "../controls/field.tsx";
import { optionsOf } from "../controls/option.ts";
import { Select } from "../controls/select.tsx";
import { DataTable, titled } from "../parts/data-table.tsx";
import { TagLink } from "../parts/links.tsx";
import { Pager } from "../parts/pager.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Reveal } from "../parts/reveal.tsx";
import { Empty, Notice } from "../parts/states.tsx";
import { counted, titleOf, type ViewProps } from "../parts/view.ts";
import { useAddress, type Place } from "../state/address.tsx";
import { MergeDialog } from "./merge-dialog.tsx";

const LIKENESSES = optionsOf({ "": "Any", spelling: "Spelt alike", use: "Only used alike" });

export function TagVariantsPanel({ dataset }: ViewProps): ReactNode {
  const address = useAddress();
  const [outcome, setOutcome] = useState<string>();
  const [tag = "", likeness = ""] = [address.get("variantsOf"), address.get("alike")];
  // The list has no `before`, so the way back is the cursors that led here.
  const cursors = address.list("after") ?? [];
  const narrow = (changes: Place): void =>
    address.change({ ...changes, after: null }, { replace: true });
  const { settled } = useDebounced({ tag: tag.trim(), minPosts: address.number("minPosts") });
  const isSpeltAlike = likeness ? likeness === "spelling" : undefined;
  const variables = {
    dataset: dataset.name,
    tag: settled.tag,
    isOfTag: settled.tag !== "",
    filter: { isSpeltAlike, minPosts: settled.minPosts },
    after: cursors.at(-1),
  };
  const controls = (
    <>
      <NameField
        kind="tags"
        dataset={dataset}
        label="Variants of"
        placeholder="Any tag"
        text={tag}
        onChange={(variantsOf) => narrow({ variantsOf })}
      />
      <Select
        label="Likeness"
        options={LIKENESSES}
        value={likeness}
        onChange={(alike) => narrow({ alike })}
      />
      <Field
        label="Least posts of the variant"
        type="number"
        min={1}
        placeholder="1"
        value={address.get("minPosts")}
        onChange={(minPosts) => narrow({ minPosts })}
      />
    </>
  );
  return (
    <QueryPanel
      title="Tag variants"
      hint="Pairs of tags that may mean the same, the likeliest first. Judge each yourself: nothing is merged unasked."
      controls={controls}
      query={TagVariantsDocument}
      variables={variables}
      waiting="Comparing the tags…"
    >
      {(found) => {
        const pairs = found.mergeCandidates ?? found.tag?.variants;
        if (!pairs) return <Empty>There is no tag "{settled.tag}".</Empty>;
        const { hasNextPage, endCursor } = pairs.pageInfo;
        return (
          <>
            {outcome && (
              <Reveal key={outcome}>
                <Notice tone="success">{outcome}</Notice>
              </Reveal>
            )}
            <Pairs dataset={dataset} pairs={pairs} onMerged={setOutcome} />
            <Pager
              onBack={cursors.length > 0 && (() => address.change({ after: cursors.slice(0, -1) }))}
              onForward={
                hasNextPage && (() => address.change({ after: [...cursors, endCursor ?? ""] }))
              }
            />
          </>
        );
      }}
    </QueryPanel>
  );
}

interface PairsProps extends ViewProps {
  readonly pairs: VariantsFragment;
  readonly onMerged: (outcome: string) => void;
}

function Pairs({ dataset, pairs: { nodes, totalCount }, onMerged }: PairsProps): ReactNode {
  const mayWrite = useScope("WRITE");
  if (nodes.length === 0) return <Empty>No pair of tags looks alike.</Empty>;
  const table = {
    caption: `${nodes.length} of ${counted(totalCount, "pair")} in ${titleOf(dataset)}`,
    columns: [...titled("Tag", "Variant"), { title: "Score", digits: 2 }, { title: "Evidence" }],
    rows: nodes.map(({ tag, variant, score, reasons }) => [
      tag.name,
      variant.name,
      score,
      reasons.join(" "),
    ]),
  };
  const cells = nodes.map(({ tag, variant, reasons }) => [
    ...[tag, variant].map(({ name, postCount }) => (
      <div key={name}>
        <TagLink name={name} /> <small className="whole">{counted(postCount, "post")}</small>
      </div>
    )),
    undefined,
    <div key={`${tag.name} ${variant.name}`} className="with-action">
      <span>{reasons.join(" ")}</span>
      {mayWrite && <MergeDialog dataset={dataset} tags={[tag, variant]} onMerged={onMerged} />}
    </div>,
  ]);
  return <DataTable table={table} name="tag variants" show={(row, column) => cells[row][column]} />;
}

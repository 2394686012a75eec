import type { ReactNode } from "react";
import { TagCloudDocument } from "../../generated/web/operations.ts";
import { To } from "../state/address.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Empty } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";

export function TagCloudPanel({ dataset, path }: ViewProps & { path: string }): ReactNode {
  return (
    <QueryPanel
      title="Tag cloud"
      query={TagCloudDocument}
      variables={{ dataset: dataset.name, path }}
    >
      {({ page }) => {
        const cloud = page?.tagCloud ?? [];
        if (cloud.length === 0) return <Empty>This page lists no tags.</Empty>;
        // Counts have heavy tails, so sizes follow their logarithm.
        const size = (count: number): string =>
          `${0.9 + (0.9 * Math.log(count)) / Math.log(cloud[0].count + 1)}em`;
        return (
          <ul className="cloud">
            {cloud
              .toSorted((left, right) => left.tag.name.localeCompare(right.tag.name))
              .map(({ tag, count }) => (
                <li key={tag.name}>
                  <To place={{ view: "browse", tag: tag.name }} style={{ fontSize: size(count) }}>
                    {tag.name}
                  </To>
                  <small> {count}</small>
                </li>
              ))}
          </ul>
        );
      }}
    </QueryPanel>
  );
}

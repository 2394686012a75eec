import { useEffect } from "react";
import {
  ExampleResourceDocument,
  type RecommendSettingQuery,
} from "../../generated/web/operations.ts";
import { useData } from "../api/use-data.ts";
import { useAddress } from "../state/address.tsx";
import { isBlank, requestIn } from "./request.ts";

type User = NonNullable<RecommendSettingQuery["dataset"]>["users"]["nodes"][number];

/**
 * Fills an empty address with the most active user, and the most posted resource that has their
 * favourite tag and that they have yet to post. Gives whether it is still looking for that.
 */
export function useExample(dataset: string, user: User | undefined): boolean {
  const address = useAddress();
  const isDue = user !== undefined && !address.get("example") && isBlank(requestIn(address));
  const tags = user?.tagCloud.map(({ tag }) => tag.name) ?? [];
  const variables = { dataset, user: user?.name ?? "", tags };
  const { data, failure } = useData(ExampleResourceDocument, variables, !isDue);
  const found = data?.dataset;
  const resource = (found?.unposted.nodes.at(0) ?? found?.any.nodes.at(0))?.key;
  useEffect(() => {
    if (isDue && (data ?? failure))
      address.change({ user: user.name, resource, example: "yes" }, { replace: true });
  });
  return isDue;
}

import type { ReactNode } from "react";
import type { SplitName, TieRule } from "../../../generated/web/operations.ts";
import { Disclosure } from "../../controls/disclosure.tsx";
import { Field } from "../../controls/field.tsx";
import type { Option } from "../../controls/option.ts";
import { Select } from "../../controls/select.tsx";
import { boundTo, useAddress } from "../../state/address.tsx";
import { chosenSplit } from "./setup.ts";

const SPLITS: readonly Option<SplitName>[] = [
  {
    value: "LEAVE_LAST_OUT",
    label: "Leave last out",
    hint: "Tests the latest post of each user, as the paper does.",
  },
  {
    value: "TIME_CUT",
    label: "Time cut",
    hint: "Tests all posts from one time on. Only this keeps the future out of training.",
  },
  {
    value: "PER_USER_SHARE",
    label: "Each user's latest share",
    hint: "Tests the latest posts of each user, but never the first.",
  },
];

const TIE_RULES: readonly Option<TieRule>[] = [
  { value: "SEEDED", label: "By a seed", hint: "The order of the file's rows does not matter." },
  {
    value: "IMPORT_ORDER",
    label: "As in the file",
    hint: "The later row is the later post, as in TagRec.",
  },
];

/** How the posts become training and test posts. */
export function ProtocolFields(): ReactNode {
  const address = useAddress();
  const split = chosenSplit(address);
  const hasCutAt = split === "TIME_CUT" && address.get("cutAt") !== undefined;
  return (
    <>
      <Select
        label="Split"
        options={SPLITS}
        hint={SPLITS.find(({ value }) => value === split)?.hint}
        {...boundTo(address, "split")}
        value={split}
      />
      {split !== "LEAVE_LAST_OUT" && (
        <div className="fields">
          <Field
            label="% tested"
            type="number"
            min={0}
            max={100}
            step="any"
            disabled={hasCutAt}
            {...boundTo(address, "percent")}
            {...(hasCutAt ? { value: "" } : { placeholder: "20" })}
          />
          {split === "TIME_CUT" && (
            <Field
              label="Or cut at (UTC)"
              type="datetime-local"
              step="any"
              {...boundTo(address, "cutAt")}
            />
          )}
        </div>
      )}
      <Disclosure title="Users, p-core and ties">
        <PostFields />
      </Disclosure>
    </>
  );
}

function PostFields(): ReactNode {
  const address = useAddress();
  const ties = (address.get("ties") as TieRule | undefined) ?? "SEEDED";
  return (
    <>
      <Field
        label="Least posts of a tested user"
        hint="Users with fewer are still trained on."
        type="number"
        min={1}
        placeholder={chosenSplit(address) === "TIME_CUT" ? "1" : "2"}
        {...boundTo(address, "minUserPosts")}
      />
      <Field
        label="p-core"
        hint="Keeps only users, tags and resources that are in this many posts."
        type="number"
        min={1}
        placeholder="1"
        {...boundTo(address, "core")}
      />
      <div className="fields">
        <Field
          className="half"
          label="% of users kept"
          type="number"
          min={0}
          max={100}
          step="any"
          placeholder="100"
          {...boundTo(address, "sample")}
        />
        {address.get("sample") && (
          <Field
            className="half"
            label="Seed of the sample"
            type="number"
            placeholder="1"
            {...boundTo(address, "sampleSeed")}
          />
        )}
      </div>
      <div className="fields">
        <Select
          className="half"
          label="Order of equal times"
          options={TIE_RULES}
          {...boundTo(address, "ties")}
          value={ties}
        />
        {ties === "SEEDED" && (
          <Field
            className="half"
            label="Seed of the order"
            type="number"
            placeholder="1"
            {...boundTo(address, "tieSeed")}
          />
        )}
      </div>
    </>
  );
}

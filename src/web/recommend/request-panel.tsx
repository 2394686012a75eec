import type { ReactNode } from "react";
import { NameField } from "../browse/name-field.tsx";
import { Field } from "../controls/field.tsx";
import { Panel } from "../parts/panel.tsx";
import { counted, type ViewProps } from "../parts/view.ts";
import { useAddress } from "../state/address.tsx";
import { requestIn } from "./request.ts";
import type { DraftPost } from "./use-draft-post.ts";

interface RequestProps extends ViewProps {
  readonly stored: DraftPost["stored"];
  /** Missing where posts have no times. */
  readonly defaultTime: string | null;
}

/** Keeps a hint's line while its text is on its way, so that the fields below do not jump. */
const BLANK_LINE = "\u00a0";

export function RequestPanel({ dataset, stored, defaultTime }: RequestProps): ReactNode {
  const address = useAddress();
  const request = requestIn(address);
  const set = (name: string) => (text: string) =>
    address.change({ [name]: text, example: "no" }, { replace: true });
  const hintOf = (kind: "user" | "resource"): ReactNode => {
    if (!request[kind]) return `With no ${kind}, only the other side counts.`;
    if (!stored) return BLANK_LINE;
    const found: { postCount: number; title?: string | null } | null = stored[kind];
    if (!found)
      return (
        <span className="unknown">
          No such {kind} in {dataset.name}: treated as new.
        </span>
      );
    return [found.title, counted(found.postCount, "post")].filter(Boolean).join(" · ");
  };
  const isExample = address.get("example") === "yes";
  return (
    <Panel
      title="Who tags what"
      hint={isExample ? "An example to start from." : "The lists follow as you type."}
    >
      <NameField
        kind="users"
        dataset={dataset}
        label="User"
        hint={hintOf("user")}
        text={address.get("user") ?? ""}
        onChange={set("user")}
      />
      <NameField
        kind="resources"
        dataset={dataset}
        label="Resource"
        placeholder="Its key, or words of its title"
        hint={hintOf("resource")}
        text={address.get("resource") ?? ""}
        onChange={set("resource")}
      />
      <Field
        label="Title"
        hint={
          stored?.resource && request.title
            ? "Used for the suggestions only. The resource keeps its title."
            : "For algorithms that read text."
        }
        value={address.get("title")}
        onChange={set("title")}
      />
      <Field label="Description" value={address.get("description")} onChange={set("description")} />
      {defaultTime && (
        <div className="fields">
          <Field
            className="grow"
            label="Time of the request (UTC)"
            hint="The user's later posts are ignored. By default it is now, but at most a day after the latest post."
            type="datetime-local"
            value={request.at ?? defaultTime.slice(0, 16)}
            onChange={set("at")}
          />
          {request.at && (
            <button type="button" onClick={() => set("at")("")}>
              Reset
            </button>
          )}
        </div>
      )}
    </Panel>
  );
}

import type { ReactNode } from "react";
import { To } from "../state/address.tsx";

export function UserLink({ name }: { name: string }): ReactNode {
  return (
    <To className="user" place={{ view: "browse", user: name }}>
      {name}
    </To>
  );
}

export function TagLink({ name }: { name: string }): ReactNode {
  return (
    <To className="tag" place={{ view: "browse", tag: name }}>
      {name}
    </To>
  );
}

export function ResourceLink({
  resource,
}: {
  resource: { key: string; title: string | null };
}): ReactNode {
  return (
    <To place={{ view: "browse", resource: resource.key }}>{resource.title ?? resource.key}</To>
  );
}

export function PageLink({ path, children }: { path: string; children?: ReactNode }): ReactNode {
  return <To place={{ view: "browse", page: path }}>{children ?? path}</To>;
}

/** An imported address is a link only if it leads to the web. A `javascript:` one stays text. */
export function OutsideLink({ url }: { url: string }): ReactNode {
  return /^https?:\/\//i.test(url) ? (
    <a href={url} target="_blank" rel="noreferrer">
      {url}
    </a>
  ) : (
    <span>{url}</span>
  );
}

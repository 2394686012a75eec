import type { Address } from "../state/address.tsx";

/** Who tags what, and when. */
export interface TagRequest {
  readonly user?: string;
  readonly resource?: string;
  readonly title?: string;
  readonly description?: string;
  /** In UTC. */
  readonly at?: string;
}

export function requestIn(address: Address): TagRequest {
  const text = (name: string): string | undefined => address.get(name)?.trim() || undefined;
  return {
    user: text("user"),
    resource: text("resource"),
    title: text("title"),
    description: text("description"),
    at: text("at"),
  };
}

export function hasText({ title, description }: TagRequest): boolean {
  return (title ?? description) !== undefined;
}

export function isBlank(request: TagRequest): boolean {
  return (request.user ?? request.resource) === undefined && !hasText(request);
}

import type { TextFields } from "../../formats/records.ts";
import { givenText } from "./name-tables.ts";

/** An absent text leaves the stored one as it is, and an empty one removes it. */
export interface PostText {
  readonly user: number;
  readonly resource: number;
  readonly title?: string;
  readonly description?: string;
}

/** The titles and descriptions of some posts. Each that is given replaces the one before. */
export class PostTexts {
  private readonly byPost = new Map<string, PostText>();

  add(user: number, resource: number, { title, description }: TextFields): void {
    const earlier = this.of(user, resource);
    this.byPost.set(`${user} ${resource}`, {
      user,
      resource,
      title: givenText("title", title) ?? earlier?.title,
      description: givenText("description", description) ?? earlier?.description,
    });
  }

  of(user: number, resource: number): PostText | undefined {
    return this.byPost.size === 0 ? undefined : this.byPost.get(`${user} ${resource}`);
  }

  all(): PostText[] {
    return [...this.byPost.values()];
  }
}

import { Numbering, UNNUMBERED } from "../../basics/off-heap/numbering.ts";
import { Numbers } from "../../basics/off-heap/numbers.ts";

/** In BibSonomy a content id names one post. Its resource's key is a hash that other posts share. */
export class ContentKeys {
  private readonly contents = new Numbering();
  private readonly keys = new Numbering();
  private readonly keyOfContent = new Numbers();
  private readonly hasPosts = new Numbers();

  set(content: string, key: string): void {
    this.keyOfContent.set(this.contents.add(content), this.keys.add(key));
  }

  keyOf(content: string): string | undefined {
    const number = this.contents.find(content);
    return number === UNNUMBERED ? undefined : this.keys.nameOf(this.keyOfContent.at(number));
  }

  noteTagged(content: string): void {
    this.hasPosts.set(this.keyOfContent.at(this.contents.find(content)), 1);
  }

  isTagged(key: string): boolean {
    return this.keys.has(key) && this.hasPosts.at(this.keys.find(key)) === 1;
  }
}

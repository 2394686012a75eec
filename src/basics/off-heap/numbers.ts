const PAGE_BITS = 12;
const PAGE_LENGTH = 1 << PAGE_BITS;

type Page = Int32Array | Float64Array;

/** A number for each index, 0 until it is set. Only the pages that are written to take memory. */
export class Numbers {
  private readonly pages: (Page | undefined)[] = [];
  private readonly type: new (length: number) => Page;

  constructor(type: new (length: number) => Page = Int32Array) {
    this.type = type;
  }

  at(index: number): number {
    return this.pages[index >>> PAGE_BITS]?.[index & (PAGE_LENGTH - 1)] ?? 0;
  }

  set(index: number, value: number): void {
    const page = (this.pages[index >>> PAGE_BITS] ??= new this.type(PAGE_LENGTH));
    page[index & (PAGE_LENGTH - 1)] = value;
  }
}

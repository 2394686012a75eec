/** What a page lists, in names or in ids. A `NAMED` page belongs to trails with no folksonomy. */
export type PageKey<Id = string> =
  | { readonly type: "USER"; readonly user: Id }
  | { readonly type: "USER_TAG"; readonly user: Id; readonly tag: Id }
  | { readonly type: "TAG"; readonly tag: Id }
  | { readonly type: "RESOURCE"; readonly resource: Id }
  | { readonly type: "RESOURCE_USER"; readonly resource: Id; readonly user: Id }
  | { readonly type: "NAMED"; readonly name: string };

export type PageType = PageKey["type"];

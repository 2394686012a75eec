import { Parser, type Handler } from "htmlparser2";
import { MalformedRow } from "../reading/rows.ts";

const BLOCK = /^(?:p|br|div|li|h[1-6]|pre|blockquote|tr|td|th|hr)$/;

/** The parser's work for each tag grows with the number of open elements. */
const MAX_OPEN_ELEMENTS = 1_000;

type Events = Partial<Pick<Handler, "onopentagname" | "onopentag" | "ontext" | "onclosetag">>;

export function markupParser(handler: Events, xmlMode: boolean = false): Parser {
  let depth = 0;
  const counting: Events = {
    onopentag: handler.onopentag,
    ontext: handler.ontext,
    onopentagname(name) {
      if (++depth > MAX_OPEN_ELEMENTS)
        throw new MalformedRow(`elements may be nested ${MAX_OPEN_ELEMENTS} deep.`);
      handler.onopentagname?.(name);
    },
    onclosetag(name, isImplied) {
      depth--;
      handler.onclosetag?.(name, isImplied);
    },
  };
  return new Parser(counting, { xmlMode });
}

/** The words of an HTML fragment, with entities decoded and white space collapsed. */
export function plainText(html: string): string {
  let text = "";
  const separate = (name: string): unknown => BLOCK.test(name) && (text += " ");
  const ontext = (part: string): unknown => (text += part);
  markupParser({ ontext, onopentagname: separate, onclosetag: separate }).end(html);
  return text.replace(/\s+/g, " ").trim();
}

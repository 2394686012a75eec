import { Parser, type Handler } from "htmlparser2";
import { MalformedRow } from "../reading/rows.ts";
import type { Sample } from "../reading/sample.ts";
import { badFile } from "../reading/source-file.ts";

const BLOCK = /^(?:p|br|div|li|h[1-6]|pre|blockquote|tr|td|th|hr)$/;
const DECLARATION = /<(?:\?xml|meta)\s[^>]{0,200}?(?:encoding|charset)\s*=\s*["']?([\w-]+)/i;

/** The parser's work for each tag grows with the number of open elements. */
const MAX_OPEN_ELEMENTS = 1_000;

export function markupParser(handler: Partial<Handler>, xmlMode: boolean = false): Parser {
  let depth = 0;
  const counting: Partial<Handler> = {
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
  return new Parser({ ...handler, ...counting }, { xmlMode });
}

/** The words of an HTML fragment, with entities decoded and white space collapsed. */
export function plainText(html: string): string {
  let text = "";
  const separate = (name: string): unknown => BLOCK.test(name) && (text += " ");
  const ontext = (part: string): unknown => (text += part);
  markupParser({ ontext, onopentagname: separate, onclosetag: separate }).end(html);
  return text.replace(/\s+/g, " ").trim();
}

/** The encoding that an XML declaration or an HTML `meta` element names. */
export function declaredEncoding({ text, file, statedEncoding }: Sample): string | undefined {
  const label = statedEncoding ?? DECLARATION.exec(text.slice(0, 1024))?.[1];
  try {
    return label && new TextDecoder(label).encoding;
  } catch {
    throw badFile(file, `it declares the unknown encoding "${label}". Name one with --encoding.`);
  }
}

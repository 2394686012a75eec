import { useAddress } from "../state/address.tsx";
import { useDraft } from "../state/use-draft.ts";

export interface DraftFields {
  /** The `value` and `onChange` of a field. */
  readonly bound: (name: string) => { value: string | undefined; onChange: (text: string) => void };
  readonly apply: () => void;
  readonly clear: () => void;
  /** Whether the address holds any of them. */
  readonly isApplied: boolean;
}

/** Fields that reach the address together, on request, since every change there starts a computation. */
export function useDraftFields(names: readonly string[]): DraftFields {
  const address = useAddress();
  const key = `trails ${address.get("dataset")} ${names.join()}`;
  const [draft, setDraft] = useDraft<Record<string, string>>(key, {});
  const send = (texts: Record<string, string>): void => {
    address.change(texts);
    setDraft(undefined);
  };
  return {
    bound: (name) => ({
      value: draft[name] ?? address.get(name),
      onChange: (text) => setDraft({ ...draft, [name]: text }),
    }),
    apply: () => send(draft),
    clear: () => send(Object.fromEntries(names.map((name) => [name, ""]))),
    isApplied: names.some((name) => address.get(name) !== undefined),
  };
}

import { useContext, useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import {
  ComboBox as AriaComboBox,
  ComboBoxStateContext,
  Input,
  Label,
  Text,
} from "react-aria-components";
import { OptionList } from "./option-list.tsx";
import type { Option } from "./option.ts";

interface ComboBoxProps {
  readonly label: string;
  readonly hint?: ReactNode;
  readonly placeholder?: string;
  readonly className?: string;
  readonly text: string;
  readonly onChange: (text: string) => void;
  /** Completions of the text, which the caller has filtered. */
  readonly offers: readonly Option[];
  /** Without it, the picked offer's value becomes the text. */
  readonly onPick?: (value: string) => void;
  /** Enter with no offer highlighted. Without it, that submits the form. */
  readonly onEnter?: () => void;
}

/** A field that takes any text, and offers completions while the user types. */
export function ComboBox({
  label,
  hint,
  placeholder,
  className = "",
  text,
  onChange,
  offers,
  onPick = onChange,
  onEnter,
}: ComboBoxProps): ReactNode {
  // The list closes when this changes.
  const [picked, setPicked] = useState<string | null>(null);

  // While its list is open, the library would only close that, and a second Enter would be needed.
  function enter(event: KeyboardEvent<HTMLInputElement>): void {
    const input = event.currentTarget;
    if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    if (input.hasAttribute("aria-activedescendant")) return;
    event.preventDefault();
    if (onEnter) onEnter();
    else input.form?.requestSubmit();
  }

  return (
    <AriaComboBox
      className={`field ${className}`}
      allowsCustomValue
      items={offers}
      inputValue={text}
      onInputChange={(typed) => {
        setPicked(null);
        onChange(typed);
      }}
      value={picked}
      onChange={(value) => {
        setPicked(value as string | null);
        if (value !== null) onPick(value as string);
      }}
    >
      <Label>{label}</Label>
      <Input placeholder={placeholder} onKeyDownCapture={enter} />
      {hint && (
        <Text slot="description" elementType="small">
          {hint}
        </Text>
      )}
      <OptionList options={offers} />
      <OpenForLateOffers hasOffers={offers.length > 0} />
    </AriaComboBox>
  );
}

/** The library opens its list at a key press, when offers from the server have yet to arrive. */
function OpenForLateOffers({ hasOffers }: { hasOffers: boolean }): null {
  const state = useContext(ComboBoxStateContext);
  const hadOffers = useRef(hasOffers);
  useEffect(() => {
    if (hasOffers && !hadOffers.current && state?.isFocused) state.open(null, "input");
    hadOffers.current = hasOffers;
    // Offers that arrive just as the user leaves would open a list that nothing closes.
    if (state?.isOpen && !state.isFocused) state.setOpen(false);
  });
  return null;
}

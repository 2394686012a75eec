import type { ReactNode } from "react";
import { Select } from "../../controls/select.tsx";
import { count } from "../../parts/view.ts";
import { useAddress } from "../../state/address.tsx";
import type { Comparison } from "../use-comparison.ts";

export interface ChosenConcentration {
  readonly k: number;
  /** The control that changes it. */
  readonly select: ReactNode;
}

/** The K under a name in the address, or else the usual one. At 0 there is nothing to analyse, so it is not offered. */
export function useConcentration(
  { concentrations, concentration: { title, explanation } }: Comparison,
  usual: number,
  name: string = "K",
): ChosenConcentration {
  const address = useAddress();
  const offered = concentrations.filter((k) => k > 0);
  const k =
    [address.number(name), usual].find((wanted) => offered.includes(wanted ?? 0)) ??
    Math.max(...concentrations);
  const select = (
    <Select
      className="concentration"
      label={title}
      hint={explanation}
      options={offered.map((one) => ({ value: String(one), label: count(one) }))}
      value={String(k)}
      onChange={(chosen) => address.change({ [name]: chosen })}
    />
  );
  return { k, select };
}

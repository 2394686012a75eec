import type { ReactNode } from "react";
import type { SiteFragment } from "../../../generated/web/operations.ts";
import { Check } from "../../controls/checks.tsx";
import { Disclosure } from "../../controls/disclosure.tsx";
import { Select } from "../../controls/select.tsx";
import { Panel } from "../../parts/panel.tsx";
import { counted } from "../../parts/view.ts";
import { useAddress } from "../../state/address.tsx";
import type { Question } from "../question.ts";
import { FilterForm } from "./filter-form.tsx";
import { SettingsForm } from "./settings-form.tsx";

/** Which requests count as transitions, and which of those are studied. */
export function TransitionsPanel({
  site,
  question,
}: {
  site: SiteFragment;
  question: Question;
}): ReactNode {
  const address = useAddress();
  const { subset, settings } = question.variables;
  const { Filter: filter } = question.about;
  const subsets = site.subsets.nodes;
  return (
    <Panel title="Transitions" hint="Each is one move to the next page.">
      <Select
        label="Subset"
        hint={subsets.find((one) => one.subset === subset)?.explanation}
        options={subsets.map(({ subset, title, family, explanation, transitions, obstacle }) => ({
          value: subset,
          label: title,
          hint: obstacle ?? `${explanation} ${counted(transitions, "transition")}.`,
          group: family,
          isDisabled: obstacle !== null,
        }))}
        value={subset}
        onChange={(subset) => address.change({ subset })}
      />
      <Check
        label="Count anonymous visitors"
        hint="The paper leaves them out. They join only the subset Overall."
        isChecked={settings.includeAnonymous ?? site.settings.includeAnonymous}
        onChange={(isChecked) => address.change({ anonymous: isChecked ? "yes" : "no" })}
      />
      <Disclosure title={filter ? `Narrowed: ${filter}` : "Narrow the subset"}>
        <FilterForm site={site} />
      </Disclosure>
      <Disclosure title="Thresholds and values of K">
        <SettingsForm site={site} />
      </Disclosure>
    </Panel>
  );
}

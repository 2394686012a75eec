import type { ReactNode } from "react";
import type { SiteFragment } from "../../../generated/web/operations.ts";
import { Field } from "../../controls/field.tsx";
import { Form } from "../../controls/form.tsx";
import { SETTING_NAMES } from "../question.ts";
import { useDraftFields } from "../use-draft-fields.ts";

/** The thresholds of the funnel and the subsets. An empty field shows the value that was applied. */
export function SettingsForm({
  site: { settings, concentration },
}: {
  site: SiteFragment;
}): ReactNode {
  const { bound, apply, clear, isApplied } = useDraftFields(SETTING_NAMES);
  const positive = { type: "number", min: 0.01, step: "any" };
  return (
    <>
      <Form className="stack" action="Apply" onSubmit={apply}>
        <Field
          label="Longest pause, in minutes"
          hint="A longer one starts a new trail."
          placeholder={String(settings.maxPauseMinutes)}
          {...positive}
          {...bound("maxPauseMinutes")}
        />
        <Field
          label="Least uses of a tag"
          hint="Rarer tags are in no tag cloud, and a page with an empty cloud is in no transition."
          type="number"
          min={1}
          placeholder={String(settings.minTagUses)}
          {...bound("minTagUses")}
        />
        <Field
          label="% of users in each tagger class"
          max={50}
          placeholder={String(Math.round(100 * settings.classShare))}
          {...positive}
          {...bound("classPercent")}
        />
        <Field
          label="Days that make a long-term user"
          placeholder={String(settings.longTermDays)}
          {...positive}
          {...bound("longTermDays")}
        />
        <Field
          label="Values of K"
          hint={concentration.explanation}
          pattern="\s*(\d+(\.\d+)?([eE]\d{1,2})?(\s+|$))*"
          title="Numbers with spaces between them, such as 0 10 500"
          placeholder={concentration.defaults.join(" ")}
          {...bound("concentrations")}
        />
      </Form>
      {isApplied && (
        <button type="button" className="small" onClick={clear}>
          Go back to the defaults
        </button>
      )}
    </>
  );
}

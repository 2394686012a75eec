import type { ReactNode } from "react";
import type { SiteFragment } from "../../../generated/web/operations.ts";
import { Field } from "../../controls/field.tsx";
import { Form } from "../../controls/form.tsx";
import { optionsOf, type Option } from "../../controls/option.ts";
import { Select } from "../../controls/select.tsx";
import { COMPARISONS, FILTER_NAMES, PAGE_TYPES } from "../question.ts";
import { useDraftFields, type DraftFields } from "../use-draft-fields.ts";

const ANY: Option = { value: "(any)", label: "any" };

/** Conditions on the transitions. It offers only those that this data can tell apart. */
export function FilterForm({ site }: { site: SiteFragment }): ReactNode {
  const { bound, apply, clear, isApplied } = useDraftFields(FILTER_NAMES);
  const pageTypes = site.pageTypes.map((type) => ({ value: type, label: PAGE_TYPES[type] }));
  const attributes = site.visitorAttributes.nodes;
  const attribute = attributes.find(({ name }) => name === bound("attribute").value);
  const comparison = bound("comparison").value || "=";
  return (
    <>
      <Form className="stack" action="Narrow" onSubmit={apply}>
        <div className="fields">
          <Field className="half" label="From day (UTC)" type="date" {...bound("from")} />
          <Field className="half" label="Before day" type="date" {...bound("before")} />
          <Field className="half" label="From step" type="number" min={1} {...bound("firstStep")} />
          <Field className="half" label="Up to step" type="number" min={1} {...bound("lastStep")} />
          {pageTypes.length > 1 && (
            <>
              <AnyOr label="From page" options={pageTypes} {...bound("sourceType")} />
              <AnyOr label="To page" options={pageTypes} {...bound("targetType")} />
            </>
          )}
          {site.linkTypes.length > 0 && (
            <AnyOr label="Type of link" options={named(site.linkTypes)} {...bound("linkType")} />
          )}
          <Field className="half" label="By the user" {...bound("visitor")} />
          {attributes.length > 0 && (
            <AnyOr
              label="Visitor's attribute"
              options={named(attributes.map(({ name }) => name))}
              {...bound("attribute")}
            />
          )}
        </div>
        {attribute && (
          <div className="fields">
            <Select
              className="half"
              label={`Their ${attribute.name}`}
              options={optionsOf<string>(COMPARISONS)}
              {...bound("comparison")}
              value={comparison}
            />
            <Field
              className="half"
              label="Value"
              hint={`Such as ${attribute.examples.slice(0, 4).join(", ")}.`}
              type={comparison === "=" ? "text" : "number"}
              step="any"
              required
              {...bound("value")}
            />
          </div>
        )}
      </Form>
      {isApplied && (
        <button type="button" className="small" onClick={clear}>
          Take the whole subset
        </button>
      )}
    </>
  );
}

type AnyOrProps = ReturnType<DraftFields["bound"]> & { label: string; options: readonly Option[] };

function AnyOr({ label, options, value, onChange }: AnyOrProps): ReactNode {
  return (
    <Select
      className="half"
      label={label}
      options={[ANY, ...options]}
      value={value || ANY.value}
      onChange={(chosen) => onChange(chosen === ANY.value ? "" : chosen)}
    />
  );
}

function named(names: readonly string[]): Option[] {
  return names.map((name) => ({ value: name, label: name }));
}

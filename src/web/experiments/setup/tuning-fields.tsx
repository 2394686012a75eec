import type { ReactNode } from "react";
import { Disclosure } from "../../controls/disclosure.tsx";
import { Field } from "../../controls/field.tsx";
import { Select } from "../../controls/select.tsx";
import { boundTo, useAddress } from "../../state/address.tsx";
import { metricOptions } from "../measures.ts";
import { readPairs, writePairs } from "./notation.ts";
import { experimentOf, openSettings, type Choices } from "./setup.ts";

/** Repeats with several seeds, and a search for the best settings. */
export function TuningFields({ choices }: { choices: Choices }): ReactNode {
  const address = useAddress();
  const { seeds = 1, search } = experimentOf(address, choices);
  const tried = readPairs(address.list("tune") ?? []);
  const tunable = openSettings(address, choices).filter(({ name }) => name !== "seed");
  const tuned = tunable.filter(({ name }) => tried[name]).map(({ title }) => title);
  return (
    <>
      <Disclosure title={seeds === 1 ? "Seeds" : `Seeds: ${seeds}`}>
        <Field
          label="Number of seeds"
          hint="An algorithm that makes random choices is run with each, and gets their mean and deviation. Use five or more for a paper."
          type="number"
          min={1}
          placeholder="1"
          {...boundTo(address, "seeds")}
        />
      </Disclosure>
      {tunable.length > 0 && (
        <Disclosure title={search ? `Tuning: ${tuned.join(", ")}` : "Tuning"}>
          <p className="note">
            Write the values to try, with spaces between them. Each algorithm takes those that do
            best on a further split of the training posts, so the test posts stay unseen.
          </p>
          <div className="fields">
            {tunable.map(({ name, title, ...rule }) => (
              <Field
                key={name}
                className="half"
                label={`${title}: values`}
                placeholder={String(rule.default)}
                value={tried[name]}
                onChange={(text) =>
                  address.change(
                    { tune: writePairs({ ...tried, [name]: text }) },
                    { replace: true },
                  )
                }
              />
            ))}
          </div>
          <div className="fields">
            <Select
              className="half"
              label="Tune by"
              options={metricOptions(choices.metrics)}
              {...boundTo(address, "tuneBy")}
              value={address.get("tuneBy") ?? "MAP"}
            />
            <Field
              className="half"
              label="In the first k tags"
              type="number"
              min={1}
              placeholder="10"
              {...boundTo(address, "tuneAt")}
            />
          </div>
        </Disclosure>
      )}
    </>
  );
}

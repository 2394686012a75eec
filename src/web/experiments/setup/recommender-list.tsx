import type { ReactNode } from "react";
import type { DescribedAlgorithmFragment } from "../../../generated/web/operations.ts";
import { Checks } from "../../controls/checks.tsx";
import { Dialog } from "../../controls/dialog.tsx";
import { Disclosure } from "../../controls/disclosure.tsx";
import { Field } from "../../controls/field.tsx";
import { useAddress } from "../../state/address.tsx";
import { writeRecommender, type Recommender } from "./notation.ts";
import { chosenRecommenders } from "./setup.ts";

interface ListProps {
  readonly algorithms: readonly DescribedAlgorithmFragment[];
}

/** The algorithms to compare. One can be in the list several times, with different settings. */
export function RecommenderList({ algorithms }: ListProps): ReactNode {
  const address = useAddress();
  const chosen = chosenRecommenders(address);
  const change = (recommenders: readonly Recommender[]): void =>
    address.change({ algorithm: recommenders.map(writeRecommender) }, { replace: true });

  function choose(names: readonly string[]): void {
    const kept = ({ name }: DescribedAlgorithmFragment): Recommender[] => {
      const listed = chosen.filter(({ algorithm }) => algorithm === name);
      return listed.length > 0 ? listed : [{ algorithm: name, settings: {} }];
    };
    change(algorithms.filter(({ name }) => names.includes(name)).flatMap(kept));
  }

  return (
    <fieldset className="stack">
      <legend>Algorithms</legend>
      <ul className="picked">
        {chosen.map((recommender, index) => (
          <Entry
            key={`${recommender.algorithm} ${index}`}
            recommender={recommender}
            algorithm={algorithms.find(({ name }) => name === recommender.algorithm)}
            replaceBy={(...entries) => change(chosen.toSpliced(index, 1, ...entries))}
          />
        ))}
      </ul>
      <Dialog opener="Choose algorithms…" title="Algorithms" isWide>
        <Checks
          legend="Tick those to compare."
          options={algorithms.map(({ name, title, summary, familyTitle }) => ({
            value: name,
            label: title,
            hint: summary,
            group: familyTitle,
          }))}
          chosen={[...new Set(chosen.map(({ algorithm }) => algorithm))]}
          onChange={choose}
        />
      </Dialog>
    </fieldset>
  );
}

interface EntryProps {
  readonly recommender: Recommender;
  /** Missing if an address names an algorithm that there is not. */
  readonly algorithm: DescribedAlgorithmFragment | undefined;
  readonly replaceBy: (...recommenders: Recommender[]) => void;
}

function Entry({ recommender, algorithm, replaceBy }: EntryProps): ReactNode {
  const { title = recommender.algorithm, summary, settings = [] } = algorithm ?? {};
  const given = recommender.settings;
  const changes = settings.flatMap(({ name, title }) =>
    given[name] ? `${title} = ${given[name]}` : [],
  );
  const name = <strong>{title}</strong>;
  return (
    <li>
      {settings.length === 0 ? (
        <div>{name}</div>
      ) : (
        <Disclosure
          title={
            <span>
              {name} <small>{changes.join(", ") || "settings"}</small>
            </span>
          }
        >
          {settings.map((setting) => (
            <Field
              key={setting.name}
              label={setting.title}
              hint={setting.explanation}
              type="number"
              min={setting.min}
              max={setting.max}
              step={setting.isInteger ? 1 : "any"}
              placeholder={String(setting.default)}
              value={given[setting.name]}
              onChange={(text) =>
                replaceBy({ ...recommender, settings: { ...given, [setting.name]: text } })
              }
            />
          ))}
          <button
            type="button"
            className="small"
            onClick={() => replaceBy(recommender, recommender)}
          >
            Add a copy to try other settings
          </button>
        </Disclosure>
      )}
      <small>{summary}</small>
      <button
        type="button"
        className="remove"
        aria-label={`Remove ${title}`}
        onClick={() => replaceBy()}
      >
        ×
      </button>
    </li>
  );
}

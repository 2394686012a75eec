import { useId, type ReactNode } from "react";
import { stringifyDocument, type AnyVariables, type TypedDocumentNode } from "urql";
import { useData } from "../api/use-data.ts";
import { Empty, Problem, Waiting } from "./states.tsx";

interface Operation<Data, Variables> {
  readonly query: TypedDocumentNode<Data, Variables>;
  readonly variables: Variables;
}

interface PanelProps {
  readonly title: string;
  readonly children: ReactNode;
  /** What "Open in GraphiQL" shows. */
  readonly behind?: { query: Parameters<typeof stringifyDocument>[0]; variables: unknown };
  readonly isBusy?: boolean;
}

export function Panel({ title, behind, isBusy, children }: PanelProps): ReactNode {
  const id = useId();
  const link =
    behind &&
    new URLSearchParams({
      query: stringifyDocument(behind.query),
      variables: JSON.stringify(behind.variables, null, 2),
    });
  return (
    <section className="panel" aria-labelledby={id} aria-busy={isBusy}>
      <div className="heading">
        <h2 id={id}>{title}</h2>
        {/* With its opener, the new tab inherits the token. */}
        {link && (
          <a href={`/graphiql/#${link.toString()}`} target="_blank" rel="opener">
            Open in GraphiQL
          </a>
        )}
      </div>
      {children}
    </section>
  );
}

interface QueryPanelProps<Fields, Variables> extends Operation<
  { readonly dataset: Fields | null },
  Variables
> {
  readonly title: string;
  /** Says why the first answer may take a while. */
  readonly waiting?: string;
  readonly children: (dataset: Fields) => ReactNode;
}

/** A panel that shows one query about a data set, or else that it loads or why it failed. */
export function QueryPanel<Fields, Variables extends AnyVariables>({
  title,
  query,
  variables,
  waiting,
  children,
}: QueryPanelProps<Fields, Variables>): ReactNode {
  const { data, failure, isLoading } = useData(query, variables);
  return (
    <Panel title={title} behind={{ query, variables }} isBusy={isLoading}>
      {failure ? (
        <Problem failure={failure} />
      ) : !data ? (
        <Waiting>{waiting}</Waiting>
      ) : data.dataset ? (
        children(data.dataset)
      ) : (
        <Empty>This data set has been deleted.</Empty>
      )}
    </Panel>
  );
}

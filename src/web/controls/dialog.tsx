import type { ReactNode } from "react";
import {
  Button,
  Dialog as AriaDialog,
  DialogTrigger,
  Heading,
  Modal,
  ModalOverlay,
} from "react-aria-components";

interface DialogProps {
  /** The label of the button that opens it. */
  readonly opener: string;
  readonly title: string;
  /** Makes the button small, and names it by the title, since each row of a table has one like it. */
  readonly isInRow?: boolean;
  readonly isWide?: boolean;
  readonly children: ReactNode | ((close: () => void) => ReactNode);
}

/** A button that opens a window over the page, which Escape closes. */
export function Dialog({ opener, title, isInRow, isWide, children }: DialogProps): ReactNode {
  return (
    <DialogTrigger>
      <Button className={isInRow ? "small" : ""} aria-label={isInRow ? title : undefined}>
        {opener}
      </Button>
      <ModalOverlay className="backdrop" isDismissable>
        <Modal className={isWide ? "dialog wide" : "dialog"}>
          <AriaDialog className="stack">
            {({ close }) => (
              <>
                <div className="heading">
                  <Heading slot="title">{title}</Heading>
                  <Button className="small" onPress={close}>
                    Close
                  </Button>
                </div>
                {typeof children === "function" ? children(close) : children}
              </>
            )}
          </AriaDialog>
        </Modal>
      </ModalOverlay>
    </DialogTrigger>
  );
}

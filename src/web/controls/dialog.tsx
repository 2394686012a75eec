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
  readonly isWide?: boolean;
  readonly children: ReactNode | ((close: () => void) => ReactNode);
}

/** A button that opens a window over the page, which Escape closes. */
export function Dialog({ opener, title, isWide, children }: DialogProps): ReactNode {
  return (
    <DialogTrigger>
      <Button>{opener}</Button>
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

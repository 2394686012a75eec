import { Component, type ReactNode } from "react";
import { Problem } from "../parts/states.tsx";

const FAILURE = { message: "This view could not be shown. Reload the page to try again." };

/** Keeps the header usable when a view fails, as when its script cannot be fetched. */
export class ViewBoundary extends Component<{ children: ReactNode }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): object {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    return this.state.hasFailed ? <Problem failure={FAILURE} /> : this.props.children;
  }
}

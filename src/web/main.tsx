import { createRoot } from "react-dom/client";
import { Provider } from "urql";
import { client, signInFromAddress } from "./api/client.ts";
import { App } from "./app.tsx";

signInFromAddress();
// Pasting the address into a tab that already shows the workbench changes only the fragment.
addEventListener("hashchange", signInFromAddress);

createRoot(document.getElementById("app") as HTMLElement).render(
  <Provider value={client}>
    <App />
  </Provider>,
);

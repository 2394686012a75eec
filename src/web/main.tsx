import { createRoot } from "react-dom/client";
import { Provider } from "urql";
import { client } from "./api/client.ts";
import { App } from "./app.tsx";

createRoot(document.getElementById("app") as HTMLElement).render(
  <Provider value={client}>
    <App />
  </Provider>,
);

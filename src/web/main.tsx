import { createRoot } from "react-dom/client";
import { I18nProvider } from "react-aria-components";
import { startSession } from "./api/session.ts";
import { App } from "./frame/app.tsx";
import { followJobs } from "./jobs/job-store.ts";

void startSession().then(() => {
  followJobs();
  createRoot(document.getElementById("app") as HTMLElement).render(
    <I18nProvider locale="en">
      <App />
    </I18nProvider>,
  );
});

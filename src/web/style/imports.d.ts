// Vite adds a style sheet that a view imports to the page when it loads that view.
declare module "*.css";

/** Charts and tables bring libraries that no other operation should wait for. */
export function rendering(): Promise<typeof import("../../reports/trails/render-report.ts")> {
  return import("../../reports/trails/render-report.ts");
}

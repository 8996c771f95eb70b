import { defaultClientConditions, defineConfig } from "vite"

// With no connect-src, form-action or outside source of any kind, the page has no way to send anything.
const policy = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ")

/** In the page and not in a header, so that it holds on any static host. The dev server needs its socket. */
const contentSecurityPolicy = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: policy } },
  ],
}

export default defineConfig({
  base: "./",
  plugins: [contentSecurityPolicy],
  resolve: { conditions: ["cupel-source", ...defaultClientConditions] },
  worker: { format: "es", rolldownOptions: { checks: { ineffectiveDynamicImport: false } } },
  logLevel: "warn",
  build: {
    target: "es2023",
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licences.md" },
  },
})

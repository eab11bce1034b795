globalThis.SwaggerUIBundle({
  url: "/api/v1/schema/",
  dom_id: "#docs",
  filter: true,
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
  // The default sends the schema's address to another host.
  validatorUrl: null,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = /tidewheel_csrf=([^;]*)/.exec(document.cookie)?.[1] ?? "";
    return request;
  },
});

const spec = await (await fetch("openapi.json")).json();
// In full, so that the curl commands that the page shows can be run.
spec.servers = [{ url: new URL(".", location.href).href.replace(/\/$/, "") }];

SwaggerUIBundle({ spec, dom_id: "#docs", deepLinking: true, validatorUrl: null });

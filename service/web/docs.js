const spec = await (await fetch("openapi.json")).json();
// Only the browser knows the path prefix that a proxy has added.
spec.servers = [{ url: new URL(".", location.href).href.replace(/\/$/, "") }];

SwaggerUIBundle({ spec, dom_id: "#docs", deepLinking: true, validatorUrl: null });

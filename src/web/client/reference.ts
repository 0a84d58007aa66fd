// The entry of `/docs`.
interface SwaggerUi {
  authActions: { showDefinitions(definitions: unknown): void };
  authSelectors: { definitionsToAuthorize(): unknown };
}

declare function SwaggerUIBundle(settings: object): SwaggerUi;

function followTheme(): void {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const follow = (): boolean => document.documentElement.classList.toggle('dark-mode', dark.matches);
  dark.addEventListener('change', follow);
  follow();
}

function askForTokenIfRefused(reply: { status: number }): object {
  if (reply.status === 401) ui.authActions.showDefinitions(ui.authSelectors.definitionsToAuthorize());
  return reply;
}

/** For a file that was not chosen, Swagger UI sends a text, which would count as an empty or a wrong file. */
function dropEmptyParts(request: { body?: unknown }): object {
  if (!(request.body instanceof FormData)) return request;
  const form = new FormData();
  for (const [name, part] of request.body) if (part instanceof File) form.append(name, part);
  return Object.assign(request, { body: form });
}

followTheme();

const ui = SwaggerUIBundle({
  // The document's server is relative to this address, which must therefore be whole.
  url: new URL('openapi.json', location.href).href,
  dom_id: '#reference',
  // The default sends the document's address to an outside validator.
  validatorUrl: null,
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  requestInterceptor: dropEmptyParts,
  responseInterceptor: askForTokenIfRefused,
});

/** @type {(options: Record<string, unknown>) => unknown} */
const showSwaggerUi = Reflect.get(window, 'SwaggerUIBundle');

// No validator: its badge would send this shop's address to another site.
showSwaggerUi({ url: '/openapi.yaml', dom_id: '#api', deepLinking: true, validatorUrl: null });

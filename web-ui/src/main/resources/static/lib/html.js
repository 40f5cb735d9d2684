// lit-html parses only the fixed parts of a template, so a value is never read as markup.
// The version is that of the WebJar in web-ui/pom.xml; package.json and tsconfig.json name it for its types.
export { html, nothing, render, svg } from '/webjars/lit-html/3.3.1/lit-html.js';
export { keyed } from '/webjars/lit-html/3.3.1/directives/keyed.js';
export { repeat } from '/webjars/lit-html/3.3.1/directives/repeat.js';
// Only for a description's HTML, in which the shop has escaped whatever markup its author typed.
export { unsafeHTML } from '/webjars/lit-html/3.3.1/directives/unsafe-html.js';

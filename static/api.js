// @ts-check
// Starts Swagger UI on the API's description.

const explorer = document.getElementById("explorer");
/** @type {(options: object) => void} */
const start = Reflect.get(window, "SwaggerUIBundle");

const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

start({
  domNode: explorer,
  url: explorer?.dataset.description,
  // Without this it would send the description's address to an online validator.
  validatorUrl: null,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
});

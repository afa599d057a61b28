// Draws the API reference from the schema.
const reference = document.getElementById("reference");
const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  deepLinking: false, // it would put a link inside each button, which screen readers cannot reach
  validatorUrl: null,
});

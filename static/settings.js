// @ts-check
// Enter saves the settings form. In the preview box it should preview instead.

document.getElementById("preview-query")?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) {
    event.preventDefault();
    document.getElementById("run-preview")?.click();
  }
});

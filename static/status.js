// @ts-check
// Keeps the model's download progress current until the download ends.

const PERIOD_MS = 2000;

async function refresh() {
  const html = await (await fetch(location.href)).text();
  const encoder = new DOMParser().parseFromString(html, "text/html").getElementById("encoder");
  if (!encoder) return;
  document.getElementById("encoder")?.replaceWith(encoder);
  if (encoder.querySelector("progress")) setTimeout(refresh, PERIOD_MS);
}

setTimeout(refresh, PERIOD_MS);

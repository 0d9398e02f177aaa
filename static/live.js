// @ts-check
// Shows results while the page is still arriving, then fits the folder view around them.
// A result never changes place once shown: later ones go below it, whatever their rank.

const waiting = document.getElementById("waiting");
const early = document.getElementById("early");

/**
 * What makes two entries the same result. Merging may still change an address's scheme.
 * @param {Element} result
 */
function identity(result) {
  const address = result.querySelector("h2 a")?.getAttribute("href");
  return address?.replace(/^https?:/, "") ?? result.querySelector("h2")?.textContent;
}

/** Follows each source's `<template>`, so it connects only when that has arrived whole. */
class SourceAnswered extends HTMLElement {
  connectedCallback() {
    const template = this.previousElementSibling;
    if (!early || !(template instanceof HTMLTemplateElement)) return;
    const shown = new Set([...early.children].map(identity));
    early.append(...[...template.content.children].filter((item) => !shown.has(identity(item))));

    const source = waiting?.querySelector(`[data-source="${this.dataset.id}"]`);
    source?.classList.remove("pending");
    source?.append(`: ${this.dataset.note}`);
  }
}

/**
 * Moves the early results to the top of the final list, each with the folders it now has.
 * @param {Element[]} results
 * @param {Element} list
 */
function adopt(results, list) {
  const finals = [...list.children];
  for (const result of results) {
    const twin = finals.find((item) => item.isConnected && identity(item) === identity(result));
    const about = twin?.querySelector(".about");
    if (about) result.querySelector(".about")?.replaceWith(about);
    // Such as the membership bars of fuzzy folders.
    result.append(...(twin?.querySelectorAll(":scope > :not(.about, h2, p)") ?? []));
    twin?.remove();
  }
  list.prepend(...results);
}

function finish() {
  const results = [...(early?.children ?? [])];
  const list = document.getElementById("results");
  const focused = document.activeElement;
  const anchor = results.find((result) => result.getBoundingClientRect().bottom > 0);
  const before = anchor?.getBoundingClientRect().top ?? 0;

  if (list) adopt(results, list);
  waiting?.remove();
  if (list && anchor) scrollBy(0, anchor.getBoundingClientRect().top - before);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

if (document.readyState === "loading") {
  waiting?.classList.add("is-live");
  customElements.define("source-answered", SourceAnswered);
  document.addEventListener("readystatechange", finish, { once: true });
} else {
  waiting?.remove();
}

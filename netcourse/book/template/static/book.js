// On a phone the contents are a drawer, which would stay over the section that was tapped.
document.addEventListener("click", (event) => {
  if (event.target.closest("a[href]")) event.target.closest("dialog[id$=sidebar-modal]")?.close();
});

// Search would take its excerpts from the menus too, and show mathematics as TeX.
if (typeof Search !== "undefined") {
  Search.htmlToText = (html, anchor) => {
    const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
    article.querySelectorAll(".headerlink, .netcourse-quiz, script, style").forEach((part) => part.remove());
    article.querySelectorAll(".math").forEach((formula) => formula.replaceWith("…"));
    return ((anchor && article.querySelector(anchor)) || article).textContent;
  };
}

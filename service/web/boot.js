// Says why the table did not start. It is no module, so that it runs where those fail.
addEventListener(
  "error",
  (failure) => {
    const note = document.getElementById("loading-note");
    if (!note) return;
    if (failure.target instanceof HTMLScriptElement) {
      note.textContent = "A part of the table did not arrive. Check your connection.";
      reloadIfOutdated(failure.target.getAttribute("src") ?? "").catch(() => {});
    } else if (failure instanceof ErrorEvent)
      note.textContent =
        "The table could not start. It needs Safari 15.4, Chrome 104, Firefox 98 or later.";
  },
  // A script's failure to load does not bubble.
  true,
);

/**
 * A restored tab may show a page from before an upgrade, which names a script that has moved.
 * @param {string} script
 */
async function reloadIfOutdated(script) {
  const page = await fetch(location.href, { cache: "reload" });
  if (page.ok && !(await page.text()).includes(`"${script}"`)) location.reload();
}

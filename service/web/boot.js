// Says why the table did not start. It is no module, so that it runs where those fail.
addEventListener("error", () => {
  const note = document.getElementById("loading-note");
  if (!note) return;
  note.textContent =
    "The table could not start. It needs Safari 15.4, Chrome 104, Firefox 98 or later.";
});

// Says why the table did not start. It is no module, so that it runs where those fail.
addEventListener(
  "error",
  (failure) => {
    const note = document.getElementById("loading-note");
    if (!note) return;
    if (failure.target instanceof HTMLScriptElement)
      note.textContent = "A part of the table did not arrive. Check your connection.";
    else if (failure instanceof ErrorEvent)
      note.textContent =
        "The table could not start. It needs Safari 15.4, Chrome 104, Firefox 98 or later.";
  },
  // A script's failure to load does not bubble.
  true,
);

// The table's own markup, so that any page can show one. It goes with `page.css` and `table.css`.

const FELT = `
  <div id="bottom" class="side"></div>
  <div id="left" class="side"></div>
  <div id="top" class="side"></div>
  <div id="right" class="side"></div>
  <div id="center">
    <div id="pot"><span class="pile" aria-hidden="true"></span><span class="count"></span></div>
    <div id="dice" class="dice"></div>
    <p id="roller"></p>
  </div>
  <template id="seat">
    <button class="seat" type="button" data-repeats disabled>
      <bdi class="name" translate="no"></bdi>
      <span class="holding"><span class="pile" aria-hidden="true"></span><span class="count"></span></span>
      <span class="notes"><span class="tag"></span> <span class="chance"></span></span>
    </button>
  </template>`;

/**
 * Call it once, before anything of `table.js` or `animate.js`.
 * @param {HTMLElement} table The page's empty `#table`.
 */
export function layFelt(table) {
  table.innerHTML = FELT;
}

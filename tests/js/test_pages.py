import base64
import json
import re

from tools.pages import FOLDER, WEB, built


def test_the_committed_pages_are_the_built_ones():
    files = (file for file in FOLDER.rglob("*") if file.is_file())
    committed = {str(file.relative_to(FOLDER)): file.read_text(encoding="utf-8") for file in files}
    is_fresh = committed == built()
    assert is_fresh, "run `make pages`"


def test_a_page_that_is_built_for_debugging_holds_its_sources():
    page = built(is_for_debugging=True)["site/table.js"]
    maps = re.findall(r"sourceMappingURL=data:application/json;base64,([\w+/=]+)", page)
    last = json.loads(base64.b64decode(maps[-1]))
    sources = dict(zip(last["sources"], last["sourcesContent"], strict=True))
    assert sources["table/game.js"] == (WEB / "table/game.js").read_text(encoding="utf-8")

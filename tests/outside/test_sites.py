"""The pages behind other people's policies and proxies."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browser import NO_PAUSES, OVER, begin, offered
from tests.support.games import vectors
from tests.support.links import pack
from tests.support.server import free_port, serve
from tests.support.tools import nginx
from tests.support.verify_page import opened

HONEST = vectors("receipts")[0]["request"]
POLICY = "default-src 'self'"
HOOKED = f"""
from service.app import create_app

app = create_app()


@app.after_request
def add_policy(answer):
    answer.headers["Content-Security-Policy"] = "{POLICY}"
    return answer
"""
# As Cloudflare's Rocket Loader does, it runs each script late, in order, from a new element.
LOADER = """addEventListener("load", () => {
  for (const held of document.querySelectorAll("script[type^=held-]")) {
    const script = Object.assign(document.createElement("script"), { async: false });
    Object.assign(script, { type: held.type.slice(5), src: held.src });
    held.replaceWith(script);
  }
});"""


@contextmanager
def behind_nginx(server, _folder):
    port = free_port()
    rules = f'add_header Content-Security-Policy "{POLICY}" always; proxy_pass {server.url};'
    with nginx(f"server {{ listen 127.0.0.1:{port}; location / {{ {rules} }} }}", port) as proxy:
        yield proxy


def with_a_hook(_server, folder):
    (folder / "myapp.py").write_text(HOOKED)
    return serve(flags=("--app", "myapp:app"), cwd=folder)


def use_each_page(page, url):
    begin(page, ["Ana", "Ben"], f"{url}/", computers=[0, 1])
    assert offered(page) == OVER
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 28, 25)")
    assert "Who signed this" in opened(page, f"{url}/verify/#{pack(HONEST)}")[1]
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 28, 25)")
    page.goto(f"{url}/docs")
    page.locator("#operations-games-roll .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("200")


@pytest.mark.parametrize("site", [behind_nginx, with_a_hook])
def test_each_page_works_under_a_site_wide_policy(browser, server, tmp_path, site):
    breaches = set()
    with site(server, tmp_path) as running, browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.add_init_script(NO_PAUSES)
        page.expose_function("breach", lambda *which: breaches.add(which))
        page.add_init_script("""addEventListener("securitypolicyviolation", (event) =>
          breach(location.pathname, event.effectiveDirective))""")
        use_each_page(page, running.url)
    # Swagger UI's stylesheet has a few icons inside it, and works without them.
    assert breaches <= {("/docs", "img-src")}


def minified(html):
    html = re.sub(r"<!--.*?-->|</(?:p|head|body|html)>", "", html)
    return re.sub(r'="([\w./-]+)"', r"=\1", re.sub(r">\s+<", "><", html))


def with_scripts_held(html):
    html = re.sub(
        r'<script (src="\S+")(?: type="(module)"| defer)', r'<script \1 type="held-\2"', html
    )
    return html.replace("</body>", '<script src="/loader.js"></script></body>')


@pytest.mark.parametrize("rewritten", [minified, with_scripts_held])
def test_each_page_works_once_a_proxy_has_rewritten_its_html(page, server, rewritten):
    def rewrite(route):
        answer = route.fetch()
        assert rewritten(answer.text()) != answer.text()
        route.fulfill(response=answer, body=rewritten(answer.text()))

    page.route(re.compile(r"/(verify/|docs)?$"), rewrite)
    page.route(
        "/loader.js", lambda route: route.fulfill(body=LOADER, content_type="text/javascript")
    )
    use_each_page(page, server.url)


@pytest.mark.parametrize(
    ("path", "name", "part"), [("/", "table", "#start"), ("/verify/", "checker", "#example")]
)
def test_a_page_starts_with_no_more_than_its_script_and_its_stylesheet(
    page, server, path, name, part
):
    asked = []
    page.route("**", lambda route: asked.append(route.request.url) or route.abort())
    for allowed in (path, f"{path}{name}.js", f"{path}{name}.css"):
        page.route(allowed, lambda route: route.continue_())
    page.goto(path)
    expect(page.locator(part)).to_be_visible()
    expect(page.locator("#loading, #unsupported")).to_have_count(0)
    # The form asks for the odds of each seat, and does not wait for them.
    assert set(asked) <= {f"{server.url}/v1/odds"}


def test_a_link_in_the_pages_query_is_in_no_further_request(page):
    referrers = []
    page.on("request", lambda request: referrers.append(request.all_headers().get("referer", "")))
    page.goto(f"/verify/?a=1%23{pack(HONEST)}")
    expect(page.locator("#example")).to_be_visible()
    assert (len(referrers) >= 3, [each for each in referrers if "?" in each]) == (True, [])

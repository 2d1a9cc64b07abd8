"""axe-core's verdict on a page."""

from axe_playwright_python.base import AXE_SCRIPT

# Only what is needed comes back: the whole report takes longer to carry than to make.
RUN = """async (within) => (await axe.run(within ?? document, {resultTypes: ["violations"]}))
    .violations.map((each) => [each.id, each.nodes[0].html.slice(0, 120)])"""


def violations(page, within=None):
    """Each rule that is broken, with the first element that breaks it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(RUN, within)

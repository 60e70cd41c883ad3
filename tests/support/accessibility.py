"""Runs axe-core, with all of its default rules, on the screen that a page shows."""

from functools import cache

from tests.support.node import ROOT, install_packages

# axe lists the elements first and judges them later, so it takes one that a redraw has replaced
# meanwhile for a hidden one. Faults that were found during a redraw are therefore sought again.
RUN = """async () => {
    for (let tries = 3; ; tries--) {
        const elements = [...document.body.querySelectorAll("*")];
        const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
        const wasRedrawn = elements.some(each => !each.isConnected);
        if (violations.length && wasRedrawn && tries > 1) continue;
        return violations.flatMap(({ id, nodes }) => nodes.map(
            ({ html, failureSummary }) => `${id}: ${html.slice(0, 150)} ${failureSummary}`));
    }
}"""


@cache
def _axe():
    install_packages()
    return (ROOT / "node_modules/axe-core/axe.min.js").read_text()


def faults_of_accessibility(page):
    # The page's content security policy forbids a script tag, but not this.
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_axe()} }}")
    return page.evaluate(RUN)

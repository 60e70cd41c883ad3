"""Runs axe-core, with all of its default rules, on the screen that a page shows."""

from functools import cache

from tests.support.node import ROOT, install_packages

RUN = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 150)} ${failureSummary}`));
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

"""Scanning what a page shows with axe, in both themes."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.jobs import eventually

FRONTEND = Path(__file__).parents[2] / "frontend"
THEMES = ("light", "dark")

# Colours that are still changing would be measured halfway.
STILL = """async () => {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
    }
    return !document.querySelector("[aria-label=Loading]");
}"""
SCAN = """async (element, options) => {
    const { violations } = await axe.run(element.matches("html") ? document : element, {
        resultTypes: ["violations"], preload: false, ...options,
    });
    return violations.flatMap(({ id, nodes }) => nodes
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)}\\n${failureSummary}`));
}"""


class Scanner:
    """`found` has each serious or critical violation once, with where it was first seen."""

    def __init__(self, page):
        self.page = page
        self.found = {}
        self._theme = THEMES[0]
        self._requests = set()
        page.on("request", lambda request: self._requests.add(request))
        for end in ("requestfinished", "requestfailed"):
            page.on(end, lambda request: self._requests.discard(request))
        page.emulate_media(reduced_motion="reduce", color_scheme=self._theme)

    def scan(self, name, within=None):
        """Applies every rule in the theme that is on, and the rule of contrast in the other."""
        within = within or self.page.locator("html")
        if not self.page.evaluate("'axe' in window"):
            # The app's content security policy refuses a script tag.
            self.page.evaluate((FRONTEND / "node_modules/axe-core/axe.min.js").read_text())
        self._look(name, within, {})
        [self._theme] = set(THEMES) - {self._theme}
        self.page.emulate_media(color_scheme=self._theme)
        expect(self.page.locator("html")).to_have_attribute(
            "data-mantine-color-scheme", self._theme
        )
        self._look(name, within, {"runOnly": ["color-contrast", "link-in-text-block"]})

    def _look(self, name, within, options):
        eventually(lambda: self.page.evaluate(STILL) and not self._requests)
        for violation in within.evaluate(SCAN, options):
            self.found.setdefault(violation, f"{name}, {self._theme}")

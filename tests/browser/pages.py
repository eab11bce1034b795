"""What a user does in the app, by the roles and labels that a user sees."""

from playwright.sync_api import expect


def sign_in(page, username, password):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(password)
    press(page, "Sign in")
    expect(page.get_by_role("navigation", name="Areas")).to_be_visible()


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def press(within, name):
    button(within, name).click()


def field(within, name):
    return within.get_by_role("textbox", name=name, exact=True)


def choose(within, name, option):
    control = field(within, name)
    control.click()
    control.page.get_by_role("option", name=option, exact=True).click()


def card(page, name):
    return page.locator(".react-flow__node").and_(page.get_by_label(name, exact=True))


def drawer(page):
    return page.get_by_role("complementary", name="Instance", exact=True)


def confirm(page, action):
    """Agrees to what an action's dialog says that it will touch."""
    dialog = page.get_by_role("dialog")
    button(dialog, action).click()
    return dialog


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Studio:
    def __init__(self, page):
        self.page = page
        self.canvas = page.get_by_role("region", name="Canvas")
        self.form = page.get_by_role("complementary", name="Properties")
        self.problems = page.get_by_role("region", name="Problems and results")
        self.dock = self.problems
        self.dialog = page.get_by_role("dialog")

    def drop(self, node_type, name, x, y):
        """Drags a node from the palette to a place on the canvas, and names it."""
        box = self.canvas.bounding_box()
        self._drag(button(self.page, f"Add {node_type} node"), (box["x"] + x, box["y"] + y))
        self.page.mouse.up()
        expect(card(self.page, node_type.lower())).to_be_visible()
        field(self.form, "Name").fill(name)
        self.page.keyboard.press("Enter")
        expect(card(self.page, name)).to_be_visible()

    def start_edge(self, source, target, branch=None):
        """Drags from a handle of `source` to `target`, and keeps the button down."""
        handle = f"[data-handleid='{f'branch:{branch}' if branch else 'out'}']"
        self._drag(card(self.page, source).locator(handle), centre(card(self.page, target)))

    def connect(self, source, target, branch=None):
        self.start_edge(source, target, branch)
        self.page.mouse.up()
        expect(self.edge(f"{source}.{branch}" if branch else source, target)).to_be_attached()

    def edge(self, source, target, kind="Edge"):
        return self.canvas.get_by_label(f"{kind} from {source} to {target}", exact=True)

    def open(self, node, tab):
        card(self.page, node).click()
        expect(self.form.get_by_role("heading", level=2)).to_have_text(node)
        self.tab(tab)

    def tab(self, name):
        self.form.get_by_role("tab", name=name, exact=True).click()

    def act(self, node, action):
        card(self.page, node).click(button="right")
        self.page.get_by_role("menuitem", name=action).click()

    def add_value(self, noun, name, value, number=1):
        press(self.form, f"Add {noun}")
        field(self.form, f"Name of {noun} {number}").fill(name)
        field(self.form, f"Value of {noun} {number}").fill(value)

    def save(self):
        self.page.keyboard.press("Control+s")
        self.expect_saved()

    def expect_saved(self):
        expect(self.page.get_by_text("Saved", exact=True)).to_be_visible()

    def publish(self):
        """Returns the dialog that says what to do next."""
        press(self.page, "Publish")
        press(self.dialog, "Publish")
        published = self.page.get_by_role("dialog", name="is published")
        expect(published).to_be_visible()
        return published

    def _drag(self, source, point):
        source.hover()
        self.page.mouse.down()
        self.page.mouse.move(*point, steps=8)

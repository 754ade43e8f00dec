"""The page's state: in its address, by name, and apart for each view."""

from selenium.webdriver import Keys

from made_profiles import PATHS, profile_text

MANY = [(("main",), 1, 1), *((("main", f"f{n}"), 500 - n, n) for n in range(1, 400))]


def test_a_bookmark_leads_to_the_same_function_after_another_run(page):
    overloads = [(("main", "put(int)"), 1, 30), (("main", "put(char)"), 1, 20)]
    paths = [(("main",), 1, 10), *overloads, (("main", "put(char)", "malloc"), 1, 40)]
    page.open(text=profile_text(paths), route="view=flame")
    page.click(".frame", "put(char)")
    bookmark = page.route()

    later = [paths[0], (("main", "setup"), 1, 5), (("main", "put(char)"), 1, 1),
             (("main", "put(long)"), 1, 500), (("main", "put(int)"), 1, 300)]
    page.open(text=profile_text(later), route=bookmark)
    assert page.text("#panel h2") == page.text("#zoomed-frame") == "put(char)"
    page.open(text=profile_text(later[:2]), route=bookmark)
    assert "no such function" in page.text("#panel")
    assert page.text("#zoomed-frame") == "main"


def test_the_indexes_in_a_released_pages_address_still_work(page, loop_profile):
    page.open(text=profile_text(PATHS), route="view=flame&fn=6&zoom=0.1.3")
    assert (page.text("#panel h2"), page.text("#zoomed-frame")) == ("malloc", "report")
    assert "fn=malloc" in page.route()
    page.load("view=inverse&root=4")
    assert page.frames()[0] == [("xmalloc", 100)]
    page.open(loop_profile, route="view=source&file=0&line=7")
    assert page.text("tr.target .code") == "if (argc > 5)"


def test_an_address_that_names_nothing_shows_the_start(page):
    page.open(text=profile_text(PATHS), route="view=flame&root=999&zoom=0.x.2&measure=%&process=cc")
    assert page.frames()[3] == [("parse", 68), ("report", 22)]
    assert "does not hold the process cc" in page.text(".warning")


def test_keys_act_at_once_in_a_copied_address(page):
    page.open(text=profile_text(PATHS), route="view=flame&zoom=(process);main;report")
    page.press(Keys.BACKSPACE)
    assert page.text("#zoomed-frame") == "main"
    page.load("view=flame&zoom=(process);main;report&fn=report")
    page.press(Keys.DOWN)
    assert page.focused() == "xmalloc"
    page.load("view=functions")
    page.press(Keys.DOWN)
    assert page.focused() == "malloc"


def test_a_view_keeps_its_order_and_its_place(page):
    page.open(text=profile_text(MANY))
    page.click("th button", "Calls")
    page.click(".more", "Show more (200 left)")
    page.scroll(6000)
    state = page.names(), 6000
    page.click("#tabs a", "Flame graph")
    page.back()
    assert (page.names(), page.scrolled()) == state
    page.click("#tabs a", "Inverse")
    page.click("#tabs a", "Functions")
    assert (page.names(), page.scrolled()) == state
    page.load(page.route())
    assert page.names() == state[0][:200]


def test_a_search_belongs_to_its_view(page, loop_profile):
    page.open(loop_profile, route="view=functions")
    page.press("/", "strlen")
    page.click("#view a", "strlen")
    page.click("#callers a", "program.c:6")
    assert len(page.rows()) == 10
    assert page.text("tr.target .code") == "total += strlen(argv[0]);"
    page.press("5")
    assert len(page.rows()) == 1
    page.press("1")
    assert page.names() == ["strlen"]
    assert page.each("#search", "e.value") == ["strlen"]


def many_paths():
    """Twelve paths to malloc, each so long that a part of it is folded."""
    paths = [(("main",), 1, 1)]
    for n in range(12):
        path = "main", *(f"f{n}_{depth}" for depth in range(9))
        paths += [(path[:end], 1, 1) for end in range(2, len(path) + 1)]
        paths.append(((*path, "malloc"), 1, 100 - n))
    return profile_text(paths + MANY[1:])


def test_back_and_a_reload_keep_what_was_loaded_unfolded_and_scrolled(page):
    def state():
        return (page.text("#panel"), page.each("#panel", "Math.round(e.scrollTop)"), page.names(),
                page.scrolled(), page.each("body", "getComputedStyle(e).backgroundColor"))

    page.open(text=many_paths(), route="kind=all&fn=malloc")
    page.click("#theme", "Theme")
    page.click("#view .more", "Show more (309 left)")
    page.scroll(6000)
    page.click("#callers .more", "Show more (6 left)")
    page.click("#paths .more", "Show more (7 left)")
    page.click(".path:last-child .unfolder", page.texts(".path:last-child .unfolder")[0])
    before = state()
    assert len(page.texts(".path")) == 10 and before[1] > [500]
    page.click(".path:last-child a", page.focused())
    assert page.text("#panel h2") != "malloc"
    page.back()
    assert state() == before
    page.reload()
    assert state() == before


def test_a_path_is_one_tab_stop_and_the_focus_moves_to_loaded_paths(page):
    page.open(text=many_paths(), route="fn=malloc")
    page.evaluate("document.querySelector('.path a').focus()")
    page.press(Keys.RIGHT, Keys.RIGHT)
    assert page.focused() == "f0_7"
    page.press(Keys.TAB * 5)
    assert page.focused() == "Show more (7 left)"
    page.press(Keys.ENTER)
    assert page.focused() == "f5_8"

"""What can be read: at any width, in light and in dark."""

import pytest

from made_profiles import PATHS, profile_text

# The contrast of an element's text with its own background, as WCAG defines it.
CONTRAST = """{
    const style = getComputedStyle(e);
    const [text, ground] = [style.color, style.backgroundColor].map(colour => {
        const [r, g, b] = colour.match(/[\\d.]+/g).map(part => part / 255).map(
            part => part < 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05 });
    return style.opacity * Math.max(text / ground, ground / text) }"""

# Whether all of an element's text lies within the window, and within whatever could cut it.
IS_WHOLE = """{
    const range = document.createRange();
    range.selectNodeContents(e);
    const {right} = range.getBoundingClientRect();
    for (let outer = e; outer; outer = outer.parentElement)
        if (getComputedStyle(outer).overflowX != "visible" &&
            right > outer.getBoundingClientRect().right + 1) return false;
    return right <= innerWidth }"""


@pytest.mark.parametrize("width", [1280, 480])
def test_cpp_names_and_source_are_whole(page, cpp_profile, width):
    page.open("--all-frames", cpp_profile, route="kind=program", size=(width, 720))
    names = page.texts("#view a.function")
    assert max(map(len, names)) > 70
    assert all(page.each("#view a.function", IS_WHOLE))
    for route in ("view=source", "view=source&file=count.cpp"):
        page.load(route)
        assert any("/* hottest */" in text for text in page.texts(".code"))
        assert all(page.each(".code, .call, .place", IS_WHOLE))
        assert page.each("#view .scroll", "e.scrollWidth - e.clientWidth") == [0]
        assert min(page.each("td.source", "e.offsetWidth")) > 350


def test_a_cpp_programs_functions_differ_and_fit_a_laptop(page, cpp_profile):
    page.open(cpp_profile, route="kind=program")
    names = [name for name in page.names() if name.startswith("std::")]
    assert len(set(names)) == len(names) > 10
    assert page.each("#view .scroll", "e.scrollWidth - e.clientWidth") == [0]


def test_system_calls_with_long_names_fit_a_laptop(page):
    caller, function = "caller_" * 9, "function_" * 9
    paths = [(("main",), 1, 1), (("main", caller), 1, 1), (("main", caller, function), 1, 1)]
    record = f'syscall 3 3 "newfstatat" "ENOENT" "{"/folder" * 20}" 0 100000 0 1'
    page.open(text=profile_text(paths, record, library={function}), route="view=syscalls")
    assert page.records()[0]["With"] == "ENOENT"
    assert page.each("#view .scroll", "e.scrollWidth - e.clientWidth") == [0]


def test_a_narrow_frame_keeps_the_end_of_its_name(page):
    name = "outermost::middle::Innermost::method"
    page.open(text=profile_text([(("main",), 1, 85), (("main", name), 1, 15)]), route="view=flame")
    assert page.each(".frame .method", IS_WHOLE) == [True] * 3
    (cut_at_start, cut_at_end), = page.each(".frame bdi", """{
        const [text, room] = [e, e.parentNode].map(each => each.getBoundingClientRect());
        return [room.left - text.left, text.right - room.right] }""")
    assert cut_at_start > 20 and abs(cut_at_end) < 1


def test_no_view_is_wider_than_a_narrow_window(page, cpp_profile):
    page.open(cpp_profile, route="fn=malloc", size=(380, 700))
    for key in "0123456789":
        page.press(key)
        assert page.fits_the_window()


def test_frames_are_legible_in_light_and_dark(page):
    def is_dark():
        [[red]] = page.each("body", "getComputedStyle(e).backgroundColor.match(/\\d+/)")
        return int(red) < 128

    page.open(text=profile_text(PATHS), route="view=flame&zoom=(process);main;report;qsort;compare")
    assert {"main", "qsort"} <= set(page.texts(".frame.above"))
    for scheme in ("dark", "light"):
        page.browser.prefer(scheme)
        page.settle()
        assert is_dark() == (scheme == "dark")
        assert min(page.each(".frame", CONTRAST)) >= 4.5
    page.click("#theme", "Theme")
    assert is_dark()

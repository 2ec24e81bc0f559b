"""The explorer's page, in headless Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from explored import HTML_WORDS, PATTERN, TEXT
from playwright.sync_api import expect, sync_playwright

import udq

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program and not os.environ.get("CI"):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    (path := tmp_path_factory.mktemp("corpus") / "a.conllu").write_text(TEXT)
    return path


@pytest.fixture(scope="module")
def address(serve, file):
    return serve(file)


@pytest.fixture
def page(browser, address):
    """No script may fail, and nothing may be loaded from elsewhere."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on(
            "request",
            lambda request: request.url.removeprefix("blob:").startswith(address) or faults.append(request.url),
        )
        page.goto(address)
        yield page
        assert faults == []


def search(page, pattern=PATTERN, total="45 matches"):
    page.fill("#pattern", pattern)
    page.get_by_role("button", name="Search").click()
    expect(page.locator("#total")).to_have_text(total)
    return page.locator(".list > li")


def test_search(page):
    rows = search(page)
    expect(rows).to_have_count(20)
    expect(rows.first.locator("summary > span").first.locator("mark")).to_have_text(["Norvik", "acquired", "Firm0"])


def test_a_mistake_is_marked_in_place(page):
    page.fill("#pattern", '"𝔘" nsubj acquired dobj')
    page.press("#pattern", "Enter")
    expect(page.locator("#search mark")).to_have_text("acquired")
    expect(page.locator("#pattern-error")).to_contain_text("write acquire")
    search(page)
    expect(page.locator("#pattern-error")).to_be_empty()


def test_paging_and_the_url(page):
    rows = search(page)
    for first in ("Firm20", "Mill0"):
        page.click("#next")
        expect(rows.first).to_contain_text(first)
    expect(page.locator("#next")).to_be_disabled()
    page.reload()
    expect(page.locator(".pager")).to_contain_text("41–45 of 45")
    expect(page.locator("#pattern")).to_have_value(PATTERN)
    page.go_back()
    expect(rows.first).to_contain_text("Firm20")


def test_filters_and_the_score(page):
    search(page)
    total = page.locator("#total")
    expect(page.locator('[data-field="V.via"] button')).to_have_text(["active40", "passive4", "nominal1"])
    page.locator('[data-field="buyer.name"]').get_by_text("Halden").click()
    expect(total).to_have_text("10 matches")
    page.get_by_label("Remove the filter").click()
    expect(total).to_have_text("45 matches")
    page.locator("#score").fill("1")
    expect(total).to_have_text("44 matches")


def test_a_match_opens_to_its_drawing(page):
    row = search(page, "?buyer nsubj acquire[via=nominal] dobj ?target", "1 match")
    row.locator("summary").click()
    expect(row.locator("svg .word")).to_have_text(["IBM", "'s", "acquisition", "of", "Lotus"])
    expect(row.locator(".context")).to_contain_text("Mill3 was acquired by Tessel IBM's acquisition")
    tree, word, frame = (
        row.locator(f"svg {part}").first.bounding_box()["y"] for part in (".tree text", ".word", ".frames text")
    )
    assert tree < word < frame


def test_search_by_example(page, with_parser):
    page.fill("#example", "[buyer IBM]'s acquisition of [target Lotus")
    page.press("#example", "Enter")
    expect(page.locator("#like mark")).to_have_text("[")
    page.fill("#example", "[buyer IBM]'s acquisition of [target Lotus]")
    page.get_by_role("button", name="Find similar").click()
    expect(page.locator("#pattern")).to_have_value(PATTERN)
    expect(page.locator("#total")).to_have_text("45 matches")


def test_download(page):
    search(page)
    page.locator('[data-field="V.via"]').get_by_text("passive").click()
    expect(page.locator("#total")).to_have_text("4 matches")
    page.click("#downloads summary")
    with page.expect_download() as download:
        page.get_by_role("button", name="csv").click()
    assert download.value.suggested_filename == "matches.csv"
    assert len(Path(download.value.path()).read_text().splitlines()) == 5


def test_the_keyboard_alone(page):
    expect(page.locator("#pattern")).to_be_focused()
    page.keyboard.type(f"{PATTERN}\n")
    rows = page.locator(".list > li")
    expect(rows).to_have_count(20)
    for key in ("End", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(rows.nth(1).locator("svg")).to_be_visible()
    page.keyboard.press("n")
    expect(rows.first).to_contain_text("Firm20")
    expect(rows.first.locator("summary")).to_be_focused()
    page.keyboard.press("?")
    expect(page.locator("#help")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    expect(page.locator("#pattern")).to_be_focused()


def test_words_that_are_html_stay_words(page):
    row = search(page, '?s nsubj sell dobj ?o[form!="<b>x</b>"]', "1 match")
    row.locator("summary").click()
    expect(row.locator("svg .word")).to_have_text([HTML_WORDS[0], "sold", HTML_WORDS[1]])
    expect(page.locator('[data-field="s.name"]')).to_contain_text(HTML_WORDS[0])
    expect(page.locator("main img, main script")).to_have_count(0)
    page.get_by_role("button", name="Tuples").click()
    expect(page.locator(".graph .node title").first).to_contain_text("img src")
    expect(page.locator("main img, main script")).to_have_count(0)
    assert page.evaluate("() => window.ran") is None


def test_stored_patterns_and_help(page, file):
    page.get_by_role("button", name="@acquisitions").first.click()
    expect(page.locator("#total")).to_have_text("45 matches")
    examples = page.locator("#help dt").all_text_contents()
    assert len([udq.Corpus(file).match(one) for one in examples]) > 20
    page.click("#open-help")
    page.get_by_role("button", name='"IBM" nsubj V').click()
    expect(page.locator("#total")).to_have_text("1 match")


def test_tuples(page):
    search(page, '"Tessel" nsubj acquire dobj', "4 matches")
    page.get_by_role("button", name="Tuples").click()
    expect(page.locator(".graph .node text")).to_have_text(["Tessel", "Mill0", "Mill1", "Mill2", "Mill3"])
    page.locator(".list summary").first.click()
    expect(page.locator(".context b")).to_have_text("Mill0 was acquired by Tessel")


def test_pasted_text(page, with_parser):
    page.get_by_role("button", name="Text", exact=True).click()
    page.fill("#text", "The destruction of the city by the army was swift.")
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator(".paraphrase b")).to_have_text("the army destroys the city")
    expect(page.locator(".frame")).to_contain_text("destroy")


def test_nothing_is_wider_than_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    search(page).first.locator("summary").click()
    expect(page.locator(".drawing")).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 360


def test_no_text_of_a_long_drawing_covers_another(browser, corpus):
    words = [
        f"{'Wim'[number % 3] * (1 + number % 7)}/NOUN/{1 + number // 3 * 3 - 3 * (number % 3 == 0)}/nmod:poss"
        for number in range(1, 60)
    ]
    [sentence] = corpus(" ".join(["sold/VERB/0/root/sell", *words])).sentences()
    with browser.new_context() as context:
        (page := context.new_page()).set_content(sentence.to_svg())
        boxes = page.evaluate(
            "() => [...document.querySelectorAll('text')].map((one) => one.getBoundingClientRect().toJSON())"
        )
    assert len(boxes) >= 180
    assert max(one["right"] for one in boxes) < 1010
    overlaps = [
        (one, other)
        for number, one in enumerate(boxes)
        for other in boxes[:number]
        if min(one["right"], other["right"]) > max(one["left"], other["left"])
        and abs(one["bottom"] - other["bottom"]) < 10
    ]
    assert overlaps == []

"""Three people take a prospectus from upload to next year's edition, in Chromium."""

import shutil
import tomllib

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.review import PASSWORD, serving

FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
FLAGS += ["--disable-background-networking", "--disable-component-update"]
PATIENCE = 60_000
FUND = "Quillmere Global Equity Fund"
CASH = "up to 10% of its net assets in cash"
EMERGING = "of its net assets in emerging markets"
MISSED = "It is actively managed, and is meant for investors"
HOLDINGS = b"Name,Asset class,Weight (%)\nAlder plc,Equity,60\nBirch SA,Equity,40\n"


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("needs Chromium on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def window(browser):
    """Opens a browser of one's own. A script's error, or a broken security policy, fails the test."""
    faults, contexts = [], []

    def opened(url):
        contexts.append(browser.new_context(base_url=url, viewport={"width": 1400, "height": 900}))
        contexts[-1].set_default_timeout(PATIENCE)
        contexts[-1].on("weberror", lambda fault: faults.append(fault.error))
        contexts[-1].on("dialog", faults.append)
        contexts[-1].on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        return contexts[-1].new_page()

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def choose_password(page, link, **fields):
    page.goto(link)
    for name, value in (fields | {"password": PASSWORD, "repeated": PASSWORD}).items():
        page.fill(f"[name={name}]", value)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Documents", exact=True)).to_be_visible()


def invite(page, name):
    page.goto("/people")
    page.get_by_role("button", name="Invite someone").click()
    page.fill("[name=name]", name)
    page.fill("[name=username]", name.lower())
    page.keyboard.press("Enter")
    expect(page.locator("#link")).to_be_visible()
    return page.input_value("#link-value")


def send_dialog(page):
    page.locator("dialog[open] .primary").click()


def open_work(page, button):
    page.goto("/")
    page.get_by_role("link", name=button, exact=True).click()
    expect(page.locator("#workspace")).to_have_attribute("aria-busy", "false")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def find(page, words):
    press(page, "/")
    page.keyboard.type(words)
    press(page, "Enter")
    expect(page.locator(".row.current .words")).to_contain_text(words)
    expect(page.get_by_role("tab", selected=True)).to_have_count(0)


def work_through(page, key):
    while (left := page.inner_text("#progress-text")) != "Nothing left":
        press(page, key)
        expect(page.locator("#progress-text")).not_to_have_text(left)
        expect(page.locator("[aria-busy=true]")).to_have_count(0)


def accept_the_rest_and_submit(page):
    page.get_by_role("tab", name="To decide").click()
    work_through(page, "Shift+A")
    finish(page, "Submitted")


def confirm_the_rest_and_approve(page):
    page.get_by_role("tab", name="Limits").click()
    press(page, "j", "k", "Enter")
    expect(page.locator("#confirm")).to_be_focused()
    work_through(page, "Enter")
    expect(page.locator("#limits")).to_be_hidden()
    finish(page, "Check holdings")


def finish(page, outcome):
    press(page, "s")
    expect(page.locator("#finishing")).to_be_visible()
    press(page, "Enter")
    expect(page.get_by_text(outcome).first).to_be_visible()


def exported(page, label):
    with page.expect_download() as download:
        page.get_by_role("link", name=label).click()
    return download.value.path().read_bytes()


def test_three_people_review_approve_check_and_carry_over(window, tmp_path, examples):
    with serving(tmp_path / "data") as server:
        ann, ben, cleo = (window(server.url) for _ in range(3))
        choose_password(ann, server.first_link(), name="Ann", username="ann")
        upload_alone_then_choose_a_team(ann, ben, cleo, examples)
        review_by_keyboard(ann)
        review_by_pointer(ben)
        settle(cleo)
        export_and_check(cleo)
        review_next_year(ann, ben, cleo, examples)


def upload_alone_then_choose_a_team(ann, ben, cleo, examples):
    ann.get_by_role("button", name="Upload prospectuses").click()
    ann.set_input_files("[name=files]", examples / "prospectus-en.pdf")
    send_dialog(ann)
    ann.get_by_role("link", name="Review the rules").click()
    expect(ann.locator(".mark.undecided.focus").first).to_be_in_viewport()
    expect(ann.locator(".sheet:has(.focus) img")).not_to_have_js_property("naturalWidth", 0)
    choose_password(ben, invite(ann, "Ben"))
    choose_password(cleo, invite(ann, "Cleo"))
    ann.goto("/reviews/1")
    ann.get_by_role("button", name="Change the team").click()
    ann.select_option("[name=second]", label="Ben")
    ann.select_option("[name=settler]", label="Ben")
    send_dialog(ann)
    expect(ann.get_by_role("alert")).to_contain_text("three different people")
    ann.select_option("[name=settler]", label="Cleo")
    send_dialog(ann)
    expect(ann.get_by_role("cell", name="Cleo")).to_be_visible()


def review_by_keyboard(page):
    open_work(page, "Review")
    stale = page.context.new_page()
    open_work(stale, "Review")
    page.select_option("#fund", FUND)
    expect(page.locator(".row .fund").filter(has_not_text=FUND)).to_have_count(0)
    page.select_option("#fund", "")
    find(page, CASH)
    press(page, "r")
    expect(page.locator(".row.current.rejected")).to_be_visible()
    find(page, EMERGING)
    press(page, "e", "Shift+ArrowRight", "Enter")
    expect(page.locator(".row.current.accepted .words")).to_have_text(
        f"Sub-Fund may invest up to 20% {EMERGING}."
    )
    press(stale, "a")
    expect(stale.get_by_role("alertdialog")).to_contain_text("another tab")
    stale.close()
    accept_the_rest_and_submit(page)


def review_by_pointer(page):
    open_work(page, "Review")
    expect(page.locator(".row.rejected, .row.accepted")).to_have_count(0)
    find(page, MISSED)
    expect(page.locator(".mark.focus").first).to_be_in_viewport()
    first, last = (
        mark.bounding_box() for mark in (page.locator(".mark.focus").first, page.locator(".mark.focus").last)
    )
    page.mouse.move(first["x"] + 6, first["y"] + first["height"] / 2)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"] - 6, last["y"] + last["height"] / 2, steps=3)
    page.mouse.up()
    page.locator("#selection").get_by_role("button", name="Add as a rule").click()
    expect(page.locator(".row.current.accepted .words")).to_contain_text(MISSED)
    accept_the_rest_and_submit(page)


def settle(page):
    open_work(page, "Settle")
    expect(page.get_by_role("tab", selected=True)).to_contain_text("Disagreements")
    expect(page.locator(".row.disputed .words")).to_contain_text([MISSED, EMERGING, CASH])
    press(page, "r", "2", "1")
    expect(page.get_by_role("tab", selected=True)).to_contain_text("Limits")
    find(page, EMERGING)
    press(page, "Enter")
    page.fill("#limits [name=value]", "twenty")
    press(page, "Enter")
    expect(page.locator("#limits-error")).to_contain_text("not a number")
    page.fill("#limits [name=value]", "25")
    expect(page.locator("#tests")).to_contain_text("At most 25%")
    expect(page.locator("#lines")).to_contain_text("at most 25%")
    press(page, "Enter")
    expect(page.locator(".row.current")).to_contain_text("Limits confirmed")
    confirm_the_rest_and_approve(page)


def export_and_check(page):
    book = exported(page, "Rule book").decode()
    assert tomllib.loads(book)["provenance"]["approved_by"] == "Cleo (cleo)"
    assert f"The Sub-Fund may invest up to 20% {EMERGING}" in book and CASH not in book and MISSED not in book
    assert exported(page, "Workbook").startswith(b"PK") and exported(page, "Highlighted PDF").startswith(
        b"%PDF"
    )
    page.get_by_role("button", name="Check holdings").click()
    page.select_option("#check [name=fund]", FUND)
    page.set_input_files(
        "#check [name=file]", {"name": "holdings.csv", "mimeType": "text/csv", "buffer": HOLDINGS}
    )
    send_dialog(page)
    expect(page.locator(".toolbar .badge")).to_have_text("Breach")
    expect(page.frame_locator("iframe").get_by_role("heading", name="Breaches")).to_be_visible()


def review_next_year(ann, ben, cleo, examples):
    ann.goto("/reviews/1")
    ann.get_by_role("button", name="New version").click()
    ann.set_input_files("#version [name=file]", examples / "prospectus-en-next.pdf")
    send_dialog(ann)
    expect(ann.get_by_text("Rules carried over")).to_be_visible()
    for page in (ann, ben):
        open_work(page, "Review")
        assert 4 <= page.locator(".row").count() <= 6
        expect(page.locator(".row.current del")).to_have_text("20%")
        page.get_by_role("tab", name="Removed").click()
        expect(page.locator(".row")).to_contain_text("asset-backed")
        accept_the_rest_and_submit(page)
    open_work(cleo, "Settle")
    confirm_the_rest_and_approve(cleo)
    book = exported(cleo, "Rule book").decode()
    assert "thermal coal" in book and CASH not in book


def test_an_html_document_is_reviewed_as_text(window, folder):
    with serving(folder) as server:
        page = window(server.url)
        page.goto("/reviews/2/workspace")
        page.fill("[name=username]", "ann")
        page.fill("[name=password]", PASSWORD)
        press(page, "Enter")
        expect(page.locator(".sheet")).to_contain_text("<img src=x onerror=alert(1)>")
        rule = "The Fund may invest up to 15% of its net assets in convertible bonds."
        expect(page.locator(".sheet .focus")).to_have_text(rule.split())
        press(page, "a")
        expect(page.locator(".row.accepted")).to_have_count(2)
        # The list has moved on, and Undo goes back.
        press(page, "u")
        expect(page.locator(".row.accepted")).to_have_count(0)
        expect(page.locator(".row.current.undecided .words")).to_have_text(rule)
        press(page, "a")
        expect(page.locator(".row.accepted")).to_have_count(2)
        page.locator(".sheet").get_by_text("April").first.click()
        expect(page.locator("#selection-text")).to_have_text(
            "The annual report is sent to shareholders in April."
        )
        press(page, "ArrowLeft", "Enter")
        expect(page.locator(".row.current.accepted .words")).to_have_text(
            "The annual report is sent to shareholders in"
        )
        press(page, "u", "n")
        expect(page.locator(".row.accepted")).to_have_count(2)
        expect(page.locator("#selection")).to_be_visible()

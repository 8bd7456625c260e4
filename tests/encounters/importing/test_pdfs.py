import re

import pytest

from rollunder.core import limits
from rollunder.core.errors import Refusal
from tests.encounters.importing.made import CHARACTER, PAGE, bring, said, sheets
from tests.encounters.importing.made_pdf import pdf_of

pytestmark = pytest.mark.slow


def test_a_pdf_gives_the_fighters_that_its_text_does():
    assert sheets(bring(pdf_of(PAGE), "book.pdf")) == sheets(bring(PAGE))


def test_a_characters_page_keeps_its_columns_in_whatever_order_it_is_drawn():
    runs = [
        (10 + 4.6 * run.start(), 1180 - 10 * row, run[0].replace("■", "•").replace("ﬁ", "fi"))
        for row, line in enumerate(CHARACTER.split("\n"))
        for run in re.finditer(r"\S+(?: \S+)*", line)
    ]
    book = bring(pdf_of(PAGE, sorted(runs)), "book.pdf")
    assert sheets(book) == sheets(bring(CHARACTER)) | sheets(bring(PAGE))


def test_a_page_with_no_text_is_named():
    assert "may be scans: 2." in said(bring(pdf_of(PAGE, []), "book.pdf"), "unused")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (pdf_of([]), "probably a scan"),
        (pdf_of("A shopping list"), "No fighter was found"),
        (pdf_of(PAGE)[:300], "damaged or cut short"),
        (pdf_of(*[[]] * (limits.PDF_PAGES + 1)), "limit of 1,000 pages"),
        (b"%PDF-" + b" " * limits.IMPORT_BYTES, "20 MB. Print the pages"),
    ],
    ids=range(5),
)
def test_a_pdf_that_cannot_be_used_is_refused_with_its_cause(data, message):
    with pytest.raises(Refusal, match=message):
        bring(data, "book.pdf")

import pytest

from crewcart.core.errors import InputError
from crewcart.lesson.codes import TeacherCode
from crewcart.lesson.links import checked_address
from crewcart.lesson.sheets import worksheet_page

TEACHER = TeacherCode.of(7)


@pytest.mark.parametrize(
    "typed", ["javascript:alert(1)", "file:///tmp/web", "https://", "my school", "https://a.example/" + "x" * 200]
)
def test_only_a_web_address_is_taken(typed):
    with pytest.raises(InputError, match="address"):
        checked_address(typed)


def test_a_pasted_link_loses_its_query_and_the_address_stays_text():
    address = checked_address(f'http://a.example:8000/"><b>/?class={TEACHER}')
    sheet = worksheet_page(TEACHER.class_code, 1, address).decode()
    assert f'href="http://a.example:8000/&quot;&gt;&lt;b&gt;/?class={TEACHER.class_code}"' in sheet
    assert "<b>" not in sheet and str(TEACHER) not in sheet


def test_without_an_address_a_sheet_has_no_link():
    assert b"href" not in worksheet_page(TEACHER.class_code, 1)

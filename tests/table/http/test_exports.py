"""A finished game's documents, from a table and from an uploaded record."""

import pytest

from backroom.runtime import extras
from tests.support.chronicles import betrayed, resigned, text_of_pdf
from tests.support.resigning import table_of

MEDIA_TYPES = {
    "chronicle.md": "text/markdown; charset=utf-8",
    "chronicle.html": "text/html; charset=utf-8",
    "chronicle.pdf": "application/pdf",
}


def finished(server, **more):
    return table_of(server, resigned(betrayed()).state.record(), **more)


@pytest.mark.parametrize("is_upload", [False, True])
def test_each_form_is_a_download_of_its_own_type(server, is_upload):
    table = finished(server, is_upload=is_upload)
    assert table.request("GET", "/reference").json()["exports"] == list(MEDIA_TYPES)
    for name, media_type in MEDIA_TYPES.items():
        reply = table.request("GET", f"/exports/{name}")
        assert reply.headers["content-type"] == media_type
        assert reply.headers["content-disposition"] == f'attachment; filename="{name}"'
        text = text_of_pdf(reply.content) if name.endswith(".pdf") else reply.text
        assert "The lantern is lit." in text


def test_the_bookkeeping_comes_only_when_it_is_asked_for(server):
    table = finished(server)
    texts = [
        table.request("GET", f"/exports/chronicle.md{query}").text
        for query in ("", "?bookkeeping=false", "?bookkeeping=true")
    ]
    assert ["A Victory for" in text for text in texts] == [False, False, True]


@pytest.mark.parametrize("is_upload", [False, True])
def test_there_is_none_until_the_game_is_over(server, is_upload):
    table = table_of(server, betrayed().state.record(), is_upload=is_upload)
    assert table.request("GET", "/exports/chronicle.pdf").status_code == 409
    assert table.request("GET", "/exports/chronicle.doc").status_code == 404


def test_without_typst_only_the_pdf_is_refused(server, monkeypatch):
    table = finished(server)
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    refused = table.request("GET", "/exports/chronicle.pdf")
    assert (refused.status_code, "pip install '.[lab]'" in refused.json()["detail"]) == (400, True)
    assert table.request("GET", "/exports/chronicle.html").status_code == 200

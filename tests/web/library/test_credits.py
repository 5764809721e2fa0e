from django.urls import reverse

from paraphrase_engine.inference.catalogue import PINNED


def test_the_page_credits_the_models_in_use_and_the_papers(client, student, settings):
    settings.BACKBONE_MODEL = "/a/folder"
    client.force_login(student)
    page = client.get(reverse("library:credits")).text
    for shown in ("FacebookAI/roberta-base", "Facebook AI · MIT", "HanTa", "Mei-Hua Chen"):
        assert shown in page
    assert "SmolLM2" not in page and "/a/folder" not in page


def test_the_docs_credit_every_pinned_model(settings):
    rows = (settings.ASSETS_DIR / "docs" / "credits.md").read_text(encoding="utf-8").splitlines()
    for name, pin in PINNED.items():
        assert any(name in row and pin.licence in row for row in rows)

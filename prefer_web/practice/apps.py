from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PracticeConfig(AppConfig):
    name = "prefer_web.practice"

    def ready(self) -> None:
        from prefer_web.accounts import hooks
        from prefer_web.checks import lanes
        from prefer_web.classes import pages
        from prefer_web.practice import cards, own_data, proofs
        from prefer_web.practice.models import Card, Item, Review, SavedPhrase
        from prefer_web.writing import home
        from prefer_web.writing.storage import Shelf, shelves

        hooks.personal_tables.append(own_data.tables)
        home.sources.append(cards.on_home)
        lanes.errands.append(proofs.read_next)
        pages.tabs.append(pages.Tab("practice:lists", _("Word lists"), 50))
        shelves[SavedPhrase] = Shelf(
            _("Phrasebook"), "user", ("phrase", "paraphrase", "sentence", "translation")
        )
        shelves[Card] = Shelf(_("Practice cards"), "user", ())
        shelves[Review] = Shelf(_("Practice answers"), "user", ())
        shelves[Item] = Shelf(
            _("Word lists"), "word_list__author", ("words", "meaning", "sentence")
        )

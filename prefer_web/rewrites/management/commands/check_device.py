from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from paraphrase_engine.errors import InputError
from prefer_web.cli import PreferCommand
from prefer_web.library.access import console_progress


class Command(PreferCommand):
    help = "Compares a GPU with the CPU in training and decoding, on random models, offline."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--device", default="cuda", help="cuda, cuda:N, or cpu as a stand-in")
        parser.add_argument("--tiny", action="store_true", help="tiny models, for a quick try")

    def handle(self, *args: Any, device: str, tiny: bool, **options: Any) -> None:
        import torch

        from paraphrase_engine.inference.devices import choose_backend

        backend = choose_backend(device)
        if backend.note:
            raise InputError("There is nothing to compare. With --device cpu, the CPU stands in.")
        name = (
            "the CPU, standing in" if backend.is_cpu else torch.cuda.get_device_name(backend.device)
        )
        self.stdout.write(f"Device: {name}. torch {torch.__version__}.")
        from paraphrase_engine.evaluation.device_check import check_device

        try:
            with console_progress() as progress:
                # A stand-in computes in a card's precisions.
                backend = replace(backend, precision="float32")
                outcomes = list(check_device(backend, progress, tiny=tiny))
        except torch.OutOfMemoryError:
            raise InputError("The device ran out of memory. Prefer would use the CPU.") from None
        self.stdout.write(f"{'Work':36} {'CPU':>8} {'Device':>8} {'Difference':>11}")
        for each in outcomes:
            self.stdout.write(
                f"{each.work:36} {each.cpu_seconds:6.1f} s {each.device_seconds:6.1f} s "
                f"{each.difference:11.1%}  {'agrees' if each.agrees else 'DIFFERS'}"
            )
        if not all(each.agrees for each in outcomes):
            raise InputError("The device's results differ. Set PREFER_SENTENCE_DEVICE=cpu.")

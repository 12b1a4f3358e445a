"""How the model's predictions are scored, and that the recorded ones meet the bar."""

from measure.accuracy import Accuracy
from measure.model import BUILT_IN, folder_of
from measure.results import DEFAULT_CARD, write_json
from scripting import Scratch, main

RECORDED = folder_of(DEFAULT_CARD)


class Scores(Scratch):
    def record(self, name, times):
        runs = [
            {"program": f"s{i}", "ladder": "l", "case": "8", "us": us, "launches": [us]}
            for i, us in enumerate(times)
        ]
        write_json(self.folder / name, {"runs": runs})

    def test_misses_and_wrong_orders_count_and_short_times_do_not(self):
        self.record("measured.json", [900, 300, 280, 100, 10, 5])
        self.record("predicted.json", [450, 601, 280, 100, 50, 90])
        accuracy = Accuracy(self.folder)
        self.assertEqual(accuracy.scores()["launches"], (3, 4))
        self.assertEqual(accuracy.scores()["order"], (2, 3))
        self.assertEqual([miss.name for miss in accuracy.misses()], ["s1 8"])

    def test_the_recorded_predictions_meet_the_bar(self):
        bars = {"launches": 0.8, "calls": 0.8, "trials": 0.8, "order": 0.9}
        for group, (right, count) in Accuracy(RECORDED).scores().items():
            self.assertGreater(count, 20, group)
            self.assertGreaterEqual(right / count, bars[group], group)

    def test_the_built_in_speeds_are_the_recorded_ones(self):
        self.assertEqual(BUILT_IN.read_text(), (RECORDED / "speeds.txt").read_text())


if __name__ == "__main__":
    main()

"""Scores spaCy's names as measure_tagger scores ours: python spacy_names.py FILE.jsonl..."""

import json
import sys

import spacy

NOT_NAMES = {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}

nlp = spacy.load("en_core_web_sm", enable=["ner"])


def name_spans(text):
    """Without the article and the possessive that spaCy's training set counts in."""
    for name in nlp(text).ents:
        if name.label_ not in NOT_NAMES:
            name = name[1:] if len(name) > 1 and name[0].text == "the" else name
            name = name[:-1] if len(name) > 1 and name[-1].text in ("'s", "’s", "'", "’") else name
            yield name.start_char, name.end_char


for path in sys.argv[1:]:
    right = total = 0
    with open(path, encoding="utf-8") as lines:
        for document in map(json.loads, lines):
            names = [m for m in document["mentions"] if m.get("kind", "name") == "name"]
            optional = {(m["start"], m["end"]) for m in names if m.get("optional")}
            gold = {(m["start"], m["end"]) for m in names} - optional
            low, high = document.get("evaluation_span", (0, len(document["text"])))
            found = {span for span in name_spans(document["text"]) if low <= span[0] < high} - optional
            right += len(found & gold)
            total += len(found) + len(gold)
    print(f"{path}  names F1 {200 * right / total:.1f}")
